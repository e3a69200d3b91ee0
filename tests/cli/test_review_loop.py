"""Correct in Chromium, kill, reopen, tune, and see the correction in the new model's output."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from allennlp.commands.train import train_model
from allennlp.common import Params

import sshm
from sshm.cli import main
from sshm_allennlp.resources import shipped_path

TEXT = "李华喝了板蓝根。"
SMALL = """
local all = import '%s';
local indexers = { characters: { type: 'sshm_words', namespace: 'characters' } };
local table = { type: 'sshm_words', vocab_namespace: 'characters', embedding_dim: 32, scale: 10 };
local settings = all.settings(32, { characters: table }, { num_layers: 1 }, dropout=0);
{
  dataset_reader: all.reader(indexers) { tag_columns: { ner: 11 } },
  train_data_path: std.extVar('CORPUS'),
  data_loader: { batch_size: 10, shuffle: true },
  trainer: { num_epochs: 12, optimizer: { type: 'adam', lr: 0.005 } },
  model: settings.model {
    precision: 'float32',
    encoder+: { shared_layers: 1, recurrent_layers: 0, feedforward_dims: [32] },
    local phrases = { head+: { phrases: true } },
    tasks: [task + (if task.name == 'srl' then phrases else {}) for task in super.tasks],
  },
}
"""


@pytest.fixture
def tab():
    playwright = pytest.importorskip("playwright.sync_api")
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no Chromium on PATH")
    with playwright.sync_playwright() as driver:
        quiet = ["--disable-gpu", "--disable-background-networking", "--disable-sync"]
        tab = driver.chromium.launch(executable_path=program, args=quiet).new_page()
        tab.set_default_timeout(120_000)
        yield tab


@pytest.fixture
def model(tmp_path):
    """Every layer of the ready model, at a tiny size. Its corpus gives it phrases and status."""
    examples = shipped_path("training_configs").parent / "examples"
    corpus = (examples / "data/entities.conllu").read_text("utf-8").replace(".aspect=", ".status=")
    corpus = re.sub(
        r"Roles=[^|\t]+",
        lambda roles: roles[0] + "|Spans=" + ",".join(re.findall(r":(\d+)", roles[0])),
        corpus,
    )
    (tmp_path / "corpus.conllu").write_text(corpus, "utf-8")
    library = shipped_path("training_configs/lib/all_layers.libsonnet").as_posix()
    (config := tmp_path / "small.jsonnet").write_text(SMALL % library)
    train_model(
        Params.from_file(config, ext_vars={"CORPUS": str(tmp_path / "corpus.conllu")}),
        tmp_path / "run",
    )
    assert (
        main(["export", str(tmp_path / "run/model.tar.gz"), str(tmp_path / "run/model.sshm")]) == 0
    )
    return tmp_path / "run"


@contextmanager
def reviewing(tab, *arguments):
    command = [sys.executable, "-m", "sshm", "review", *map(str, arguments), "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            tab.goto(
                next(found[0] for line in process.stderr if (found := re.search(r"http\S+", line)))
            )
            tab.locator("#sentence .word").first.wait_for()
            yield
        finally:
            process.kill()


def save(tab, keys):
    for key in keys.split():
        tab.keyboard.press(key)
    tab.locator("#saved").get_by_text("Saved", exact=True).wait_for()


def selecting(phrase):
    return "Home" + " ArrowRight" * TEXT.index(phrase) + " Shift+ArrowRight" * len(phrase)


def test_the_whole_loop(model, tab, tmp_path, capsys):
    (table := tmp_path / "in.csv").write_text(f"编号,内容\n1,{TEXT}\n", "utf-8")
    corrections = tmp_path / "corrections.jsonl"
    arguments = model / "model.sshm", table, corrections, "--column", "内容"
    with reviewing(tab, *arguments):
        for word in ("李华", "喝", "了", "板蓝根"):
            save(tab, selecting(word) + " w")
        save(tab, "n D R U G Enter")
    with reviewing(tab, *arguments):
        assert "板蓝根 DRUG" in tab.inner_text("#names")
        if not tab.locator("#events mark.predicate", has_text="喝").count():
            save(tab, selecting("喝") + " p")
        tab.locator("#events mark.predicate", has_text="喝").click()
        save(tab, selecting("了板蓝根") + " 1")
        tab.locator('#statuses [value="plain"]').click()
        save(tab, "")

    (general := tmp_path / "general.txt").write_text("小红想买书。\n李华写了报告。\n" * 3, "utf-8")
    tuning = model / "model.tar.gz", corrections, tmp_path / "tuned", "--replay", general
    assert main(["tune", *map(str, tuning)]) == 0
    assert "New labels in ner: B-DRUG (1)" in capsys.readouterr().err
    (result,) = sshm.load(tmp_path / "tuned/model.sshm")(TEXT)
    assert ("DRUG", "板蓝根") in [(name.type, name.text) for name in result.entities]
    (frame,) = (each for each in result.frames if result.predicate_text(each) == "喝")
    assert frame.status == "plain"
    assert ("A1", "了板蓝根") in [(each.role, each.text) for each in frame.arguments]

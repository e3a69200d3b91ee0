"""`sshm corpus en-ewt`, with made-up sentences in the layouts of the published files."""

import io
import json
import shutil
import tarfile
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from sshm.cli import main
from sshm.datasets import en_ewt
from sshm.datasets.repositories import checksum
from sshm.formats import read_corpus

# Word, lemma, tag, head, relation, name, roleset, and the roles for each predicate.
SENTENCES = [
    """\
    Acme    Acme   NNP 4 nsubj     B-ORG -       (ARG0*)     (ARG1*
    which   which  WDT 3 nsubj     O     -       (R-ARG0*)   *
    won     win    VBD 1 acl:relcl O     win.01  (V*)        *)
    closed  close  VBD 0 root      O     close.02 *          (V*)
    down    down   RP  4 compound  O     -       *           (C-V*)
    in      in     IN  7 case      O     -       *           (ARGM-TMP*
    Lent    Lent   NNP 4 obl       B-OTH -       *           *)""",
    """\
    Prices  price  NNS 5 nsubj     O     -       (ARG1-DSP*) (ARG1*)
    she     she    PRP 3 nsubj     B-O   -       (ARG0*)     *
    said    say    VBD 5 parataxis O     say.01  (V*)        *
    are     be     VBP 5 cop       O     be.01   (C-ARG1-DSP* (V*)
    low     low    JJ  0 root      O     -       *)          (ARG2*)""",
    "Thanks thanks NNS 0 root O -",
    "Good good JJ 2 amod O -\nbye bye NN 0 root O -",  # one word in the other sources
]


def published_files():
    trees = skeletons = names = ""
    for number, text in enumerate(SENTENCES, 1):
        trees += f"# sent_id = a-{number}\n"
        names += f"# sent_id = a-{number}\n"
        for at, line in enumerate(text.splitlines(), 1):
            word, lemma, tag, head, relation, name, roleset, *roles = line.split()
            trees += f"{at}\t{word}\t{lemma}\tX\t{tag}\t_\t{head}\t{relation}\t_\t_\n"
            if word != "bye":
                names += f"{at}\t{word}\t{name}\n"
                skeletons += f"a.xml {number} {at} [WORD] {tag} * - {roleset} {' '.join(roles)}\n"
        trees, skeletons, names = trees + "\n", skeletons + "\n", names + "\n"
    values = {1: {3: 0.4, 4: -1.1, 7: 1.0}, 2: {5: 1.0}}
    graphs = {
        f"g{n}": {
            f"g{n}-pred-{at}": {"factuality": {"factual": {"value": v}}} for at, v in by.items()
        }
        for n, by in values.items()
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("factuality.json", json.dumps({"data": graphs}))
    ids = json.dumps({f"g{n}": {"sentence_id": f"a-{n}"} for n in values})
    lists = {f"not-to-release/file-lists/files.{p}": b"email/a.xml.conllu\n" for p in en_ewt.PARTS}
    return [
        {**lists, "not-to-release/sources/email/a.xml.conllu": trees.encode()},
        {"data/google/ewt/email/00/a.xml.gold_skel": skeletons.encode()},
        *(dict.fromkeys(source.paths, names.encode()) for source in en_ewt.SOURCES[2:4]),
        dict(zip(en_ewt.SOURCES[4].paths, (ids.encode(), packed.getvalue()))),
    ]


def save(files, folder):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


@pytest.fixture
def site(tmp_path, monkeypatch):
    """`clones`, `archives` and a copy of GitHub, each with a file that the corpus does not use."""
    site, sources = tmp_path / "site", []
    for source, files in zip(en_ewt.SOURCES, published_files()):
        sources.append(source._replace(sha256=checksum(files)))
        save({**files, "README.md": b"Hello"}, clone := site / "clones" / source.name)
        if source.pattern:
            save({f"archives/{source.name}.tar.gz": b""}, site)
            with tarfile.open(path := site / f"archives/{source.name}.tar.gz", "w:gz") as archive:
                archive.add(clone, f"{source.name}-{source.commit}")
            save({f"tar.gz/{source.commit}": path.read_bytes()}, site / source.repository)
        else:
            save(files, site / "archives" / source.name)
            save(files, site / source.repository / source.commit)
    monkeypatch.setattr(en_ewt, "SOURCES", sources)
    return site


@pytest.fixture(params=["clones", "archives", "mirror"])
def command(request, site, tmp_path, monkeypatch):
    command = ["corpus", "en-ewt", str(tmp_path / "out")]
    if request.param != "mirror":
        yield [*command, "--from", str(site / request.param)]
        return
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield [*command, "--mirror", f"http://127.0.0.1:{server.server_port}"]
        server.shutdown()


def summary(frame):
    return frame.sense, [(each.role, each.head, each.span) for each in frame.arguments], frame.tags


def test_the_four_sources_are_joined_and_what_is_left_out_is_counted(command, tmp_path, capsys):
    assert main(command) == 0
    first, second, third, fourth = read_corpus(tmp_path / "out/test.conllu")
    assert list(map(summary, first.frames)) == [
        ("win.01", [("A0", 1, (1, 1))], {"factual": "yes"}),
        ("close.02", [("A1", 1, (1, 3)), ("AM-TMP", 7, (6, 7))], {"factual": "no"}),
    ]
    assert list(map(summary, second.frames)) == [
        ("say.01", [("A1", 1, (1, 1)), ("A0", 2, (2, 2)), ("A1", 5, (4, 5))], {}),
        ("be.01", [("A1", 1, (1, 1)), ("A2", 5, (5, 5))], {"factual": "yes"}),
    ]
    assert first.tags["ner"] + second.tags["ner"] == ["B-ORG"] + ["O"] * 11
    assert (first.lemmas[2], first.pos[2], first.heads[2]) == ("win", "VBD", 1)
    assert third.frames == [] and fourth.frames is None and "ner" not in fourth.tags
    line = capsys.readouterr().out.splitlines()[-1]
    assert "4 sentences, 15 words, 4 predicates, 8 arguments, 1 names, 3 frames with" in line
    for lost in ("sentences have no roles", "sentences have no names", "relative", "judgments"):
        assert f"1 {lost}" in line


def test_an_altered_file_writes_no_corpus(command, site, tmp_path, capsys):
    for path in site.rglob("*-dev.iob2"):
        path.write_bytes(path.read_bytes().replace(b"ORG", b"PER"))
    assert main(command) == 1
    assert "checksum is wrong" in capsys.readouterr().err
    assert not list(tmp_path.glob("out/*.conllu"))


@pytest.mark.parametrize("command", ["mirror"], indirect=True)
def test_a_finished_download_is_not_repeated(command, site):
    assert main(command) == 0
    shutil.rmtree(site)
    assert main(command) == 0

from pathlib import Path

import pytest

from sshm.errors import InputError
from sshm_allennlp.resources import shipped_files, shipped_path

CHECKOUT = Path(__file__).resolve().parents[1]


@pytest.mark.parametrize("name", ["fixtures/demo/train.conll09", "fixtures/demo", "./fixtures/"])
def test_a_name_is_found_from_any_directory(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert shipped_path(name) == CHECKOUT / name


def test_every_listed_name_is_a_file():
    names = shipped_files()
    assert "fixtures/demo/sentences.jsonl" in names
    assert all(shipped_path(name).is_file() for name in names)


@pytest.mark.parametrize(
    "name", ["", "fixtures/missing", "setup.cfg", "fixtures/../setup.cfg", str(CHECKOUT)]
)
def test_what_a_wheel_would_lack_is_refused_in_a_checkout_too(name):
    with pytest.raises(InputError, match="does not ship"):
        shipped_path(name)


def test_a_name_without_its_folder_gets_a_suggestion():
    with pytest.raises(InputError, match=r"Did you mean .*fixtures/demo/sentences\.jsonl"):
        shipped_path("sentences.jsonl")

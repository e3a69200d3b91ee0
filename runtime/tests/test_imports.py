"""What needs no model must not pay for torch, and nothing in `sshm` may depend on the plugin."""

import subprocess
import sys
from pathlib import Path

import pytest

CORPUS = str(Path(__file__).parents[2] / "fixtures/formats/sample.conll09")
REPORT = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); "
MAIN = "from sshm.cli import main; sys.exit(main())"


def imported(code, *arguments):
    command = [sys.executable, "-c", REPORT + code, *arguments]
    result = subprocess.run(command, capture_output=True, text=True, check=True, input="猫吃了鱼。")
    return set(result.stderr.split())


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["score", CORPUS, CORPUS],
        ["convert", CORPUS, "-", "--to", "conllu"],
        ["annotate", "zh", "-", "-"],
    ],
)
def test_a_light_command_imports_nothing_heavy(arguments):
    modules = imported(MAIN, *arguments)
    assert "sshm.cli" in modules
    assert not modules & {"torch", "allennlp", "sshm_allennlp", "spacy"}


def test_a_spacy_pipeline_without_our_component_imports_no_model():
    pytest.importorskip("spacy")
    # spaCy itself imports torch wherever that is installed, so hide it.
    modules = imported("sys.modules['torch'] = None; import spacy; spacy.blank('en')")
    assert "sshm.spacy_component" in modules
    assert not modules & {"allennlp", "sshm_allennlp", "onnxruntime"}


@pytest.mark.parametrize(
    "arguments",
    [
        ["annotate", CORPUS.replace("formats/sample.conll09", "archive/pairs.tar.gz"), "-", "-"],
        ["export", "a", "b"],
    ],
)
def test_without_the_plugin_the_message_says_what_to_install(arguments):
    code = "import sys; sys.modules['sshm_allennlp'] = None; " + MAIN
    command = [sys.executable, "-c", code, *arguments]
    result = subprocess.run(command, capture_output=True, text=True, input="")
    assert result.returncode == 1
    assert "pip install ." in result.stderr
    assert "Traceback" not in result.stderr

"""The quick checks on packaging. scripts/check_install.sh does the real installs."""

import configparser
import subprocess
import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

CHECKOUT = Path(__file__).resolve().parents[1]


def test_importing_without_allennlp_gives_the_command_that_adds_it():
    # -S hides everything that is installed.
    command = [sys.executable, "-S", "-c", "import sshm_allennlp"]
    result = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
    assert result.returncode == 1
    assert "-m pip install --no-deps allennlp==2.10.1" in result.stderr


def test_importing_without_the_runtime_gives_the_command_that_restores_it(tmp_path):
    for name in ("allennlp", "sshm"):  # pip may leave an empty folder behind
        (tmp_path / name).mkdir()
    command = [sys.executable, "-S", "-c", "import sshm_allennlp"]
    paths = {"PYTHONPATH": str(tmp_path)}
    result = subprocess.run(command, cwd=CHECKOUT, env=paths, capture_output=True, text=True)
    assert "-m pip install --force-reinstall --no-deps ." in result.stderr


@pytest.mark.parametrize("folder", ["runtime", "models/zh-large"])
def test_every_distribution_has_the_same_licence(folder):
    assert (CHECKOUT / folder / "LICENSE").read_bytes() == (CHECKOUT / "LICENSE").read_bytes()


def requirements(text, python):
    """The requirements in `text` that apply on that version of Python."""
    environment = {"python_version": python, "python_full_version": f"{python}.5"}
    parsed = [Requirement(line) for line in text.splitlines() if line and line[0] != "#"]
    return [each for each in parsed if not each.marker or each.marker.evaluate(environment)]


@pytest.mark.parametrize(
    "stack, python",
    [("current", "3.10"), ("current", "3.11"), ("current", "3.12"), ("legacy", "3.10")],
)
def test_the_pins_satisfy_what_is_declared(stack, python):
    """`make setup` installs with --no-deps, so pip would not notice a forgotten pin."""
    files = [CHECKOUT / "requirements" / name for name in (f"{stack}.txt", "allennlp.txt")]
    pins = {
        canonicalize_name(pin.name): str(pin.specifier).removeprefix("==")
        for file in files
        for pin in requirements(file.read_text("utf-8"), python)
    }
    setup = configparser.ConfigParser()
    setup.read(CHECKOUT / "setup.cfg", encoding="utf-8")
    extras = dict(setup["options.extras_require"])
    if stack == "legacy":
        del extras["dev"], extras["spark"]
    elif python == "3.10":
        del extras["server"]  # its bound is for pydantic 1.8; `test` lists the same packages
    runtime = tomllib.loads((CHECKOUT / "runtime/pyproject.toml").read_text("utf-8"))
    shared = runtime["project"]["dependencies"]
    declared = "\n".join([*shared, setup["options"]["install_requires"], *extras.values()])
    for wanted in requirements(declared, python):
        pinned = pins.get(canonicalize_name(wanted.name))
        assert pinned and pinned in wanted.specifier, f"{wanted}: run requirements/update.sh"

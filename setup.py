"""What setup.cfg cannot express: two source folders, and what comes from outside both."""

import configparser
import shutil
import sys
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


class BuildWithShippedFiles(build_py):
    """Copy the configs and fixtures into the wheel, where `sshm_allennlp.resources` finds them.

    They stay side by side, because the demo config reaches its corpus by a relative path.
    """

    def run(self) -> None:
        if self.editable_mode:
            return super().run()
        shutil.rmtree(self.build_lib, ignore_errors=True)  # An earlier build's files may be stale.
        super().run()
        shipped = Path(self.build_lib, "sshm_allennlp", "_shipped")
        for folder in ("training_configs", "fixtures"):
            shutil.copytree(folder, shipped / folder, ignore=shutil.ignore_patterns("__pycache__"))


def dependencies() -> list[str]:
    """The runtime's, and those that the plugin adds."""
    runtime = tomllib.loads(Path("runtime/pyproject.toml").read_text("utf-8"))
    plugin = configparser.ConfigParser()
    plugin.read("setup.cfg", "utf-8")
    own = plugin["options"]["install_requires"].strip().splitlines()
    return [*runtime["project"]["dependencies"], *own]


setup(
    install_requires=dependencies(),
    packages=find_packages(include=["sshm_allennlp*"])
    + find_packages("runtime", include=["sshm*"]),
    package_dir={"sshm_allennlp": "sshm_allennlp", "sshm": "runtime/sshm"},
    cmdclass={"build_py": BuildWithShippedFiles},
)

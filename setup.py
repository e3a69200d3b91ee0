"""What setup.cfg cannot express: two source folders, and files from outside both."""

import shutil
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py


class BuildWithShippedFiles(build_py):
    """Copy the configs and fixtures into the wheel, where `sshm_allennlp.resources` finds them.

    They stay side by side, because the demo config reaches its corpus by a relative path.
    """

    def run(self) -> None:
        super().run()
        if self.editable_mode:
            return
        shipped = Path(self.build_lib, "sshm_allennlp", "_shipped")
        shutil.rmtree(shipped, ignore_errors=True)  # An earlier build may have left stale files.
        for folder in ("training_configs", "fixtures"):
            shutil.copytree(folder, shipped / folder, ignore=shutil.ignore_patterns("__pycache__"))


setup(
    packages=find_packages(include=["sshm_allennlp*"])
    + find_packages("runtime", include=["sshm*"]),
    package_dir={"sshm_allennlp": "sshm_allennlp", "sshm": "runtime/sshm"},
    cmdclass={"build_py": BuildWithShippedFiles},
)

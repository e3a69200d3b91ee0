"""A released import path. The command is `sshm.cli`."""

from sshm.cli import main

__all__ = ["main"]

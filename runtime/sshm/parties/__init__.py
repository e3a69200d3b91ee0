"""Who is meant: the name that an argument is, or that a pronoun or a gap stands for."""

from sshm.parties.naming import add_names

__all__ = ["add_names"]

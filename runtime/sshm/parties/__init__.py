"""Who is meant: the name that an argument is, or that a pronoun or a gap stands for."""

from sshm.parties.naming import Memory, add_names

__all__ = ["Memory", "add_names"]

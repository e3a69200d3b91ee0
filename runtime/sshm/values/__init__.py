"""Amounts and dates, as values that a table can add up and sort."""

from sshm.values.finding import add_values
from sshm.values.written import written_on

__all__ = ["add_values", "written_on"]

"""Assembly for tasks that have their usual names."""

from typing import Sequence

from sshm.analysis.assembly import Assembler
from sshm.analysis.backend import Output
from sshm.analysis.records import Query
from sshm.layers import Layer, usual_kind
from sshm.results import Analysis


def assemble(query: Query, output: Output, task_names: Sequence[str]) -> Analysis:
    return _assembler(task_names)(query, output)


def empty_output(task_names: Sequence[str]) -> Output:
    return _assembler(task_names).empty_output()


def _assembler(task_names: Sequence[str]) -> Assembler:
    return Assembler([Layer(name, usual_kind(name)) for name in task_names])

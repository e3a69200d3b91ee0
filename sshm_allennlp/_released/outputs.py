"""`inference.outputs.write`, from before each result was written on its own."""

from collections.abc import Iterable

from sshm.bulk.inputs import Item
from sshm.bulk.outputs import make_writer
from sshm.io import atomic_output
from sshm.io.files import PathLike
from sshm.layers import FRAMES, Layer
from sshm.results import Result

Answered = Iterable[tuple[Item, Result]]


def write(answered: Answered, path: PathLike, format: str) -> None:
    """Stream results to a file that appears whole or not at all."""
    writer = make_writer(format, [Layer("srl", FRAMES)])
    with atomic_output(path) as file:
        file.write(writer.start)
        file.writelines(writer.text(item, result) for item, result in answered)
        file.write(writer.end)

"""Export an archive, and check the result against it before the file appears."""

import io
import os
import tempfile
from pathlib import Path
from typing import List

from sshm.analysis.backend import Backend, Decoded
from sshm.document import Sentence
from sshm.errors import InputError
from sshm.exported.backend import ExportedBackend
from sshm.exported.file import write_model
from sshm.exported.inputs import INDEXERS, embedder_inputs
from sshm.io import atomic_output, refuse_overwrite
from sshm.io.files import PathLike
from sshm_allennlp.archives import archive_path, open_archive
from sshm_allennlp.backend import ArchiveBackend
from sshm_allennlp.export.description import describe
from sshm_allennlp.export.quantising import quantise
from sshm_allennlp.export.tracing import trace_graphs

PRECISIONS = ("int8", "float32")

# Two batches that differ in every dimension, so that a size fixed by tracing cannot pass.
_TRACED = ["今天的天气很好", "下雨了", "他们去Lisbon"]
_CHECKED = [
    "老师 在 学校 写 了 一 份 很 长 的 报告 和 两 封 信 。",
    "猫 吃 鱼",
    "好",
    "The cat ate 12",
]


def export_archive(
    archive: PathLike, target: PathLike, precision: str = "int8", trust: bool = False
) -> None:
    """Write `archive` as an exported model. `trust` is as in `sshm.load`."""
    if precision not in PRECISIONS:
        raise InputError(f"precision: {precision!r} is not one of {', '.join(PRECISIONS)}")
    archive = os.fspath(archive)
    refuse_overwrite(target, archive_path(archive))
    loaded = open_archive(archive, trust=trust)
    backend = ArchiveBackend(loaded.model.eval(), loaded.validation_dataset_reader)
    backend.model.precision = "float32"
    description = describe(backend)
    indexers = {
        name: INDEXERS[kind](**own) for name, (kind, own) in description["indexers"].items()
    }
    try:
        graphs = trace_graphs(backend.model, embedder_inputs(indexers, _TRACED))
    except RuntimeError as error:
        raise InputError(f"{archive}: torch cannot export a part of it: {error}") from error

    with tempfile.TemporaryDirectory() as folder:
        with open(trial := Path(folder, "trial.sshm"), "wb") as file:
            write_model(file, description, graphs)
        if not _agree(backend, ExportedBackend(trial)):
            raise InputError(
                f"{archive}: its exported graph computes something else. A component of it may "
                "take a path in Python that depends on the batch."
            )
    if precision == "int8":
        graphs = {name: quantise(graph) for name, graph in graphs.items()}
    write_model(content := io.BytesIO(), description, graphs)  # a pipe cannot seek, as zip does
    with atomic_output(target) as output:
        output.buffer.write(content.getvalue())


def _agree(archive: Backend, exported: Backend) -> bool:
    queries = [Sentence(text.split()) for text in _CHECKED]
    expected = _confidences(archive.predict(queries))
    try:
        found = _confidences(exported.predict(queries))
    except Exception:  # ONNX Runtime's errors have no narrower base
        return False
    return len(found) == len(expected) and all(abs(a - b) < 0.01 for a, b in zip(found, expected))


def _confidences(outputs: List[Decoded]) -> List[float]:
    """Unlike labels, these do not jump at a tie."""
    layers = [layer for sentence in outputs for layer in sentence.values()]
    return [prob or 0.0 for layer in layers for prob in layer.get("confidences", ())]

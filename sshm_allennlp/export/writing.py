"""Export an archive, and check the result against it before the file appears."""

import io
import os
from typing import Any, Dict, List, Mapping, Optional

from sshm.analysis.analyser import Analyser
from sshm.errors import InputError
from sshm.exported.backend import ExportedBackend
from sshm.exported.file import write_model
from sshm.exported.inputs import INDEXERS, embedder_inputs
from sshm.io import atomic_output, read_lines, refuse_overwrite
from sshm.io.files import PathLike
from sshm_allennlp.archives import archive_path, open_archive
from sshm_allennlp.backend import ArchiveBackend
from sshm_allennlp.export.checking import agrees
from sshm_allennlp.export.description import describe
from sshm_allennlp.export.quantising import quantise
from sshm_allennlp.export.ranges import WatchedGraph
from sshm_allennlp.export.tracing import trace_graphs

PRECISIONS = ("int8", "float32")

_TRACED = ["今天的天气很好", "下雨了", "他们去Lisbon"]


def export_archive(
    archive: PathLike,
    target: PathLike,
    precision: str = "int8",
    trust: bool = False,
    sample: Optional[PathLike] = None,
) -> None:
    """Write `archive` as an exported model. `trust` is as in `sshm.load`.

    `sample` is a file of typical text. It fixes the scales of `int8`, which otherwise the model
    works out for every word.
    """
    if precision not in PRECISIONS:
        raise InputError(f"precision: {precision!r} is not one of {', '.join(PRECISIONS)}")
    archive = os.fspath(archive)
    refuse_overwrite(target, archive_path(archive))
    lines = [] if sample is None else _sample_lines(sample, target)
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
    if not agrees(backend, description, graphs):
        raise InputError(
            f"{archive}: its exported graph computes something else. A component of it may "
            "take a path in Python that depends on the batch."
        )
    if precision == "int8":
        graphs = _quantised(description, graphs, lines)
    write_model(content := io.BytesIO(), description, graphs)  # a pipe cannot seek, as zip does
    with atomic_output(target) as output:
        output.buffer.write(content.getvalue())


def _sample_lines(sample: PathLike, target: PathLike) -> List[str]:
    refuse_overwrite(target, sample)
    if lines := list(filter(str.strip, read_lines(sample))):
        return lines
    raise InputError(f"{sample}: the sample holds no text")


def _quantised(description: Any, graphs: Mapping[str, bytes], lines: List[str]) -> Dict[str, bytes]:
    if not lines:
        return {name: quantise(graph) for name, graph in graphs.items()}
    watched = {name: WatchedGraph(graph) for name, graph in graphs.items()}
    Analyser(ExportedBackend(description, watched))(lines)
    return {name: quantise(graph, watched[name].ranges()) for name, graph in graphs.items()}

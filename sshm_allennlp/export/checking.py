"""Whether traced graphs give what the archive gives, in every layer."""

from typing import Any, Iterator, List, Mapping, Sequence

from sshm.analysis.backend import Backend, Query
from sshm.analysis.raw import Characters
from sshm.document import Frame, Sentence
from sshm.exported.backend import ExportedBackend
from sshm.exported.graph import Graph
from sshm.labels import MISSING
from sshm.layers import SEGMENTS

# They differ from the traced batch in every dimension, so that a size fixed by tracing cannot pass.
_TRIALS = (
    ("老师 在 学校 写 了 一 份 很 长 的 报告 和 两 封 信 。", "猫 吃 鱼", "好", "The cat ate 12"),
    ("昨天 那 个 人 把 三 本 旧 书 和 一 张 桌子 送给 了 邻居 。", "他 喝 茶", "走", "A dog saw 3"),
)
_CLOSE = 0.01  # of probabilities


def agrees(archive: Backend, description: Any, graphs: Mapping[str, bytes]) -> bool:
    """Rounding can break a tie the other way, but hardly in both trials, as a fault would."""
    for texts in _TRIALS:
        batches = list(_batches(archive, [text.split() for text in texts]))
        expected = list(map(archive.predict, batches))
        try:
            exported = ExportedBackend(description, {n: Graph(g) for n, g in graphs.items()})
            found = list(map(exported.predict, batches))
        except Exception:  # ONNX Runtime's errors have no narrower base
            return False
        if _same(expected, found):
            return True
    return False


def _batches(archive: Backend, sentences: List[List[str]]) -> Iterator[Sequence[Query]]:
    yield [Sentence(words) for words in sentences]
    # The layers above predicates must run even where the model finds none.
    yield [Sentence(words, frames=[Frame(1 + len(words) // 2)]) for words in sentences]
    # With the last word as the root, others lose their best heads, and their relations are redone.
    yield [Sentence(words, heads=[*[MISSING] * len(words[1:]), 0]) for words in sentences]
    if archive.layers[0].kind == SEGMENTS:
        texts = map("".join, sentences)
        yield [Characters(t, [1, *[MISSING] * len(t[1:])], range(len(t)), t) for t in texts]


def _same(expected: Any, found: Any) -> bool:
    if isinstance(expected, Mapping):
        return all(key in found and _same(value, found[key]) for key, value in expected.items())
    if isinstance(expected, (list, tuple)):
        return len(expected) == len(found) and all(map(_same, expected, found))
    if isinstance(expected, float) and found is not None:
        return abs(expected - found) < _CLOSE
    return expected == found

"""JSON lines, each a sentence or a document as its `to_json` gives it."""

import json
from collections.abc import Iterator
from typing import Any

from sshm.document import Frame, Sentence
from sshm.formats.columns.table import word_in_cycle
from sshm.io.files import UNDECODABLE, Source, is_undecodable

LONGEST_LINE = 100_000_000  # a line may be a whole document
CORRECTIONS, CORRECTIONS_VERSION = "sshm-corrections", 1  # on each line that `sshm review` writes


def parse(line: str, source: Source, number: int, allow_cycles: bool = False) -> list[Sentence]:
    if is_undecodable(line):
        raise source.error(number, UNDECODABLE)
    try:
        value = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        raise source.error(number, f"not valid JSON: {error}") from None
    if fault := version_fault(value):
        raise source.error(number, fault)
    try:
        sentences = list(map(Sentence.from_json, value.get("sentences", [value])))
        faults = [fault for each in sentences for fault in _faults(each, allow_cycles)]
    except KeyError as error:
        faults = [f"this is not the JSON of a sentence: it lacks {error}"]
    except (AttributeError, TypeError, ValueError):
        faults = ["this is not the JSON of a sentence"]
    if faults:
        raise source.error(number, faults[0])
    for sentence in sentences:
        sentence.place = f"{source.name}:{number}"
    return [sentence for sentence in sentences if sentence.words]


def version_fault(value: Any) -> str | None:
    is_ours = isinstance(value, dict) and value.get("format") == CORRECTIONS
    if is_ours and (version := value.get("version")) != CORRECTIONS_VERSION:
        return f"these corrections are of version {version!r}, which needs a later release of sshm"
    return None


def _faults(sentence: Sentence, allow_cycles: bool) -> Iterator[str]:
    length, heads = len(sentence.words), sentence.heads
    if not (_all(str, sentence.words) and all(sentence.words)):
        yield '"words" must be strings, none of them empty'
    layers = {"heads": heads, "deprels": sentence.relations, "lemmas": sentence.lemmas}
    for key, layer in layers.items():
        if layer is not None and len(layer) != length:
            yield f'"{key}" has {len(layer)} values for {length} words'
    if not _all(str, [*(sentence.relations or ()), *(sentence.lemmas or ()), *sentence.comments]):
        yield '"deprels", "lemmas" and "comments" must be strings'
    if heads and not _within(heads, 0, len(heads)):
        yield f'"heads" must be whole numbers from 0 to {length}'
    elif heads and not allow_cycles and (word := word_in_cycle(heads)):
        yield f"the heads form a cycle through word {word}"
    for name in sentence.entities or ():
        if not (_within(name.span, 1, length) and name.span[:1] <= name.span[1:2]):
            yield f"the name {name.text!r} has no span within the {length} words"
    frames = sentence.frames or ()
    if len({frame.predicate for frame in frames}) < len(frames):
        yield "there are two frames for one predicate"
    for frame in frames:
        yield from _frame_faults(frame, length)


def _frame_faults(frame: Frame, length: int) -> Iterator[str]:
    words, labels = [frame.predicate], [frame.sense or ""]
    for each in frame.arguments or ():
        first, last = each.extent
        words += (first, each.head, last)
        labels.append(each.role)
        if not first <= each.head <= last:
            yield f"the span {first}-{last} does not hold its argument, word {each.head}"
    if not _within(words, 1, length):
        yield f"the frame of predicate {frame.predicate} points outside its {length} words"
    if not _all(str, labels):
        yield "a sense or a role must be a string"


def _all(kind: type, values: Any) -> bool:
    return set(map(type, values)) <= {kind}


def _within(numbers: Any, lowest: int, highest: int) -> bool:
    return _all(int, numbers) and lowest <= min(numbers) and max(numbers) <= highest

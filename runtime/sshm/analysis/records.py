"""The JSON records that prediction takes: reading them, checking them and answering them."""

import json
import re
from collections.abc import Mapping
from typing import Any

from sshm.document import Frame, Json, Sentence
from sshm.errors import InputError
from sshm.formats.columns.table import word_in_cycle
from sshm.results import Result

_INPUT_KEYS = ("tokens", "sentence", "text")
_RESULT_KEYS = ("words", "sentences")  # of a result that is sent back
_KEYS_BESIDE_TOKENS = ("lemmas", "heads", "predicates")
_JSON_START = re.compile(r'\s*(\{|\[\s*["{\]]|(\[[\d\s,]*\]|null)\s*$)')
# Lone surrogates cannot be encoded, and some readers take the other three for line ends.
_ALWAYS_ESCAPED = re.compile("[\ud800-\udfff\x85\u2028\u2029]")


def looks_like_json(line: str) -> bool:
    """Whether a line is meant as JSON. Text may open with a bracket too: `[1] See below`."""
    return _JSON_START.match(line) is not None


def parse_line(line: str) -> Any:
    """Read a line of JSON. A broken one becomes a record that fails in its turn."""
    try:
        return json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        return {"error": f"not valid JSON: {error}: {_quote(line.strip())}"}


def format_line(answer: Json, ascii_only: bool = False) -> str:
    line = json.dumps(answer, ensure_ascii=ascii_only)
    return _ALWAYS_ESCAPED.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def answer(record: Any, result: Result) -> Json:
    """The JSON for a result, with the `id` of the record that it answers."""
    if isinstance(record, Mapping) and "id" in record and _is_json(record["id"]):
        return {"id": record["id"], **result.to_json()}
    return result.to_json()


def input_key(record: Any) -> str:
    """Check a record's outline, and say which key holds its words or its text."""
    if not isinstance(record, Mapping):
        raise InputError(f"a record is a JSON object, not {_quote(record)}")
    if "id" in record and not _is_json(record["id"]):
        raise InputError(f'"id" must be valid JSON, not {_quote(record["id"])}')
    keys = [key for key in _INPUT_KEYS if record.get(key) is not None]
    keys = keys or [key for key in _RESULT_KEYS if isinstance(record.get(key), list)]
    if not keys and isinstance(record.get("error"), str):
        raise InputError(record["error"])
    if len(keys) != 1:
        raise InputError(
            'a record needs exactly one of "tokens", "sentence" and "text"; '
            f"this one has {_quote(list(record))}"
        )
    key = keys[0]
    if key in ("sentence", "text"):
        if not isinstance(record[key], str):
            raise InputError(f'"{key}" must be a string, not {_quote(record[key])}')
        if not isinstance(record.get("wrapped"), bool | None):
            raise InputError(f'"wrapped" must be true or false, not {_quote(record["wrapped"])}')
        for extra in _KEYS_BESIDE_TOKENS:
            if record.get(extra) is not None:
                raise InputError(f'"{extra}" refers to words, so it needs "tokens", not "{key}"')
    return key


def given_sentences(record: Mapping[str, Any], key: str, max_words: int) -> list[Sentence]:
    """The sentences of a record that has words, with the tree and predicates that it gives."""
    if key == "tokens":
        return [_from_tokens(record, max_words)]
    results = record["sentences"] if key == "sentences" else [record]
    return [_from_result(result, max_words) for result in results]


def _from_result(result: Any, max_words: int) -> Sentence:
    """Its words, tree and predicates stand, and the model finds the rest again."""
    try:
        frames, offsets = result.get("frames"), result.get("offsets")
        record = {"predicates": frames and [frame["predicate"] for frame in frames], **result}
        record["tokens"] = result["words"]
        offsets = offsets and [(int(start), int(end)) for start, end in offsets]
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
        raise InputError(f"this is not the JSON of a result: {_quote(result)}") from None
    sentence = _from_tokens(record, max_words)
    if isinstance(offsets, list) and len(offsets) == len(sentence.words):  # else words were edited
        sentence.offsets = offsets
    sentence.split = result.get("split") is True
    return sentence


def _from_tokens(record: Mapping[str, Any], max_words: int) -> Sentence:
    words = _list_of(str, record, "tokens") or []
    if len(words) > max_words:
        raise InputError(
            f"the sentence has {len(words)} words and the limit (max_words) is {max_words}: "
            + _quote(words[:8])
        )
    if "" in words:
        raise InputError(f"word {words.index('') + 1} is empty in {_quote(words)}")

    lemmas = _list_of(str, record, "lemmas")
    heads = _list_of(int, record, "heads")
    predicates = _list_of(int, record, "predicates")
    for key, values in (("lemmas", lemmas), ("heads", heads)):
        if values is not None and len(values) != len(words):
            raise InputError(f'"{key}" has {len(values)} values for {len(words)} words')
    if heads:
        _check_tree(heads)
    for predicate in predicates or ():
        if not 1 <= predicate <= len(words):
            raise InputError(
                f"predicate {predicate} is out of range: the words are numbered 1 to {len(words)}"
            )
    frames = None if predicates is None else [Frame(word) for word in sorted(set(predicates))]
    return Sentence(words, heads=heads, frames=frames, lemmas=lemmas)


def _list_of(kind: type, record: Mapping[str, Any], key: str) -> list[Any] | None:
    values = record.get(key)
    if values is None:
        return None
    if not isinstance(values, (list, tuple)) or not all(
        issubclass(found, kind) and found is not bool for found in set(map(type, values))
    ):
        things = "strings" if kind is str else "whole numbers"
        raise InputError(f'"{key}" must be a list of {things}, not {_quote(values)}')
    return list(values)


def _check_tree(heads: list[int]) -> None:
    for word, head in enumerate(heads, start=1):
        if not 0 <= head <= len(heads):
            raise InputError(f"head {head} of word {word} is out of range: use 0 to {len(heads)}")
    if heads.count(0) != 1:
        raise InputError(f'"heads" needs exactly one root (0), but has {heads.count(0)}')
    if (looped := word_in_cycle(heads)) is not None:
        raise InputError(f'"heads" has a cycle through word {looped}')


def _is_json(value: Any) -> bool:
    """Python reads and writes NaN and Infinity, but JSON has neither."""
    try:
        json.dumps(value, allow_nan=False, default=str)
    except (ValueError, RecursionError):
        return False
    return True


def _quote(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= 80 else text[:77] + "..."

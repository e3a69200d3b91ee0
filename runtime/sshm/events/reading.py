"""Read a file of event types, and name the line of any mistake in it.

YAML's nodes are read, not its values: they know their lines, and leave a word such as `no` a word.
"""

import os
import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from pathlib import Path

import yaml

from sshm.document import VALUE_TYPES
from sshm.errors import CorpusError, InputError, quote
from sshm.events.columns import TAKEN, columns_of
from sshm.events.event import Pattern
from sshm.io import read_lines
from sshm.io.files import UNDECODABLE, PathLike, is_undecodable

SHIPPED = ("business", "law", "service")

# One file may serve several models, so these are allowed whether or not a model has them.
_MODIFIERS = "NEG MOD TMP LOC MNR EXT CAU PRP DIR GOL COM ADV"
_ROLES = ("A0", "A1", "A2", "A3", "A4", *(f"AM-{each}" for each in _MODIFIERS.split()))
_KEYS = ("verbs", "fields", "with")
_MOST_CHARACTERS = 1_000_000
# A Chinese keyboard gives marks that YAML takes for letters.
_AS_ASCII = str.maketrans({"\u3000": "  ", "\xa0": " ", "：": ": ", "，": ", ", "、": ", "})
_COMMAS = re.compile("[,;；]")


def file_of(name: PathLike) -> Path:
    """The file of a shipped set, or the user's own. `./law` is a file and `law` is not."""
    if isinstance(name, str) and name in SHIPPED:
        return Path(__file__).with_name("shipped") / f"{name}.yaml"
    path = Path(os.path.expanduser(name))
    if not path.is_file():
        shipped = ", ".join(SHIPPED)
        raise InputError(f"{os.fspath(name)}: no such file of event types; we ship {shipped}")
    return path


def read_patterns(name: PathLike, roles: Collection[str] = ()) -> list[Pattern]:
    """`roles` are a model's own, if it has unusual ones."""
    reader = _Reader(str(file_of(name)), roles)
    return list(reader.patterns(reader.root()))


class _Reader:
    def __init__(self, path: str, roles: Collection[str]) -> None:
        self._path = path
        self._sources = list(dict.fromkeys([*_ROLES, *roles, *VALUE_TYPES]))
        self._owners: dict[str, str] = {}  # the field of each column

    def root(self) -> yaml.Node:
        if os.path.getsize(self._path) > _MOST_CHARACTERS:
            raise CorpusError(self._path, None, "over 1 MB, so not a file of event types")
        lines = list(read_lines(self._path))
        for number, line in enumerate(lines, 1):
            if is_undecodable(line):
                raise CorpusError(self._path, number, UNDECODABLE)
        text = "\n".join(lines).translate(_AS_ASCII)
        try:
            root = yaml.compose(text, yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            # An unclosed bracket is noticed lines later, so name where it opened.
            mark = error.context_mark if "flow" in (error.context or "") else error.problem_mark
            cause = f"not valid YAML: {', '.join(filter(None, (error.context, error.problem)))}"
            raise CorpusError(self._path, mark and mark.line + 1, cause) from None
        except yaml.reader.ReaderError as error:
            number = text.count("\n", 0, error.position) + 1
            raise CorpusError(self._path, number, f"not valid YAML: {error.reason}") from None
        except RecursionError:
            raise CorpusError(self._path, None, "brackets are nested too deeply") from None
        if root is None or not root.value:
            raise CorpusError(self._path, None, "the file has no event types")
        return root

    def patterns(self, root: yaml.Node) -> Iterator[Pattern]:
        for name, body in self._entries(root, "each event's name, a colon, and its verbs below"):
            ways = body.value if isinstance(body, yaml.SequenceNode) and body.value else [body]
            yield from (self._pattern(name, each) for each in ways)

    def _pattern(self, name: yaml.Node, body: yaml.Node) -> Pattern:
        parts = {}
        for key, value in self._entries(body, f"verbs: and fields: under {quote(name.value)}"):
            parts[self._one_of(key, key.value, _KEYS)] = value
        if "verbs" not in parts:
            raise self._error(name, f"{quote(name.value)} has no verbs")
        verbs, needs = (
            tuple(word for _, word in self._words(parts[key], key)) if key in parts else ()
            for key in ("verbs", "with")
        )
        fields = self._entries(parts["fields"], "{name: A0, ...}") if "fields" in parts else ()
        return Pattern(name.value, verbs, {k.value: self._field(k, v) for k, v in fields}, needs)

    def _field(self, name: yaml.Node, body: yaml.Node) -> tuple[str, ...]:
        if body.value == "":
            hint = "write each as name: A0, with a space after the colon"
            raise self._error(name, f"the field {quote(name.value)} has no role; {hint}")
        words = self._words(body, f"the field {quote(name.value)}")
        sources = tuple(self._one_of(node, word, self._sources) for node, word in words)
        for column in columns_of(name.value, sources):
            if column in TAKEN or self._owners.setdefault(column, name.value) != name.value:
                cause = f"the table has a column {quote(column)} already; rename this field"
                raise self._error(name, cause)
        return sources

    def _entries(self, node: yaml.Node, wanted: str) -> Iterator[tuple[yaml.Node, yaml.Node]]:
        if not isinstance(node, yaml.MappingNode):
            raise self._error(node, f"expected {wanted}")
        lines: dict[str, int] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode) or not key.value.strip():
                raise self._error(key, "expected a name before the colon")
            if key.value in lines:
                cause = f"{quote(key.value)} is given twice, first on line {lines[key.value]}"
                raise self._error(key, cause)
            lines[key.value] = key.start_mark.line + 1
            yield key, value

    def _words(self, node: yaml.Node, owner: str) -> list[tuple[yaml.Node, str]]:
        """One word, or a list of them."""
        words = []
        for item in node.value if isinstance(node, yaml.SequenceNode) else [node]:
            if not isinstance(item, yaml.ScalarNode) or re.search("[【】［］]", item.value):
                raise self._error(item, f"{owner} takes a word, or words in plain brackets: [a, b]")
            words += [(item, each.strip()) for each in _COMMAS.split(item.value) if each.strip()]
        if not words:
            raise self._error(node, f"{owner} is empty")
        for item, word in words:
            if " " in word and not word.isascii():
                raise self._error(item, f"put commas between the words of {quote(word)}")
        return words

    def _one_of(self, node: yaml.Node, word: str, allowed: Collection[str]) -> str:
        if word in allowed:
            return word
        by_case = {each.lower(): each for each in allowed}
        near = get_close_matches(word.lower(), by_case, n=1)
        guess = f" (did you mean {by_case[near[0]]}?)" if near else ""
        raise self._error(node, f"{quote(word)} is not one of {', '.join(allowed)}{guess}")

    def _error(self, node: yaml.Node, cause: str) -> CorpusError:
        return CorpusError(self._path, node.start_mark.line + 1, cause)

"""What a browser shows of HTML. Angle brackets that make no tag, as in <<红楼梦>>, stay."""

import re
from collections.abc import Iterator
from html import unescape
from html.parser import HTMLParser
from itertools import pairwise

from sshm.text.edits import Edit
from sshm.text.wrapping import joint

_BLOCK_NAMES = """address article aside blockquote body br button caption center dd details div dl
    dt figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html li main nav ol option p
    pre section select summary table tbody td textarea tfoot th thead title tr ul"""
_INLINE_NAMES = """a abbr b big cite code del em font i img input ins kbd label link mark meta nobr
    q ruby s small span strike strong sub sup svg time tt u wbr"""
_BLOCKS = frozenset(_BLOCK_NAMES.split())
_UNSEEN = frozenset(("script", "style", "template", "noscript", "rt", "rp"))
_KNOWN = _BLOCKS | _UNSEEN | frozenset(_INLINE_NAMES.split())
_KEEPS_LINES = ("pre", "textarea", "html", "body")

_TAG = re.compile(
    r"""(?x) < (?: /? (?P<name>[A-Za-z][-:A-Za-z0-9]{0,40})
                   (?P<rest> (?: \s (?: [^<>"']|"[^"]*"|'[^']*' )* | / )? ) >
                 | !(?i:doctype) [^<>]* > | \?xml [^<>]* > | (?P<comment>!--) )"""
)
_ENTITY_OR_BREAK = re.compile(r"&#?\w{1,31};|(?<![ \t\r\n])[ \t]*[\r\n][ \t\r\n]*", re.ASCII)
# What may run over several lines of a file, and what ends it.
_OPENING = re.compile(
    r"""(?ix) < (?: (?P<name> script|style|p|div|blockquote|li|dd|td|th|h[1-6] ) (?=[\s>])
                  | !-- | [a-z]+ \s+ [-a-z]+= [^<>]* $ )"""
)


def html_markup(text: str) -> Iterator[Edit]:
    """Take out tags, comments and scripts, end a line at each block, and spell out entities."""
    parts = _parts(text) if "<" in text and _TAG.search(text) else [(0, "text", "")]
    last_ends = {name: start for start, kind, name in parts if kind == "end"}
    unseen = ""  # the element that we are in, if it shows nothing
    flows = False  # within a block, where the lines of the source mean nothing
    for (start, kind, name), (end, _, _) in pairwise([*parts, (len(text), "", "")]):
        if kind == "text" and not unseen:
            yield from _within_text(text, start, end, flows)
            continue
        yield start, end, "\n" if name in _BLOCKS else ""
        if unseen:
            unseen = "" if (kind, name) == ("end", unseen) else unseen
        elif kind == "start" and name in _UNSEEN and last_ends.get(name, 0) > start:
            unseen = name
        elif name in _BLOCKS and name != "br":
            flows = kind == "start" and name not in _KEEPS_LINES and last_ends.get(name, 0) > start


def awaited_end(line: str) -> str | None:
    """What a later line must hold to close a script, a comment, a paragraph or a tag of this."""
    at, lower = 0, line.lower() if "<" in line else ""
    while opening := _OPENING.search(lower, at):
        name = opening["name"]
        end = f"</{name}" if name else "-->" if opening[0] == "<!--" else ">"
        if (at := lower.find(end, opening.end())) < 0:
            return end
    return None


def _within_text(text: str, start: int, end: int, flows: bool) -> Iterator[Edit]:
    if not flows and text.find("&", start, end) < 0:
        return
    part = text[start:end]
    for found in _ENTITY_OR_BREAK.finditer(part):
        first, last = start + found.start(), start + found.end()
        if found[0][0] == "&":
            if ";" not in (meant := unescape(found[0]))[1:]:  # or else it is no entity
                yield first, last, meant
        elif flows:
            above, below = (
                _beside(text[max(0, first - 80) : first]),
                _beside(text[last : last + 80]),
            )
            yield first, last, joint(above, below, is_padded=True) if above and below else ""


def _beside(source: str) -> str:
    return _TAG.sub("", source).strip()


def _parts(text: str) -> list[tuple[int, str, str]]:
    """Where each tag, comment and stretch of text starts, with its kind and its name."""
    closed = {tag["name"] for tag in _TAG.finditer(text) if tag[0][1] == "/"}
    last_comment = text.rfind("-->")

    def unless_it_is_text(bracket: re.Match[str]) -> str:
        tag = _TAG.match(text, bracket.start())
        if tag is None or not tag["name"]:
            return "<" if tag and (not tag["comment"] or tag.end() <= last_comment) else " "
        name, rest = tag["name"], tag["rest"]
        if name.lower() in ("script", "style") and name not in closed:
            return " "
        is_known = name.lower() in _KNOWN and (rest.isascii() or "=" in rest)
        return "<" if is_known or name in closed or '="' in rest else " "

    parser = _Parser()
    # On one line, the parser's columns are offsets.
    parser.feed(re.sub("<", unless_it_is_text, text).replace("\n", " ").replace("&", " "))
    parser.close()
    return parser.parts


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[tuple[int, str, str]] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._add("start", tag)

    def handle_startendtag(self, tag: str, attrs: object) -> None:
        self._add("empty", tag)

    def handle_endtag(self, tag: str) -> None:
        self._add("end", tag)

    def handle_data(self, data: str) -> None:
        self._add("text")

    def handle_comment(self, data: str) -> None:
        self._add("other")

    def handle_decl(self, decl: str) -> None:
        self._add("other")

    def handle_pi(self, data: str) -> None:
        self._add("other")

    def _add(self, kind: str, name: str = "") -> None:
        self.parts.append((self.getpos()[1], kind, name))

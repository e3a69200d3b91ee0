"""What a reader sees of Markdown. Stars that hide a name or multiply numbers stay."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

import regex

from sshm.text.edits import Edit

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Lines reach us one by one, so their marks are known by form: rules, fences, headings, bullets.
_LINE_MARK = re.compile(
    r"""(?mx) ^[ \t]{0,12}
    (?: (?: [-=*_]{3,} | (?:```|~~~)[-+\w]* | \|[-:| ]+\| | \[[^\]\n]+\]:[ ]+https?://\S+ )
        [ \t]* (?=\r?$)
      | (?: >[ ] | [-*+][ ]+(?:\[[ xX]\][ ])? | \#{1,6}[ ]+(?![^\#\n]*\S\#) )+ )""",
    re.ASCII,
)
_TABLE_ROW = re.compile(r"(?m)^[ \t]*\|.*\|(?=[ \t\r]*$)")
_INLINE_MARK = re.compile(r"[*`]|\]\(|<https?:|(?<!\w)_")
_LINE = re.compile(r"[^\r\n]{1,5000}")  # the parser's time is not linear in a longer one

_SURNAMES = (
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭"
    "肖田董袁潘蒋蔣蔡杜叶葉苏蘇魏吕呂丁沈姚卢盧姜崔谭譚陆陸汪范廖贾賈韦韋邹鄒孟熊秦邱尹薛闫雷侯某"
)
_STARS = re.compile(r"\*+")
_AFTER_SURNAME = re.compile(rf"(?<=[{_SURNAMES}])\*+")
_NOT_MARKUP = regex.compile(
    r"""(?x)
      (?<=[0-9A-Za-z]) \*+ (?=[0-9]) | \*(?=ST) | \*{5,}      # 3*4, 138****0000, *ST
    | (?<![\w*]) [*_] (?![\w*]) | (?<=[\^>=T-]) _+ (?=[\^<=T-])      # faces: *^_^*
    | \] (?! \( (?: [a-z]+: | [.\#/] | [^\s()]*[./]\w ) )            # [微笑](真的)
    | \\ (?![*_`\[\]\#])
    """
)
# CommonMark leaves the stars in **注意：**请, since it expects a space after punctuation.
_BOLD = re.compile(r"(?<!\*)\*\*(?![\s*])[^*]+(?<!\s)\*\*(?!\*)")
_INNER_EDGE = regex.compile(r"(?<=^\*\*)(?![\[`_])[\p{P}\p{S}]|(?![)`_])[\p{P}\p{S}](?=\*\*$)")
_DESTINATION = re.compile(r"\]\((?:[^()]|\([^()]*\))*\)")
_PLAIN = "x"  # stands in for a character that the parser must take as text


def line_marks(text: str) -> Iterator[Edit]:
    return ((*found.span(), "") for found in _LINE_MARK.finditer(text))


def table_cells(text: str) -> Iterator[Edit]:
    """Each cell becomes a line."""
    for row in _TABLE_ROW.finditer(text) if "|" in text else ():
        for bar in re.finditer(r"(?<!\\)\|", row[0]):
            yield row.start() + bar.start(), row.start() + bar.end(), "\n"


def inline_marks(text: str) -> Iterator[Edit]:
    """Take out the marks of emphasis and code, images, and the addresses of links."""
    for line in _LINE.finditer(text) if _INLINE_MARK.search(text) else ():
        if _INLINE_MARK.search(line[0]):
            done = line.start()
            for start, end in [*_shown(line[0]), (len(line[0]), len(line[0]))]:
                if done < line.start() + start:
                    yield done, line.start() + start, ""
                done = line.start() + end


def _shown(line: str) -> Iterator[tuple[int, int]]:
    """The parser gives no offsets, so we follow its tokens along the line."""
    line = _NOT_MARKUP.sub(_as_plain, line).replace("\0", _PLAIN)
    if 2 * len(_AFTER_SURNAME.findall(line)) > len(_STARS.findall(line)):  # 张**和李**
        line = _AFTER_SURNAME.sub(_as_plain, line)
    line = _BOLD.sub(lambda bold: _INNER_EDGE.sub(_PLAIN, bold[0]), line)
    at = 0
    for token in _parser().parseInline(line)[0].children or ():
        if token.type == "image" or (token.type == "link_close" and token.markup != "autolink"):
            destination = _DESTINATION.search(line, at)
            at = destination.end() if destination else at
        elif token.content and (start := line.find(token.content, at)) >= 0:
            at = start + len(token.content)
            yield start, at


def _as_plain(found: "re.Match[str] | regex.Match[str]") -> str:
    return _PLAIN * len(found[0])


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import, and most text has no marks

    parser = MarkdownIt("commonmark", {"html": False}).disable(["entity", "text_join"])
    parser.normalizeLinkText = str  # type: ignore[assignment,method-assign]
    return parser

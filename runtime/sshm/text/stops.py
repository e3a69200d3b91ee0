"""Which of the stops in one paragraph end a sentence."""

import re
from bisect import bisect_left
from collections.abc import Iterator

import regex

from sshm.text.characters import Offsets, visible_part
from sshm.text.dots import is_full_stop
from sshm.text.units import ADDRESS

_TITLES = {"《": "》", "〈": "〉", "【": "】", "〖": "〗"}
_ASIDES = {"（": "）", "(": ")", "[": "]", "［": "］", "{": "}", "〔": "〕"}
_QUOTES = {"“": "”", "‘": "’", "「": "」", "『": "』", '"': '"', "＂": "＂"}
_PAIRS = _TITLES | _ASIDES | _QUOTES
OPENERS = frozenset(_PAIRS) - set('"＂')
CLOSERS = frozenset(_PAIRS.values()) - set('"＂')
_PAIRED = re.compile(f"[{re.escape(''.join([*_PAIRS, *_PAIRS.values()]))}]")
_LONGEST_INSERT = 80  # characters. Longer brackets and quotations have sentences of their own.

_STOPS = regex.compile(r"\p{Sentence_Terminal}+")
# What stays with a stop: closers, an ellipsis, a footnote's number. German closes with “ and «,
# which then cling to the left.
_TRAILER = regex.compile(
    r"""(?x) (?: [\p{Sentence_Terminal}\p{Pe}”’…~～\p{M}\u200d] | \[\d{1,3}\]
               | [\p{Pi}\p{Pf}"＂'*_]{1,3} (?=\s|$) | [ \xa0\u202f]»(?=\s|$) )*"""
)
_LAST_CONTENT = regex.compile(r"[\p{L}\p{N}]", regex.REVERSE)
_GOES_ON = re.compile(r"\s*[，,、；;：:=]")
_HASHTAG = r"(?<![A-Za-z])\#[^\#\s。]{1,40}\#"
_UNBROKEN = re.compile(f"(?=[A-Za-z0-9])(?:{ADDRESS}) | {_HASHTAG}", re.VERBOSE)
_MAY_BE_UNBROKEN = re.compile("[/@#:]|www")

# After a quotation: words that cannot open a sentence, or a clause that says who spoke.
_DEPENDENT = re.compile(
    r"""(?x) \s*
    (?: [，,、；;a-z] | 的(?![确確]) | 之[类類] | 是一[句个個]
      | 等(?![到了他她我你一]) | [这這](?:句|几个字|幾個字|[样樣]的) )"""
)
_SPEECH_TAG = regex.compile(
    r"""(?x) \s* [^\p{P}\n]{0,24}?
    (?: (?<![知味街难難频頻通渠轨軌报報赛賽跑地])道 | (?<![小传傳听聽虽雖])[说說](?![完罢罷明服])
      | [问問](?![题題]) | 答(?![案应應]) | [喊叫嚷吼骂罵劝勸叹嘆讲講曰] | 催促 | 表示 | 解[释釋]
      | [补補]充 | 嘀咕 | 嘟[囔哝噥] | 提醒 | 命令 | 抱怨 | 感慨 | [强強][调調] | 指出 | 告[诉訴]
      | 介[绍紹] | 回[应應忆憶] | 反[驳駁] | 安慰 | 警告 | 叮[嘱囑] | 吩咐 | [请請哀恳懇]求
      | 建[议議] | 坦言 | [惊驚欢歡高]呼 | 自[语語] | 宣布 | 招呼 | 插[嘴话話] | [心暗]想
      | (?: [想称稱] | [认認][为為] ) (?=\p{P}) )
    [^\p{P}\n]{0,6} (?: [。，,.！!…；] | $ )"""
)


def sentence_ends(line: str, unbroken: bytearray) -> Iterator[int]:
    """Where each sentence of `line` ends, but the last. Stops marked in `unbroken` end none."""
    stops = [stop.span() for stop in _STOPS.finditer(line)]
    if stops and stops[-1][1] == len(line):
        del stops[-1]
    if not stops:
        return

    pairs = _pairs(line)
    _mark_inserts(line, pairs, [start for start, _ in stops], unbroken)
    closers = {end - 1 for _, end in pairs}
    has_circles = "。" in line
    # Punctuation and emoji at the end of a line are no sentence of their own.
    last_content = found.start() if (found := _LAST_CONTENT.search(line)) else -1
    done = 0
    sentence_start = 0
    for start, end in stops:
        if start < done or unbroken[end - 1]:
            continue
        if end - start > 2 and not line[start:end].strip("。｡.．"):  # typed for an ellipsis
            continue
        is_dots = not line[start:end].strip(".．")
        first = _first_visible(line, sentence_start) if is_dots else 0
        if is_dots and (end - start > 1 or not is_full_stop(line, start, first, has_circles)):
            continue
        done = _past_trailer(line, end, closers)
        if done <= last_content and not _GOES_ON.match(line, done):
            yield done
            sentence_start = done


def _pairs(line: str) -> list[Offsets]:
    """Each bracketed or quoted stretch, with its marks. A mark without a partner is passed over."""
    pairs = []
    waiting: dict[str, list[int]] = {}
    for match in _PAIRED.finditer(line):
        mark = match.group()
        if waiting.get(mark):
            pairs.append((waiting[mark].pop(), match.end()))
        elif mark in _PAIRS:
            waiting.setdefault(_PAIRS[mark], []).append(match.start())
    return pairs


def _mark_inserts(line: str, pairs: list[Offsets], stops: list[int], unbroken: bytearray) -> None:
    """Mark the stops of addresses, and of titles, asides and quotations within a sentence."""
    spans = []
    if _MAY_BE_UNBROKEN.search(line):
        spans = [each.span() for each in _UNBROKEN.finditer(line)]
    last_insert = None  # where it ends
    for start, end in pairs:
        if bisect_left(stops, start) == bisect_left(stops, end):
            continue
        if start == last_insert or _sentence_goes_on(line, start, end):
            last_insert = end
            spans.append((start if end - start <= _LONGEST_INSERT else end - 3, end))
        elif line[start] in _ASIDES and end - start <= _LONGEST_INSERT:
            spans.append((start, end - 2))  # only its last stop counts
    for start, end in spans:
        unbroken[start:end] = b"\1" * (end - start)


def _sentence_goes_on(line: str, start: int, end: int) -> bool:
    """Whether the brackets or quotation marks around `start:end` hold only part of a sentence."""
    opener = line[start]
    before = line[max(start - 2, 0) : start]
    if opener in _TITLES or _DEPENDENT.match(line, end):
        return True
    if opener in _ASIDES:
        return bool(before.strip()) and not _STOPS.search(before)
    if line[end : end + 1] in _QUOTES:
        return before[-1:].isalnum() and line[end - 2] != "。"  # one of a series
    if before[-1:].isalnum():  # 他喊着“快走！”冲了出去
        return line[end - 2] not in "。." or before[-1] in "以用把将將着著句"
    is_introduced = before.rstrip().endswith(("：", ":", "，", ","))
    return not is_introduced and bool(_SPEECH_TAG.match(line, end))


def _past_trailer(line: str, at: int, closers: set[int]) -> int:
    while True:
        trailer = _TRAILER.match(line, at)
        at = trailer.end() if trailer else at
        if at not in closers:  # a straight quote closes only if one is open
            return at
        at += 1


def _first_visible(line: str, start: int) -> int:
    visible = visible_part(line, start, min(start + _LONGEST_INSERT, len(line)))
    return visible[0] if visible else start

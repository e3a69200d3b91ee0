"""Turn answer sheets, in which a labeller quotes words, into stand-off labels.

    python -m recipes.zh.sheets OUT.jsonl ANSWERS... [--questions QUESTIONS.jsonl]

A line starts with a question's number, or with a sentence of the labeller's own. Frames follow,
each after a bar. A frame is its predicate, then ROLE=head for each argument:

    17 | 打破 A0=小王 A1=窗户
    他 不 想 去 北京 。 | 想 A0=他 NEG=不 A1=去 | 去 A0=他 A2=北京

A word means its occurrence nearest the predicate, and `是#2` the second 是. An argument may be a
whole phrase with its head in brackets: `A1=三名[嫌疑人]`. An underscore stands for a space.
"""

import argparse
import json
import re
import sys
from itertools import accumulate
from pathlib import Path
from typing import Any

from recipes.zh.texts import key_of

CORE = ("A0", "A1", "A2")
MODIFIERS = ("NEG", "MOD", "TMP", "LOC", "MNR", "EXT", "CAU", "PRP")

Span = tuple[int, int]


class SheetError(ValueError):
    pass


class _Finder:
    """Finds quoted words in one sentence, and prefers those that are whole words of it."""

    def __init__(self, text: str, words: list[str]) -> None:
        self.text = text
        visible = [index for index, character in enumerate(text) if not character.isspace()]
        ends = list(accumulate(len("".join(word.split())) for word in words))
        self._starts = {visible[start] for start in [0, *ends[:-1]]}
        self._ends = {visible[end - 1] + 1 for end in ends}

    def places(self, quoted: str) -> list[Span]:
        numbered = re.fullmatch(r"(.+)#(\d+)", quoted)
        word, number = (numbered[1], int(numbered[2])) if numbered else (quoted, None)
        pattern = r"\s*".join(map(re.escape, word.replace("_", "")))
        found = [match.span(1) for match in re.finditer(f"(?=({pattern}))", self.text)]
        whole = [span for span in found if span[0] in self._starts and span[1] in self._ends]
        if number is not None:
            found = (whole if len(whole) >= number else found)[number - 1 : number]
        else:
            found = whole or found
        if not found:
            raise SheetError(f"{quoted} is not in the sentence")
        return found


def _argument(finder: _Finder, entry: str, predicate: Span) -> list[Any]:
    role, _, quoted = entry.partition("=")
    if role not in CORE + MODIFIERS or not quoted:
        raise SheetError(f"{entry} is not ROLE=word")
    places = finder.places(re.sub(r"[\[\]]", "", quoted))
    if role != "NEG":  # only a negation may lie inside its predicate, as in 不是
        places = [(a, b) for a, b in places if not predicate[0] <= a < b <= predicate[1]]
    if not places:
        raise SheetError(f"{entry} is the predicate itself")
    start, end = min(places, key=lambda at: max(at[0] - predicate[1] + 0.5, predicate[0] - at[1]))
    name = role if role in CORE else f"AM-{role}"
    if not (marked := re.fullmatch(r"(.*)\[(.+)\].*", quoted.replace("_", ""))):
        return [name, start, end]
    visible = [index for index in range(start, end) if not finder.text[index].isspace()]
    head = visible[len(marked[1]) : len(marked[1]) + len(marked[2])]
    return [name, head[0], head[-1] + 1, start, end]


def frames_of(text: str, words: list[str], answers: list[str]) -> list[list[Any]]:
    """Each frame as [start, end, arguments], and an argument as [role, start, end, *phrase]."""
    finder, frames = _Finder(text, words), {}
    rows = [answer.split() for answer in answers if answer.strip() not in ("", "-")]
    quoted = [row[0] for row in rows]
    for index, (word, *entries) in enumerate(rows):
        places = finder.places(word)
        if len(places) != quoted.count(word):
            raise SheetError(f"{word} occurs {len(places)} times: say which, as {word}#1")
        predicate = places[quoted[:index].count(word)]
        arguments = [_argument(finder, entry, predicate) for entry in entries]
        roles = [argument[0] for argument in arguments]
        if predicate in frames or any(roles.count(role) > 1 for role in CORE):
            raise SheetError(f"{word} has two frames, or a core role twice")
        if len({argument[1] for argument in arguments}) < len(arguments):
            raise SheetError(f"{word} gives one word two roles")
        frames[predicate] = [*predicate, sorted(arguments, key=lambda argument: argument[1])]
    return [frames[predicate] for predicate in sorted(frames)]


def _record(line: str, questions: dict[str, Any]) -> dict[str, Any]:
    first, *answers = (part.strip() for part in line.split("|"))
    if first.isdigit():
        if first not in questions:
            raise SheetError("there is no such question")
        question = questions[first]
        text, words = question["text"], question["words"]
        record = {"source": question["source"], "key": key_of(text)}
    else:
        words = first.split()
        text = "".join(words).replace("_", " ")
        words = [word.replace("_", "") for word in words if word != "_"]
        record = {"source": "own", "key": key_of(text), "words": first}
    return {**record, "frames": frames_of(text, words, answers)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("answers", type=Path, nargs="+")
    parser.add_argument("--questions", type=Path)
    args = parser.parse_args()
    lines = args.questions.read_text("utf-8").splitlines() if args.questions else []
    questions = {str(number): json.loads(line) for number, line in enumerate(lines, 1)}

    records: dict[str, Any] = {}
    problems: dict[str, SheetError] = {}
    for path in args.answers:
        for line in filter(str.strip, path.read_text("utf-8").splitlines()):
            name = line.partition("|")[0].strip()  # a later line replaces an earlier one
            try:
                records[name] = _record(line, questions)
                problems.pop(name, None)
            except SheetError as error:
                problems[name] = error
    for name, problem in problems.items():
        print(f"{name}: {problem}")
    rows = [json.dumps(row, ensure_ascii=False, separators=(",", ":")) for row in records.values()]
    args.output.write_text("".join(row + "\n" for row in rows), "utf-8")
    print(f"{len(rows)} sentences written, {len(problems)} to mend")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())

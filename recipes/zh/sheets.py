"""Turn answer sheets, in which a labeller quotes the text, into stand-off labels.

    python -m recipes.zh.sheets OUT.jsonl ANSWERS... [--questions QUESTIONS.jsonl]

A line starts with a question's number, or with a sentence of the labeller's own. After a bar come
its names and any words to keep whole, and after each further bar a frame:

    17 | PER=小王 | 打破 A0=小王 A1=教室的窗户
    他不想去真无语 | W=无语 | 想/n A0=他 NEG=不 A1=去 | 去/n A0=^ | 无语 EXT=真

A predicate's status is `happened`, unless /n, /p, /r or /u follows it. `quotes.py` says how to
quote. An argument `^` is the phrase that last had that role, and `^A0` the one that last had A0.
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from recipes.zh.quotes import QuoteError, Quotes, Span, overlap
from recipes.zh.texts import key_of

CORE = ("A0", "A1", "A2")
MODIFIERS = ("NEG", "MOD", "TMP", "LOC", "MNR", "EXT", "CAU", "PRP")
NAMES = ("PER", "ORG", "LOC")
STATUS = {
    "": "happened",
    "n": "not_happened",
    "p": "planned",
    "r": "requested",
    "u": "uncertain",
}

Labels = list[tuple[str, Span]]


def _marks(quotes: Quotes, entries: list[str]) -> Labels:
    """Every occurrence of each name or word. Of two that overlap, the longer stays."""
    found: Labels = []
    for entry in entries:
        kind, _, quoted = entry.partition("=")
        if kind not in (*NAMES, "W") or not quoted:
            raise QuoteError(f"{entry} is not PER=, ORG=, LOC= or W=, which precede the frames")
        places = quotes.places(quoted)
        if len(quoted) == 1 and len(places) > 1:
            raise QuoteError(f"{entry} occurs {len(places)} times: give its neighbours")
        found += [(kind, span) for span in places]
    kept: Labels = []
    for kind, span in sorted(found, key=lambda each: each[1][0] - each[1][1]):
        if not any(overlap(span, other) for _, other in kept):
            kept.append((kind, span))
    return sorted(kept, key=lambda each: each[1])


def _gap(role: str, span: Span, predicate: Span) -> float:
    """How unlikely an argument's place is. Only objects usually follow their verb."""
    before, after = predicate[0] - span[1], span[0] - predicate[1]
    if role in ("A1", "A2"):
        return max(before + 0.5, after, 0)
    return max(before, 0) if after < 0 else 3 * after + 4


def _arguments(
    quotes: Quotes, entries: list[str], predicate: Span, latest: dict[str, Span]
) -> Labels:
    choices = []
    for entry in entries:
        role, _, quoted = entry.partition("=")
        if role not in CORE + MODIFIERS or not quoted:
            raise QuoteError(f"{entry} is not ROLE=phrase")
        if quoted[0] == "^" and (quoted[1:] or role) not in latest:
            raise QuoteError(f"{entry}: no earlier frame has that role")
        places = [latest[quoted[1:] or role]] if quoted[0] == "^" else quotes.places(quoted)
        # Only a negation may lie inside its predicate, as in 不是.
        places = [span for span in places if role == "NEG" or not overlap(span, predicate)]
        choices.append((entry, role, places))

    found: Labels = []
    for entry, role, places in sorted(choices, key=lambda choice: len(choice[2])):
        free = [span for span in places if not any(overlap(span, other) for _, other in found)]
        if not free:
            raise QuoteError(f"{entry} overlaps the predicate or another of its arguments")
        if role in CORE and role in dict(found):
            raise QuoteError(f"{role} is given twice")
        found.append((role, min(free, key=lambda s: _gap(role, s, predicate) + quotes.oddity(s))))
    return sorted(found, key=lambda each: each[1])


def _frame(
    quotes: Quotes, entries: list[str], places: list[Span], latest: dict[str, Span]
) -> tuple[Span, Labels]:
    """The occurrence of a predicate that lies nearest its arguments."""
    readings, problem = [], QuoteError("it already has a frame")
    for place in places:
        try:
            arguments = _arguments(quotes, entries, place, latest)
        except QuoteError as error:
            problem = error
            continue
        gaps = sorted(_gap(role, span, place) for role, span in arguments)
        cost = quotes.oddity(place) + sum(gap / rank**2 for rank, gap in enumerate(gaps, 1))
        readings.append((cost, place, arguments))
    if not readings:
        raise problem
    readings.sort()
    if not entries and readings[1:] and readings[0][0] == readings[1][0]:
        raise QuoteError("it occurs several times: give its neighbours")
    return readings[0][1:]


def _frames(quotes: Quotes, answers: list[list[str]]) -> list[list[Any]]:
    """Each as [start, end, status, arguments], and an argument as [role, start, end]."""
    heads = [first.rpartition("/")[::2] if "/" in first else (first, "") for first, *_ in answers]
    words = [word for word, _ in heads]
    frames: list[list[Any]] = []
    latest: dict[str, Span] = {}
    for index, ((word, mark), (_, *entries)) in enumerate(zip(heads, answers)):
        if mark not in STATUS:
            raise QuoteError(f"{word}/{mark}: a status is /n, /p, /r or /u")
        places = quotes.places(word)
        free = [p for p in places if not any(overlap(p, (a, b)) for a, b, *_ in frames)]
        # Frames come in the order of the text, and those that follow need their places too.
        ahead = [p for p in free if not frames or p[0] >= frames[-1][1]]
        ahead = ahead[: len(ahead) - words[index + 1 :].count(word)]
        try:
            place, arguments = _frame(quotes, entries, ahead or free, latest)
        except QuoteError as error:
            raise QuoteError(f"in the frame of {word}: {error}") from None
        latest.update(arguments)
        named = [[role if role in CORE else f"AM-{role}", *span] for role, span in arguments]
        frames.append([*place, STATUS[mark], named])
    return sorted(frames)


def record_of(line: str, questions: dict[str, Any]) -> dict[str, Any]:
    first, *parts = (part.strip() for part in line.split("|"))
    if not parts:
        raise QuoteError("a bar must follow the number or the sentence")
    if not first.isdigit():
        record, quotes = {"source": "own", "text": first}, Quotes(first)
    elif question := questions.get(first):
        record = {"source": question["source"], "key": key_of(question["text"])}
        quotes = Quotes(question["text"], question["offsets"])
    else:
        raise QuoteError("there is no such question")
    marked, *answers = ([] if part == "-" else part.split() for part in parts)
    marks = _marks(quotes, marked)
    quotes.units = [span for _, span in marks]
    return {
        **record,
        "names": [[kind, *span] for kind, span in marks if kind != "W"],
        "whole": [span for kind, span in marks if kind == "W"],
        "frames": _frames(quotes, list(filter(None, answers))),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("answers", type=Path, nargs="+")
    parser.add_argument("--questions", type=Path)
    args = parser.parse_args()
    lines = args.questions.read_text("utf-8").split("\n")[:-1] if args.questions else []
    questions = {str(number): json.loads(line) for number, line in enumerate(lines, 1)}

    answers = (line for path in args.answers for line in path.read_text("utf-8").splitlines())
    last = {line.partition("|")[0].strip(): line for line in answers if line.strip()}
    rows = []
    for name, line in last.items():  # a later line replaces an earlier one
        try:
            record = record_of(line, questions)
            rows.append(json.dumps(record, ensure_ascii=False, separators=(",", ":")))
        except QuoteError as problem:
            print(f"{name}: {problem}")
    args.output.write_text("".join(row + "\n" for row in rows), "utf-8")
    print(f"{len(rows)} sentences written, {len(last) - len(rows)} to mend")
    return len(rows) < len(last)


if __name__ == "__main__":
    sys.exit(main())

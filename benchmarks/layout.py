"""How many frames survive a change of layout, and how many lists of lines stay apart.

    python benchmarks/layout.py --paragraphs news.txt reviews.txt --lists headlines.txt chat.txt

A file of paragraphs has one on each line. In a file of lists, a blank line parts one from the next.
A frame survives if its predicate, negation and every role and phrase are as in the plain paragraph,
and its offsets point at the predicate in the text as given.
"""

import argparse
import random
import textwrap
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from wcwidth import wcswidth

import sshm
from sshm.results import Analyses
from sshm.text.wrapping import continued

Layout = Callable[[str, random.Random], str]


def by_characters(text: str, rng: random.Random, ragged: int = 0) -> str:
    width, lines = rng.randint(12, 60), []
    while text:
        length = width + rng.randint(-ragged, ragged)
        lines.append(text[:length])
        text = text[length:]
    return "\n".join(lines)


def by_columns(text: str, rng: random.Random) -> str:
    """As a typesetter does: a stop or a comma hangs in the margin rather than start a line."""
    width, lines = rng.randint(40, 100), [""]
    for character in text:
        if wcswidth(lines[-1] + character) > width and character not in "，。、；：？！”）》":
            lines.append("")
        lines[-1] += character
    return "\r\n".join(lines)


def marked(text: str, rng: random.Random, before: str, after: str) -> str:
    """Mark about one stretch of two Chinese characters in twelve."""
    pieces = [text[at : at + 2] for at in range(0, len(text), 2)]
    for at in range(1, len(pieces), 2):
        if all("一" <= each <= "鿿" for each in pieces[at]) and rng.random() < 1 / 6:
            pieces[at] = before + pieces[at] + after
    return "".join(pieces)


LAYOUTS: dict[str, Layout] = {
    "Wrapped at 12 to 60 characters": by_characters,
    "The same, ragged by one character": lambda text, rng: by_characters(text, rng, ragged=1),
    "Wrapped at 40 to 100 columns": by_columns,
    "Wrapped by `textwrap`": lambda text, rng: textwrap.fill(text, rng.randint(20, 60)),
    "A space between all characters": lambda text, rng: " ".join(text),
    "A zero-width space between them": lambda text, rng: "\u200b".join(text),
    "Markdown's bold": lambda text, rng: marked(text, rng, "**", "**"),
    "HTML": lambda text, rng: f"<p>{marked(text, rng, '<b>', '</b>')}&nbsp;</p>",
}


def frames(document: Analyses) -> Counter[tuple[object, ...]]:
    found: Counter[tuple[object, ...]] = Counter()
    for sentence in document:
        for frame in sentence.frames or ():
            word = sentence.words[frame.predicate - 1]
            start, end = (sentence.offsets or [])[frame.predicate - 1]
            is_placed = (document.text[start], document.text[end - 1]) == (word[0], word[-1])
            roles = [(each.role, each.text) for each in frame.arguments or ()]
            found[(word, is_placed, frame.negated, *roles)] += 1
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--paragraphs", nargs="*", type=Path, default=[])
    parser.add_argument("--lists", nargs="*", type=Path, default=[])
    parser.add_argument("--model", default="zh")
    args = parser.parse_args()

    analyser = sshm.load(args.model)
    texts = [line for path in args.paragraphs for line in path.read_text("utf-8").splitlines()]
    plain = list(map(frames, analyser(texts)))
    total = sum(each.total() for each in plain)
    print(f"{len(texts):,} paragraphs, {total:,} frames")
    for name, layout in LAYOUTS.items() if texts else ():
        rng = random.Random(0)
        found = map(frames, analyser([layout(text, rng) for text in texts]))
        kept = sum((old & new).total() for old, new in zip(plain, found))
        print(f"| {name} | {kept / total:.1%} |", flush=True)
    for path in args.lists:
        lists = path.read_text("utf-8").strip().split("\n\n")
        joined = [goes_on for each in lists for goes_on in continued(each.split("\n"))[:-1]]
        print(f"| {path.stem}: {len(joined):,} line breaks | {1 - sum(joined) / len(joined):.1%} |")


if __name__ == "__main__":
    main()

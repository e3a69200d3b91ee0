"""Convert the training split of UD Chinese-GSD, release 1.4, to today's GSDSimp scheme.

    python -m recipes.zh.treebank DATA OUT.conllu

The rules were written from the first 400 dev sentences, which exist in both schemes. The last 100
were not read, so the agreement printed for them is the one to expect on the training split.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from recipes.zh.tree_punctuation import attach_punctuation
from recipes.zh.tree_rules import Tree, Word, apply_rules

Rows = list[list[str]]

SEEN_DEV_SENTENCES = 400


def convert(data: Path) -> str:
    """The training split as CoNLL-U, in today's words and scheme, with names in MISC."""
    return "".join(
        to_conllu(f"train-s{number}", text, convert_tree(old))
        for number, text, old in old_sentences(data, "train")
    )


def convert_tree(old: Tree) -> Tree:
    tree = apply_rules(old)
    attach_punctuation(tree)
    return tree


def agreement(data: Path) -> dict[str, float]:
    """Percentages of words, punctuation included, as today's on the unread dev sentences."""
    gold = todays_dev(data)
    pairs = [
        pair
        for number, _, old in old_sentences(data, "dev")
        if number > SEEN_DEV_SENTENCES
        for pair in zip(convert_tree(old), gold[number - 1], strict=True)
    ]
    matches = {
        "UAS": sum(a.head == b.head for a, b in pairs),
        "LAS": sum((a.head, a.relation) == (b.head, b.relation) for a, b in pairs),
        "UPOS": sum(a.upos == b.upos for a, b in pairs),
        "XPOS": sum(a.xpos == b.xpos for a, b in pairs),
    }
    return {name: 100 * count / len(pairs) for name, count in matches.items()}


def old_sentences(data: Path, split: str) -> Iterator[tuple[int, str, Tree]]:
    """The number, text and old tree of each sentence whose words are still today's."""
    trees = _read(data / f"zh-gsd/upstream/zh-ud-{split}.conllu")
    names = _read(data / f"entities/zh_gsdsimp-ud-{split}.iob2")
    for number, ((_, rows), (text, named)) in enumerate(zip(trees, names, strict=True), 1):
        # Simplifying keeps a word's length, so equal lengths mean equal boundaries.
        if [len(row[1]) for row in rows] == [len(row[1]) for row in named]:
            words = [_word(row, name[1], name[2]) for row, name in zip(rows, named)]
            yield number, text, words


def todays_dev(data: Path) -> list[Tree]:
    sentences = _read(data / "ud/zh_gsdsimp-ud-dev.conllu")
    return [[_word(row, row[1]) for row in rows] for _, rows in sentences]


def to_conllu(name: str, text: str, tree: Tree) -> str:
    lines = [f"# sent_id = {name}", f"# text = {text}"]
    end = 0
    for i, word in enumerate(tree, 1):
        end = text.index(word.form, end) + len(word.form)
        spacing = "" if text[end : end + 1].isspace() else "|SpaceAfter=No"
        tags = f"{word.upos}\t{word.xpos}\t_"
        arc = f"{word.head + 1}\t{word.relation}\t_"
        lines.append(f"{i}\t{word.form}\t_\t{tags}\t{arc}\tNER={word.entity}{spacing}")
    return "\n".join(lines) + "\n\n"


def _word(row: list[str], form: str, entity: str = "O") -> Word:
    return Word(form, row[3], row[4], int(row[6]) - 1, row[7], entity)


def _read(path: Path) -> Iterator[tuple[str, Rows]]:
    """The text, where the file gives one, and the rows of each sentence."""
    for block in path.read_text("utf-8").strip().split("\n\n"):
        lines = block.split("\n")
        texts = (line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
        yield next(texts, ""), [line.split("\t") for line in lines if not line.startswith("#")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of public corpora")
    parser.add_argument("out", type=Path, help="the CoNLL-U file to write")
    arguments = parser.parse_args()
    arguments.out.write_text(convert(arguments.data), "utf-8")
    for name, score in agreement(arguments.data).items():
        print(f"{name}\t{score:.2f}")


if __name__ == "__main__":
    main()

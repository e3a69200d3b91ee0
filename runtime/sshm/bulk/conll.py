"""Analyses as corpus sentences, in which nothing that can be scored is a copy of gold."""

import re
import unicodedata
from dataclasses import replace
from urllib.parse import quote

from sshm.document import Sentence
from sshm.formats.columns.cells import BLANK, escape_keeping_spaces
from sshm.formats.misc import with_layers
from sshm.results import Analysis
from sshm.views.terminal import SPLIT_NOTE

_GIVEN_IN_2009 = ("lemma", "plemma", "feats", "pfeats")  # that task's input, which it never scores
# MISC items that are labels: our own `NAME=tag`, other tools' names and coreference, a bare tag.
_LABEL = re.compile(r"([^a-z=]+|(?i:ner|name|entity|bridge|splitante|status))=|[^=]*$")


def to_sentence(analysis: Analysis, original: Sentence | None = None) -> Sentence:
    """An analysis as a corpus sentence, with the comments, lemmas and extra rows of `original`.

    A layer that the model lacks is left blank, so that no gold label passes for a prediction.
    """
    found = analysis.to_sentence()
    original = original or found
    given = original.other_columns
    other = {name: given[name] for name in _GIVEN_IN_2009 if name in given}
    for name in {"misc", "pfeats"} & given.keys():
        keep = _without_labels if name == "misc" else _without_layers
        other[name] = tuple(map(keep, given[name]))
    # CoNLL-2009 has a second set of columns, for predictions.
    predicted = {"ppos": analysis.pos, "phead": analysis.heads, "pdeprel": analysis.deprels}
    other.update((name, tuple(map(str, cells))) for name, cells in predicted.items() if cells)
    if analysis.upos:
        other["pfeats"] = tuple(with_layers(other.get("pfeats"), found, "pos"))
    return replace(
        original,
        tags=found.tags,
        lemmas=found.lemmas or original.lemmas,
        entities=None,
        heads=found.heads,
        relations=found.relations,
        frames=found.frames,
        other_columns=other,
        other_rows=tuple(
            (before, (*row[:2], *[BLANK] * 7, _without_labels(row[-1])))
            for before, row in original.other_rows
        ),
    )


def for_conllu(sentence: Sentence, pos_is_universal: bool, keep_lemmas: bool = False) -> Sentence:
    """UD's scorer also marks lemmas and features, so those that were only given are left out."""
    tags = dict(sentence.tags)
    if pos_is_universal and "pos" in tags and "upos" not in tags:
        tags["upos"] = tags.pop("pos")
    other = {name: cells for name, cells in sentence.other_columns.items() if name == "misc"}
    lemmas = sentence.lemmas if keep_lemmas else None
    return replace(sentence, tags=tags, lemmas=lemmas, other_columns=other)


def with_text(sentence: Sentence, analysis: Analysis, identifier: str) -> Sentence:
    """Add what CoNLL-U records about the text, which it wants in Unicode's composed form."""
    words = sentence.words
    if analysis.offsets is not None:  # words that were given are kept exactly
        words = tuple(unicodedata.normalize("NFC", word) for word in words)
    spaces = analysis.spaces
    text = "".join(escape_keeping_spaces(word) + " " * gap for word, gap in zip(words, spaces))
    comments = [f"# sent_id = {identifier}", f"# text = {text}"]
    if analysis.split:
        comments.append(f"# split = {SPLIT_NOTE}")
    misc = [BLANK if space else "SpaceAfter=No" for space in spaces[:-1]]
    other = {**sentence.other_columns, "misc": (*misc, BLANK)}
    return replace(sentence, words=words, comments=tuple(comments), other_columns=other)


def in_identifier(name: str, separators: str = "") -> str:
    """Part of a `sent_id`. It is escaped as in a URL, so that names which differ still do."""
    is_composed = unicodedata.is_normalized("NFC", name)
    return "".join(
        each
        if each.isprintable()
        and each not in " /%#" + separators
        and (is_composed or each.isascii())
        else quote(each, safe="", errors="surrogatepass")
        for each in name
    )


def _without_labels(misc: str) -> str:
    return "|".join(item for item in misc.split("|") if not _LABEL.match(item)) or BLANK


def _without_layers(features: str) -> str:
    items = features.split("|")
    return "|".join(item for item in items if "=" not in item or not _LABEL.match(item)) or BLANK

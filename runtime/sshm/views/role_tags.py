"""Frames as AllenNLP's semantic role labeller gave them: BIO tags, and a description."""

import re
from collections.abc import Sequence

from sshm.decoding.tidying import for_propbank
from sshm.document import Frame, Json, Sentence
from sshm.labels import entity_spans
from sshm.languages import Language

_VERBS = ("VERB", "AUX")
_NUMBERED = re.compile(r"ARG\d")


def as_allennlp(pieces: Sequence[Sentence], language: Language) -> Json:
    """`words`, and an entry in `verbs` for each verb's frame. A long sentence comes in pieces."""
    words = [word for piece in pieces for word in piece.words]
    verbs = []
    done = 0
    for piece in pieces:
        for frame in piece.frames or ():
            if not piece.upos or piece.upos[frame.predicate - 1] in _VERBS:
                tags = ["O"] * len(words)
                tags[done : done + len(piece.words)] = _tags(frame, piece, language)
                verb = piece.words[frame.predicate - 1]
                verbs.append({"verb": verb, "description": _described(words, tags), "tags": tags})
        done += len(piece.words)
    return {"verbs": verbs, "words": words}


def _tags(frame: Frame, sentence: Sentence, language: Language) -> list[str]:
    tags = ["O"] * len(sentence.words)
    tags[frame.predicate - 1] = "B-V"
    seen = set()
    for argument in frame.arguments or ():
        role = re.sub(r"^([CR]-)?A(?=[\dAM](?:-|$))", r"\1ARG", argument.role)
        label = f"C-{role}" if role in seen and _NUMBERED.fullmatch(role) else role
        seen.add(role)
        first, last = for_propbank(argument, sentence, language)
        place = "B"
        for at in range(first - 1, last):  # a word has one tag, so what is taken stays
            if tags[at] == "O":
                tags[at], place = f"{place}-{label}", "I"
            else:
                place = "B"
    return tags


def _described(words: Sequence[str], tags: Sequence[str]) -> str:
    parts = list(words)
    for label, (first, last) in entity_spans(tags):
        parts[first - 1] = f"[{label}: {parts[first - 1]}"
        parts[last - 1] += "]"
    return " ".join(parts)

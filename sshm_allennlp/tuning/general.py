"""General text, which stands for what a model knew before tuning."""

import random
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import List, Optional, Tuple

import regex

from sshm.document import Sentence
from sshm.errors import InputError
from sshm.io import read_lines
from sshm.io.files import PathLike
from sshm.languages import Language
from sshm.layers import ENTITIES, TAGS
from sshm_allennlp.backend import Analyser
from sshm_allennlp.data.distil import Teacher

_SHIPPED = Path(__file__).with_name("replay")  # model-written text, a file for each language
_MOST_SENTENCES, _MOST_WATCHED = 3000, 300
_REPEATS = 3


def general_text(
    analyser: Analyser, corpus: List[Sentence], replay: Optional[PathLike]
) -> Tuple[List[Sentence], List[Sentence]]:
    """With the model's answers: sentences to rehearse on, and others to measure drift on."""
    replay = replay or _shipped_text(analyser.language, corpus)
    if replay is None:
        return [], []
    lines = list(filter(str.strip, read_lines(replay)))
    if not lines:
        raise InputError(f"{replay}: there is no text in it")
    random.Random(0).shuffle(lines)
    labelled = islice(Teacher(analyser).label(lines[:_MOST_SENTENCES]), _MOST_SENTENCES)
    tasks = [layer.name for layer in analyser.layers if layer.kind in (TAGS, ENTITIES)]
    sentences = [
        replace(each, tags={analyser.model.data_name(task): each.tags[task] for task in tasks})
        for each in labelled
    ]
    watched = min(_MOST_WATCHED, len(sentences) // 5)
    return sentences[watched:], sentences[:watched]


def with_names_repeated(sentences: List[Sentence]) -> List[Sentence]:
    """Names are rare, and a new type takes over the old ones unless they come up often."""
    named = [
        each
        for each in sentences
        if any(tag.startswith("B-") for tags in each.tags.values() for tag in tags)
    ]
    return sentences + named * _REPEATS


def _shipped_text(language: Language, corpus: List[Sentence]) -> Optional[Path]:
    """A model that names no language counts as Chinese, so the corpus has to bear that out."""
    file = _SHIPPED / f"{language.code}.txt"
    if not file.is_file():
        return None
    text = "".join(word for sentence in corpus for word in sentence.words)
    own, letters = (len(regex.findall(rf"\p{{{kind}}}", text)) for kind in (language.script, "L"))
    return file if own > letters / 4 else None

"""The new corpus as the model's layers see it, and the old model's labels for the rest."""

import logging
import random
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Collection, Dict, List, Optional, Set

import regex
from allennlp.models.archival import Archive

from sshm.document import Sentence
from sshm.errors import InputError
from sshm.formats import detect_format, read_corpus
from sshm.formats.misc import with_misc_layers
from sshm.io import CorpusError, read_lines, reusable
from sshm.io.files import PathLike
from sshm.labels import UNCHECKED_WORDS, UNIVERSAL_TAGS
from sshm.layers import ENTITIES, FRAME_TAGS, FRAMES, PREDICATES, SENSES, TAGS, TREE
from sshm_allennlp.backend import Analyser
from sshm_allennlp.data.distil import Teacher

logger = logging.getLogger(__name__)

_CHINESE = Path(__file__).with_name("replay.txt")  # model-written
_TREES, _FRAMES = "trees", "frames"  # with the names of tag layers, what a sentence may have


class Layers:
    """What an archive's model learns from, and how a corpus supplies it."""

    def __init__(self, archive: Archive) -> None:
        self._analyser = Analyser(archive.model.eval(), archive.validation_dataset_reader)
        self._teacher = Teacher(self._analyser)
        settings = reader_settings(archive)
        self._columns = {
            k: v for k, v in (settings.get("tag_columns") or {}).items() if k != "upos"
        }
        self._head_rules = settings.get("head_rules", "zhang_clark")
        model = self._analyser.model
        layers = self._analyser.layers
        tags = [layer for layer in layers if layer.kind in (TAGS, ENTITIES)]
        self._tag_names = {layer.name: model.data_name(layer.name) for layer in tags}
        self._frame_tags = [layer.name for layer in layers if layer.kind == FRAME_TAGS]
        kinds = {layer.kind for layer in layers}
        self.names = set(self._tag_names.values())
        self.names |= {_TREES} if TREE in kinds else set()
        self.names |= {_FRAMES} if kinds & {PREDICATES, FRAMES, SENSES} else set()
        pos = next((each.labels for each in tags if self._tag_names[each.name] == "pos"), ())
        self._pos_is_upos = "upos" not in self.names and set(pos) <= UNIVERSAL_TAGS

    def read(self, path: PathLike) -> List[Sentence]:
        with reusable(path) as file:
            sentences = [self._with_own_tags(each) for each in self._read(file)]
        if not sentences:
            raise InputError(f"{path}: there are no sentences in it")
        found = layers_in(sentences)
        if not found & self.names and self._analyser.model.characters is None:
            raise InputError(f"{path}: it has none of the model's layers, {sorted(self.names)}")
        for name in sorted(found - self.names):
            logger.warning("%s: the model has no layer for its %s, which go unused", path, name)
        return [_only(sentence, self.names) for sentence in sentences]

    def taggers(self, names: Collection[str]) -> List[str]:
        """The tasks that give these layers a label for each word, with its probabilities."""
        heads = self._analyser.model.heads
        return [
            each.name
            for each in self._analyser.layers
            if self._tag_names.get(each.name, _FRAMES if each.kind == PREDICATES else None) in names
            and "label_probs" in getattr(heads[each.name], "offers", ())
        ]

    def idle_heads(self, absent: Collection[str]) -> List[str]:
        """The heads to leave as they are. Roles are not among them: they follow the new trees."""
        parsers = [each.name for each in self._analyser.layers if each.kind == TREE]
        return self.taggers(absent) + (parsers if _TREES in absent else [])

    def completed(self, sentences: List[Sentence]) -> List[Sentence]:
        """With the model's own labels in the layers that none of them has."""
        absent = self._to_label(sentences)
        if not absent:
            return sentences
        taught = (_only(self._renamed(each), absent) for each in self._teacher.complete(sentences))
        return [
            replace(
                own,
                tags={**own.tags, **added.tags},
                heads=own.heads or added.heads,
                relations=own.relations or added.relations,
                frames=added.frames if own.frames is None else own.frames,
            )
            for own, added in zip(sentences, taught)
        ]

    def reminders(
        self, sentences: List[Sentence], text: Optional[PathLike], count: int
    ) -> List[Sentence]:
        """Other text, with the model's labels in just the layers that `sentences` lack."""
        absent = self._to_label(sentences)
        if self.names <= layers_in(sentences) or (text is None and not _is_chinese(sentences)):
            return []
        lines = list(read_lines(text or _CHINESE))
        random.Random(0).shuffle(lines)
        return [
            replace(_only(self._renamed(sentence), absent), comments=(UNCHECKED_WORDS,))
            for sentence in islice(self._teacher.label(lines[:count]), count)
        ]

    def _to_label(self, sentences: List[Sentence]) -> Set[str]:
        """The absent layers, but for tags, which `Rehearsing` holds better than labels would."""
        absent = self.names - layers_in(sentences)
        return absent - {self._tag_names.get(task) for task in self.taggers(absent)}

    def _read(self, path: PathLike) -> List[Sentence]:
        if self._columns and detect_format(path) != "ctb":
            try:
                return list(read_corpus(path, tag_columns=self._columns))
            except CorpusError as error:  # perhaps it only lacks the model's extra columns
                sentences = list(read_corpus(path))
                logger.warning("%s; so %s stay as they are", error, sorted(self._columns))
                return sentences
        return list(read_corpus(path, head_rules=self._head_rules))

    def _with_own_tags(self, sentence: Sentence) -> Sentence:
        """Each tag set in its own layer. A reader puts UPOS in `pos` where XPOS is blank."""
        sentence = with_misc_layers(sentence, self._tag_names.values(), self._frame_tags)
        tags = dict(sentence.word_tags)
        if sentence.upos and self._pos_is_upos:
            tags["pos"] = sentence.upos
        elif "xpos" in sentence.other_columns:
            tags.pop("pos", None)
        if "upos" not in self.names:  # nearly every treebank has it, so it is worth no warning
            tags.pop("upos", None)
        return replace(sentence, tags=tags, entities=None)

    def _renamed(self, sentence: Sentence) -> Sentence:
        tags = {self._tag_names.get(name, name): layer for name, layer in sentence.tags.items()}
        return replace(sentence, tags=tags)


def reader_settings(archive: Archive) -> Dict:
    """The config of the reader that prediction uses."""
    config = archive.config.as_dict(quiet=True)
    settings = config.get("validation_dataset_reader") or config["dataset_reader"]
    return settings.get("base_reader", settings)


def layers_in(sentences: List[Sentence]) -> Set[str]:
    names = {name for sentence in sentences for name in sentence.tags}
    names |= {_TREES for sentence in sentences if sentence.heads is not None}
    return names | {_FRAMES for sentence in sentences if sentence.frames is not None}


def _only(sentence: Sentence, names: Collection[str]) -> Sentence:
    return replace(
        sentence,
        tags={name: layer for name, layer in sentence.tags.items() if name in names},
        heads=sentence.heads if _TREES in names else None,
        relations=sentence.relations if _TREES in names else None,
        frames=sentence.frames if _FRAMES in names else None,
    )


def _is_chinese(sentences: List[Sentence]) -> bool:
    text = "".join(word for sentence in sentences for word in sentence.words)
    return len(regex.findall(r"\p{Han}", text)) > len(regex.findall(r"\p{L}", text)) / 2

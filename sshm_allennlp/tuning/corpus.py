"""The new corpus as the model's layers see it."""

import logging
from dataclasses import replace
from typing import Collection, Dict, List, Set

from allennlp.models.archival import Archive

from sshm.document import Sentence
from sshm.errors import InputError
from sshm.formats import detect_format, read_corpus
from sshm.formats.misc import with_misc_layers
from sshm.io import CorpusError, reusable
from sshm.io.files import PathLike
from sshm.labels import UNCHECKED, UNIVERSAL_TAGS
from sshm.layers import ENTITIES, FRAME_TAGS, FRAMES, LEMMAS, PREDICATES, SENSES, TAGS, TREE
from sshm_allennlp.archives import prediction_reader
from sshm_allennlp.backend import Analyser
from sshm_allennlp.tuning.labels import LabelUse

logger = logging.getLogger(__name__)

_TREES, _FRAMES = "trees", "frames"  # with the names of tag layers, what a sentence may have


class Layers:
    """What an archive's model learns from, and how a corpus supplies it."""

    def __init__(self, archive: Archive) -> None:
        self.analyser = Analyser(archive.model.eval(), archive.validation_dataset_reader)
        settings = reader_settings(archive)
        self._columns = {
            k: v for k, v in (settings.get("tag_columns") or {}).items() if k != "upos"
        }
        self._head_rules = settings.get("head_rules", "zhang_clark")
        model = self.analyser.model
        layers = self.analyser.layers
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
        found = _layers_in(sentences) - {UNCHECKED}
        if not found & self.names and self.analyser.model.characters is None:
            raise InputError(f"{path}: it has none of the model's layers, {sorted(self.names)}")
        for name in sorted(found - self.names):
            logger.warning("%s: the model has no layer for its %s, which go unused", path, name)
        return [_only(sentence, {*self.names, UNCHECKED}) for sentence in sentences]

    def label_use(self, sentences: List[Sentence]) -> Dict[str, LabelUse]:
        """By task, for those whose labels are a small set that people choose from."""
        model = self.analyser.model
        return {
            layer.name: LabelUse(layer, model.data_name(layer.name), sentences)
            for layer in self.analyser.layers
            if layer.labels and layer.kind not in (LEMMAS, SENSES)
        }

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


def reader_settings(archive: Archive) -> Dict:
    """The config of the reader that prediction uses."""
    settings = prediction_reader(archive.config.as_dict(quiet=True))
    return settings.get("base_reader", settings)


def _layers_in(sentences: List[Sentence]) -> Set[str]:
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

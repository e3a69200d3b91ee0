"""The labels that a corpus adds to a model, and which of them look like slips."""

import re
import unicodedata
from collections import Counter
from typing import Any, Collection, Dict, Iterable, List, Optional, Sequence

from nltk import edit_distance

from sshm.document import Sentence
from sshm.errors import InputError
from sshm.labels import NO_LABEL, UNIVERSAL_TAGS
from sshm.layers import Layer
from sshm.layers.targets import LabelledPairs, Labels

_BIO = re.compile(r"[BI]-(?=.)")
_LOOK_ALIKES = str.maketrans("lio_", "110-")
_RARE = 3  # a label that is used so often, and more often than its neighbour, is meant
_SHORTEST_MISSPELT = 4  # shorter labels differ by one letter on purpose: A3 and A4, NN and NR
# Each is a letter away from another, and is no slip.
_STANDARD = {"csubj", "nsubj", "ccomp", "xcomp", "iobj", "dobj", "amod", "nmod", *UNIVERSAL_TAGS}
_STANDARD |= {f"AM-{name}" for name in ("ADJ", "ADV", "DIR", "DIS", "PRD", "PRP", "PRR")}


class LabelUse:
    """How often a corpus uses each label of one layer, and where it first does."""

    def __init__(self, layer: Layer, data_name: str, sentences: Sequence[Sentence]) -> None:
        self._task, self._known = layer.name, set(layer.labels)
        self._counts: Counter[str] = Counter()
        self._places: Dict[str, str] = {}
        self._layer = type(layer)(data_name)
        for sentence in sentences:
            for label in _labels(self._layer, sentence).values():
                self._counts[label] += 1
                self._places.setdefault(label, sentence.place)
        self.added = {label: n for label, n in self._counts.items() if label not in self._known}
        self.total = sum(self._counts.values())
        self.is_bio = "O" in self._known and all(map(_BIO.match, self._known - {"O"}))

    def replaced(self, sentences: Iterable[Sentence], answers: Iterable[Sentence]) -> List[str]:
        """The old labels in whose place the corpus mostly has new ones. Never a type of name."""
        met: Counter[str] = Counter()
        overruled: Counter[str] = Counter()
        for sentence, answer in zip(sentences, answers) if self.added and not self.is_bio else ():
            gold = _labels(self._layer, sentence)
            for at, label in _labels(self._layer, answer).items():
                met[label] += at in gold
                overruled[label] += gold.get(at) in self.added
        return sorted(label for label, n in overruled.items() if n > 1 and 2 * n > met[label])

    def check(self, allowed: Collection[str], has_own_conventions: bool) -> None:
        """Under conventions of its own, a corpus need only agree with itself."""
        for label in self.added:
            if label not in allowed and (doubt := self._doubt(label, has_own_conventions)):
                raise InputError(
                    f"{self._places[label]}: in the sentence that starts here, the new {self._task}"
                    f" label {label!r} looks like a slip: {doubt}"
                )

    def _doubt(self, label: str, has_own_conventions: bool) -> Optional[str]:
        if self.is_bio and not _BIO.match(label):
            kind = re.sub(r"(?i)^[bi][-_]", "", label)
            advice = f"B-{kind} on a name's first word, I-{kind} on its others, and O elsewhere"
            return "write O" if _plain(label) == "0" else f"write {advice}"
        if self.is_bio and f"B-{label[2:]}" not in {*self._known, *self._counts}:
            return f"no name starts with B-{label[2:]}"
        count = self._counts[label]
        others = {other for other, n in self._counts.items() if n > count}
        others |= self._known & self._counts.keys() if has_own_conventions else self._known
        for other in sorted(others):
            is_rare = count < _RARE and not has_own_conventions and label not in _STANDARD
            if _plain(label) == _plain(other) or (is_rare and self._is_near(label, other)):
                return f"is it {other!r}? If you mean it, give --new-label {label}"
        return None

    def _is_near(self, label: str, other: str) -> bool:
        if self.is_bio:
            if label[:2] != other[:2]:
                return False
            label, other = label[2:], other[2:]
        if re.sub(r"\d", "", label) == re.sub(r"\d", "", other) or not label.isascii():
            return False
        is_long = max(len(label), len(other)) >= _SHORTEST_MISSPELT
        if sorted(label) == sorted(other) and len(label) > 2:
            return True
        return is_long and edit_distance(label, other, transpositions=True) == 1


def _labels(layer: Layer, sentence: Sentence) -> Dict[Any, str]:
    """By word, or for a role by predicate and word."""
    match layer.targets(sentence).get("labels"):
        case Labels(values):
            return {at: label for at, label in enumerate(values or ()) if label}
        case LabelledPairs(pairs):
            return {pair[:2]: pair[2] for pair in pairs or () if pair[2] != NO_LABEL}
    return {}


def _plain(label: str) -> str:
    """The same for labels that differ in case, width, or letters that look like digits."""
    label = unicodedata.normalize("NFKC", label).strip().casefold()
    return re.sub(r"^arg(?=[\dm])", "a", label).translate(_LOOK_ALIKES)

"""The measures of the official scorers, `eval09.pl` and `eval.pl`, and a few that they lack.

The arithmetic follows the scripts' order of operations, which can decide the last digit.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Dict, FrozenSet, Iterable, Optional, Sequence, Tuple

from sshm.errors import InputError
from sshm.io.errors import CorpusError
from sshm.labels import sense_of
from sshm.sentence import Argument, Sentence
from sshm.text.punctuation import is_punctuation

# Score every word; leave out those that `is_punctuation`; leave out those tagged PU or PUNCT.
PUNCTUATION_RULES = ("include", "exclude", "exclude-by-tag")

Propositions = Dict[int, Tuple[str, FrozenSet[Argument]]]  # predicate -> its sense and arguments


@dataclass
class LabelCounts:
    gold: int = 0
    system: int = 0
    correct: int = 0

    def measures(self) -> Dict[str, float]:
        return _precision_recall(self.correct, self.system, self.gold)


@dataclass
class _RoleTally:
    counts: "Counter[str]" = field(default_factory=Counter)
    labels: Dict[str, LabelCounts] = field(default_factory=lambda: defaultdict(LabelCounts))


class Scores:
    """Running totals over pairs of sentences. A layer that gold lacks is not scored."""

    def __init__(self, punctuation: str = "include") -> None:
        if punctuation not in PUNCTUATION_RULES:
            raise InputError(f"punctuation is {punctuation!r}; use {', '.join(PUNCTUATION_RULES)}")
        self.punctuation = punctuation
        self.sentences = 0
        self._counts: Counter[str] = Counter()
        self._tags: Dict[str, LabelCounts] = defaultdict(LabelCounts)
        self._relations: Dict[str, LabelCounts] = defaultdict(LabelCounts)
        self._annotated = _RoleTally()
        # Used only when gold has no roles anywhere: the script then scores "no predicates".
        self._unannotated = _RoleTally()

    @property
    def has_tags(self) -> bool:
        return bool(self._tags)

    @property
    def has_trees(self) -> bool:
        return self._counts["trees"] > 0

    @property
    def has_roles(self) -> bool:
        return self._annotated.counts["gold_predicates"] > 0

    def add(self, gold: Sentence, system: Sentence) -> None:
        self.sentences += 1
        if len(gold.words) != len(system.words):
            raise error_at(
                system,
                f"sentence {self.sentences} has {len(system.words)} words, "
                f"but {len(gold.words)} in {gold.place or 'gold'}",
            )
        self._add_tags(gold, system)
        same_tree = self._add_tree(gold, system)
        tally = self._unannotated if gold.frames is None else self._annotated
        same_roles = _add_roles(tally, _propositions(gold), _propositions(system))
        tally.counts["exact_overall"] += same_tree and same_roles

    def figures(self) -> Dict[str, float]:
        """Every measure, as an unrounded percentage: the 27 of `eval09.pl`, then our own."""
        syntax, roles = self._counts, self._roles.counts
        words = syntax["words"]
        las, uas, label_accuracy = (
            100 - syntax[errors] * 100 / words if words else 0.0
            for errors in ("wrong_either", "wrong_head", "wrong_label")
        )
        gold = roles["gold_predicates"] + roles["gold_arguments"]
        system = roles["system_predicates"] + roles["system_arguments"]
        predicates = roles["system_predicates"], roles["gold_predicates"]
        # For each kind: the semantic dependencies right, the attachment score, the words right.
        kinds = {
            "labeled": (roles["senses"] + roles["arguments"], las, words - syntax["wrong_either"]),
            "unlabeled": (roles["predicates"] + roles["heads"], uas, words - syntax["wrong_head"]),
        }

        groups = {kind: _precision_recall(kinds[kind][0], system, gold) for kind in kinds}
        groups["proposition"] = _precision_recall(roles["propositions"], *predicates)
        for kind, (right, attachment, words_right) in kinds.items():
            precision, recall = groups[kind]["precision"], groups[kind]["recall"]
            groups[f"{kind}_macro"] = _with_f1(
                0.5 * precision + 0.5 * attachment, 0.5 * recall + 0.5 * attachment
            )
            groups[f"{kind}_micro"] = _precision_recall(
                right + words_right, system + words, gold + words
            )
        groups["sense_free"] = _precision_recall(
            roles["predicates"] + roles["arguments"], system, gold
        )
        groups["predicate"] = _precision_recall(roles["predicates"], *predicates)
        groups["argument"] = _precision_recall(
            roles["arguments"], roles["system_arguments"], roles["gold_arguments"]
        )
        tags = self._tags.values()
        return {
            "labeled_attachment_score": las,
            "unlabeled_attachment_score": uas,
            "label_accuracy_score": label_accuracy,
            "exact_syntactic_match": _percent(syntax["exact"], syntax["trees"]),
            "exact_semantic_match": _percent(roles["exact"], roles["sentences"]),
            "exact_overall_match": _percent(roles["exact_overall"], roles["sentences"]),
            **{
                f"{group}_{name}": groups[group][name] for group in groups for name in groups[group]
            },
            "sense_accuracy": _percent(roles["senses"], roles["predicates"]),
            "paper_macro": (las + groups["sense_free"]["f1"]) / 2,
            "pos_accuracy": _percent(sum(t.correct for t in tags), sum(t.gold for t in tags)),
        }

    def by_label(self) -> Dict[str, Dict[str, LabelCounts]]:
        """Counts for each tag, relation (right only with the right head) and role."""
        layers = {"tags": self._tags, "relations": self._relations, "roles": self._roles.labels}
        return {
            layer: dict(sorted(labels.items(), key=lambda item: (-item[1].gold, item[0])))
            for layer, labels in layers.items()
            if labels
        }

    @property
    def _roles(self) -> _RoleTally:
        return self._annotated if self._annotated.counts["sentences"] else self._unannotated

    def _add_tags(self, gold: Sentence, system: Sentence) -> None:
        if "pos" in gold.tags:
            for wanted, found in zip(gold.tags["pos"], _or_blanks(system.tags.get("pos"), system)):
                _count_label(self._tags, wanted, found, wanted == found)

    def _add_tree(self, gold: Sentence, system: Sentence) -> bool:
        if gold.heads is None:
            return True
        counts = self._counts
        errors_before = counts["wrong_either"]
        wanted, found = _or_blanks(gold.relations, gold), _or_blanks(system.relations, system)
        for index, head in enumerate(gold.heads):
            if self._is_left_out(gold, index):
                continue
            wrong_head = system.heads is None or system.heads[index] != head
            wrong_label = wanted[index] != found[index]
            counts["words"] += 1
            counts["wrong_head"] += wrong_head
            counts["wrong_label"] += wrong_label
            counts["wrong_either"] += wrong_head or wrong_label
            right = not (wrong_head or wrong_label)
            _count_label(self._relations, wanted[index], found[index], right)
        exact = counts["wrong_either"] == errors_before
        counts.update(trees=1, exact=int(exact))
        return exact

    def _is_left_out(self, gold: Sentence, index: int) -> bool:
        if self.punctuation == "exclude-by-tag":
            layers = gold.tags.get("pos"), gold.other_columns.get("upos")
            return any(tags[index] in ("PU", "PUNCT") for tags in layers if tags)
        return self.punctuation == "exclude" and is_punctuation(gold.words[index])


def score(
    gold: Iterable[Sentence], system: Iterable[Sentence], *, punctuation: str = "include"
) -> Scores:
    """Score two corpora that hold the same sentences in the same order."""
    scores = Scores(punctuation)
    for wanted, found in pair_sentences(gold, system):
        scores.add(wanted, found)
    return scores


def pair_sentences(
    gold: Iterable[Sentence], system: Iterable[Sentence]
) -> Iterable[Tuple[Sentence, Sentence]]:
    for number, (wanted, found) in enumerate(zip_longest(gold, system), 1):
        if wanted is None:
            raise error_at(found, f"gold ends before sentence {number}")
        if found is None:
            raise error_at(wanted, f"the system's output ends before sentence {number}")
        yield wanted, found


def error_at(sentence: Sentence, cause: str) -> InputError:
    path, _, line = sentence.place.rpartition(":")
    return CorpusError(path, int(line), cause) if line.isdigit() else InputError(cause)


def _add_roles(tally: _RoleTally, gold: Propositions, system: Propositions) -> bool:
    counts = tally.counts
    counts.update(gold_predicates=len(gold), system_predicates=len(system))
    for _, arguments in gold.values():
        counts["gold_arguments"] += len(arguments)
        for _, role in arguments:
            tally.labels[role].gold += 1
    for _, arguments in system.values():
        counts["system_arguments"] += len(arguments)
        for _, role in arguments:
            tally.labels[role].system += 1

    for predicate in gold.keys() & system.keys():
        (gold_sense, wanted), (system_sense, found) = gold[predicate], system[predicate]
        for _, role in wanted & found:
            tally.labels[role].correct += 1
        same_heads = Counter(head for head, _ in wanted) & Counter(head for head, _ in found)
        counts["predicates"] += 1
        counts["senses"] += gold_sense == system_sense
        counts["arguments"] += len(wanted & found)
        counts["heads"] += sum(same_heads.values())
        counts["propositions"] += gold[predicate] == system[predicate]
    counts.update(sentences=1, exact=int(gold == system))
    return gold == system


def _propositions(sentence: Sentence) -> Propositions:
    return {
        frame.predicate: (sense_of(frame.sense or "01"), frozenset(frame.arguments or ()))
        for frame in sentence.frames or ()
        if frame.sense is not None or frame.arguments is not None  # the script ignores FILLPRED
    }


def _or_blanks(layer: Optional[Sequence[str]], sentence: Sentence) -> Sequence[str]:
    return layer or ("_",) * len(sentence.words)


def _count_label(labels: Dict[str, LabelCounts], wanted: str, found: str, right: bool) -> None:
    labels[wanted].gold += 1
    labels[found].system += 1
    labels[wanted].correct += right


def _percent(part: int, whole: int) -> float:
    return part * 100 / whole if whole else 0.0


def _precision_recall(correct: int, system: int, gold: int) -> Dict[str, float]:
    return _with_f1(_percent(correct, system), _percent(correct, gold))


def _with_f1(precision: float, recall: float) -> Dict[str, float]:
    f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
    return {"precision": precision, "recall": recall, "f1": f1}

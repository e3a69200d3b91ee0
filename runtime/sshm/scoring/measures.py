"""The measures of the official scorers, `eval09.pl` and `eval.pl`, and a few that they lack."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from sshm.checked import settles
from sshm.document import Frame, Sentence
from sshm.errors import CorpusError, InputError, quote
from sshm.labels import NO_LABEL, is_same_roleset, sense_of
from sshm.scoring.figures import figures_from, precision_recall
from sshm.text.punctuation import is_punctuation

# Score every word; leave out those that `is_punctuation`; leave out those tagged PU or PUNCT.
PUNCTUATION_RULES = ("include", "exclude", "exclude-by-tag")
_TRY_RAW = "--raw scores the same text cut into other words and sentences"

Propositions = dict[int, tuple[str, frozenset[tuple[int, str]]]]  # each predicate's sense and roles


@dataclass
class LabelCounts:
    gold: int = 0
    system: int = 0
    correct: int = 0

    def measures(self) -> dict[str, float]:
        return precision_recall(self.correct, self.system, self.gold)


@dataclass
class _RoleTally:
    counts: "Counter[str]" = field(default_factory=Counter)
    labels: dict[str, LabelCounts] = field(default_factory=lambda: defaultdict(LabelCounts))


class Scores:
    """Running totals over pairs of sentences. A layer that gold lacks is not scored."""

    def __init__(self, punctuation: str = "include", allow_mismatch: bool = False) -> None:
        if punctuation not in PUNCTUATION_RULES:
            raise InputError(f"punctuation is {punctuation!r}; use {', '.join(PUNCTUATION_RULES)}")
        self.punctuation = punctuation
        self._allow_mismatch = allow_mismatch
        self.sentences = 0
        self._counts: Counter[str] = Counter()
        self._tags: dict[str, LabelCounts] = defaultdict(LabelCounts)
        self._relations: dict[str, LabelCounts] = defaultdict(LabelCounts)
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
                f"but {len(gold.words)} in {gold.place or 'gold'}; {_TRY_RAW}",
            )
        if not self._allow_mismatch and (difference := other_word(gold, system)):
            raise error_at(system, f"in sentence {self.sentences}, {difference}; {_TRY_RAW}")
        self._add_tags(gold, tagged_like(gold, system))
        same_tree = self._add_tree(gold, system)
        tally = self._unannotated if gold.frames is None else self._annotated
        same_roles = _add_roles(tally, _propositions(gold, gold), _propositions(system, gold))
        tally.counts["rolesets"] += _right_rolesets(gold, system)
        tally.counts["exact_overall"] += same_tree and same_roles

    def figures(self) -> dict[str, float]:
        """Every measure, as an unrounded percentage: the 27 of `eval09.pl`, then our own."""
        return figures_from(self.totals())

    def totals(self, with_roles: bool = True) -> dict[str, int]:
        """The counts that `figures_from` needs. Those of several `Scores` may be added up."""
        tags = self._tags.values()
        return {
            **self._counts,
            **(self._roles.counts if with_roles else {}),
            "tags": sum(tag.gold for tag in tags),
            "right_tags": sum(tag.correct for tag in tags),
        }

    def by_label(self) -> dict[str, dict[str, LabelCounts]]:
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
                if wanted is not None:
                    _count_label(self._tags, wanted, found or "_", wanted == found)

    def _add_tree(self, gold: Sentence, system: Sentence) -> bool:
        if gold.heads is None:
            return True
        counts = self._counts
        errors_before = counts["wrong_either"]
        wanted, found = _or_blanks(gold.relations, gold), _or_blanks(system.relations, system)
        for index, head in enumerate(gold.heads):
            if is_left_out(gold, index, self.punctuation):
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


def other_word(gold: Sentence, system: Sentence) -> str | None:
    return first_difference("word", gold.words, system.words, gold.place or "gold")


def first_difference(
    what: str, wanted: Sequence[str], found: Sequence[str], place: str
) -> str | None:
    for number, (ours, theirs) in enumerate(zip(found, wanted), 1):
        if ours != theirs:
            return f"{what} {number} is {quote(ours)}, but {quote(theirs)} in {place}"
    return None


def tagged_like(gold: Sentence, system: Sentence) -> Sentence:
    """Where gold's XPOS is blank its tags are UPOS, and so the system's UPOS is what counts."""
    if system.upos and "xpos" in gold.other_columns:
        return replace(system, tags={**system.tags, "pos": system.upos})
    return system


def is_left_out(gold: Sentence, index: int, punctuation: str) -> bool:
    """Whether a rule of `PUNCTUATION_RULES` keeps a word out of the attachment scores."""
    if punctuation == "exclude-by-tag":
        layers = gold.pos, gold.upos
        return any(tags[index] in ("PU", "PUNCT") for tags in layers if tags)
    return punctuation == "exclude" and is_punctuation(gold.words[index])


def score(
    gold: Iterable[Sentence],
    system: Iterable[Sentence],
    *,
    punctuation: str = "include",
    allow_mismatch: bool = False,
) -> Scores:
    """Score two corpora that hold the same sentences in the same order."""
    scores = Scores(punctuation, allow_mismatch)
    for wanted, found in pair_sentences(gold, system):
        scores.add(wanted, found)
    return scores


def pair_sentences(
    gold: Iterable[Sentence], system: Iterable[Sentence]
) -> Iterable[tuple[Sentence, Sentence]]:
    for number, (wanted, found) in enumerate(zip_longest(gold, system), 1):
        if wanted is None:
            raise error_at(found, f"gold ends before sentence {number}; {_TRY_RAW}")
        if found is None:
            raise error_at(wanted, f"the system's output ends before sentence {number}; {_TRY_RAW}")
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
    counts.update(sentences=1, exact_roles=int(gold == system))
    return gold == system


def _right_rolesets(gold: Sentence, system: Sentence) -> int:
    found = {frame.predicate: frame.sense or "" for frame in system.frames or ()}
    wanted = ((frame.sense, found.get(frame.predicate)) for frame in gold.frames or ())
    return sum(is_same_roleset(true, ours) for true, ours in wanted if true and ours)


def _propositions(sentence: Sentence, gold: Sentence) -> Propositions:
    """Those that gold can judge."""
    # The script ignores FILLPRED, so a bare predicate counts only where gold has no more.
    bare = {frame.predicate for frame in gold.frames or () if _is_bare(frame)}
    return {
        frame.predicate: (
            sense_of(frame.sense or "01"),
            frozenset(
                (head, role)
                for head, role in frame.roles
                if role != NO_LABEL and settles(gold, frame.predicate, head)
            ),
        )
        for frame in sentence.frames or ()
        if settles(gold, frame.predicate) and (not _is_bare(frame) or frame.predicate in bare)
    }


def _is_bare(frame: Frame) -> bool:
    return frame.sense is None and frame.arguments is None


def _or_blanks(layer: Sequence[str] | None, sentence: Sentence) -> Sequence[str]:
    return layer or ("_",) * len(sentence.words)


def _count_label(labels: dict[str, LabelCounts], wanted: str, found: str, right: bool) -> None:
    labels[wanted].gold += 1
    labels[found].system += 1
    labels[wanted].correct += right

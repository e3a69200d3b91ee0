"""Score one file against another, with the habits of the official script for gold's format."""

import logging
from collections.abc import Callable
from typing import NamedTuple

from sshm.document import Sentence
from sshm.errors import CorpusError
from sshm.formats.reading import detect_format, read_corpus
from sshm.io.files import PathLike, reusable
from sshm.scoring.measures import Scores, error_at, first_difference, other_word, pair_sentences
from sshm.scoring.raw import RawScores

logger = logging.getLogger(__name__)

_EVAL_PL_FORMATS = ("conllx", "malt", "ctb")  # the others follow eval09.pl
_SYNTAX = (
    "labeled_attachment_score",
    "unlabeled_attachment_score",
    "label_accuracy_score",
    "exact_syntactic_match",
)


class Report(NamedTuple):
    scores: Scores
    figures: dict[str, float]  # those that gold's format and layers give a meaning


def score_files(
    gold: PathLike,
    system: PathLike,
    *,
    punctuation: str | None = None,
    head_rules: str = "zhang_clark",
    allow_mismatch: bool = False,
    skip_bad_gold: bool = False,
    on_pair: Callable[[Sentence, Sentence], None] | None = None,
) -> Report:
    """Score `system` against `gold`, each in any format.

    Args:
        punctuation: one of `PUNCTUATION_RULES`. By default it is what the script does, and
            "opposite" is the script's `-p`.
        allow_mismatch: go on, with a warning, where words differ, and ignore coarse tags.
        skip_bad_gold: leave out the malformed gold sentences, which the system never saw either.
        on_pair: receives each gold sentence and the system's.
    """
    with reusable(gold) as gold:
        format = detect_format(gold)
        if punctuation in (None, "opposite"):
            excluded = (format in _EVAL_PL_FORMATS) != (punctuation == "opposite")
            punctuation = "exclude" if excluded else "include"
        scores = Scores(str(punctuation), allow_mismatch)
        strict = format in _EVAL_PL_FORMATS and not allow_mismatch
        warned = False
        for wanted, found in pair_sentences(
            read_corpus(gold, head_rules=head_rules, skip_bad=skip_bad_gold),
            read_corpus(system, head_rules=head_rules, allow_cycles=True),
        ):
            scores.add(wanted, found)
            if on_pair:
                on_pair(wanted, found)
            if strict and (difference := _other_coarse_tag(wanted, found)):
                raise error_at(found, f"{difference}; --allow-mismatch scores it all the same")
            if not warned and (difference := other_word(wanted, found)):
                logger.warning("%s: %s", found.place, difference)
                warned = True
    if not (scores.has_tags or scores.has_trees or scores.has_roles):
        raise CorpusError(str(gold), None, "gold has no tags, trees or roles to score against")
    return Report(scores, _meaningful_figures(scores, format))


def score_raw_files(
    gold: PathLike,
    system: PathLike,
    *,
    head_rules: str = "zhang_clark",
    skip_bad_gold: bool = False,
) -> RawScores:
    """Score by the CoNLL 2018 rules. The files hold the same text, each cut up in its own way."""
    wanted = list(read_corpus(gold, head_rules=head_rules, skip_bad=skip_bad_gold))
    if not wanted:
        raise CorpusError(str(gold), None, "gold has no sentences to score against")
    scores = RawScores(wanted, read_corpus(system, head_rules=head_rules, allow_cycles=True))
    for layer in ("upos", "xpos"):
        if all(getattr(word, layer) == "_" for word in scores.gold.words):
            logger.warning("gold has no %s, so that figure only counts blanks", layer.upper())
    if not any(sentence.heads for sentence in wanted):
        logger.warning("gold has no trees, so the attachment scores are 0")
    return scores


def _other_coarse_tag(gold: Sentence, system: Sentence) -> str | None:
    wanted, found = (each.other_columns.get("cpos", ()) for each in (gold, system))
    return first_difference("the tag (column 4) of word", wanted, found, gold.place)


def _meaningful_figures(scores: Scores, format: str) -> dict[str, float]:
    figures = scores.figures()
    if not scores.has_trees:
        logger.warning("gold has no trees, so the attachment scores are 0")
    if not scores.has_tags:
        del figures["pos_accuracy"]
    if format == "conll09" or scores.has_roles:
        return figures
    return {name: figures[name] for name in (*_SYNTAX, "pos_accuracy") if name in figures}

"""What `sshm score` and `sshm compare` share: their options, and the titles of their figures."""

import argparse
from typing import Any

from sshm.cli._options import add_encoding
from sshm.errors import InputError
from sshm.formats.ctb.heads import HEAD_RULES
from sshm.io.files import PathLike, with_encoding
from sshm.scoring.measures import PUNCTUATION_RULES

SINGLE_FIGURES = {
    "pos_accuracy": "POS accuracy *",
    "labeled_attachment_score": "Labeled attachment (LAS)",
    "unlabeled_attachment_score": "Unlabeled attachment (UAS)",
    "label_accuracy_score": "Label accuracy",
    "exact_syntactic_match": "Exact syntactic match",
    "exact_semantic_match": "Exact semantic match",
    "exact_overall_match": "Exact overall match",
    "sense_accuracy": "Sense accuracy *",
    "roleset_accuracy": "Whole rolesets *",
    "paper_macro": "Mean of LAS and sense-free F1 *",
}
FIGURE_GROUPS = {
    "labeled": "Semantic, labeled",
    "unlabeled": "Semantic, unlabeled",
    "proposition": "Whole propositions",
    "labeled_macro": "Macro, labeled",
    "unlabeled_macro": "Macro, unlabeled",
    "labeled_micro": "Micro, labeled",
    "unlabeled_micro": "Micro, unlabeled",
    "sense_free": "Sense-free (the paper's SRL) *",
    "predicate": "Predicates alone *",
    "argument": "Arguments alone *",
}
RAW_FIGURES = {
    "tokens": "Tokens",
    "sentences": "Sentences",
    "words": "Words",
    "upos": "UPOS",
    "xpos": "XPOS",
    "uas": "UAS",
    "las": "LAS",
    "predicates": "Predicates *",
    "arguments": "Arguments *",
}
FOOTNOTE = "* not a figure of the official scripts"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--raw",
        action="store_true",
        help="words and sentences may differ from gold's: score by the CoNLL 2018 rules",
    )
    punctuation = parser.add_mutually_exclusive_group()
    punctuation.add_argument(
        "--punctuation",
        choices=PUNCTUATION_RULES,
        help="exclude goes by Unicode category, as the scripts do; exclude-by-tag by PU or PUNCT",
    )
    punctuation.add_argument(
        "-p",
        dest="punctuation",
        action="store_const",
        const="opposite",
        help="reverse the default for punctuation, like the scripts' own -p",
    )
    parser.add_argument(
        "--allow-mismatch",
        action="store_true",
        help="score words by their places even if their spelling or column-4 tags differ",
    )
    parser.add_argument(
        "--head-rules", choices=HEAD_RULES, default="zhang_clark", help="for bracketed trees"
    )
    parser.add_argument(
        "--skip-bad", action="store_true", help="leave out malformed gold that SYSTEM lacks too"
    )
    add_encoding(parser, "every file")


def files(args: argparse.Namespace, *systems: str) -> list[PathLike]:
    """Gold and the systems' files, each to be read in the encoding that was named."""
    return [with_encoding(name, args.encoding) for name in (args.gold, *systems)]


def options(args: argparse.Namespace) -> dict[str, Any]:
    """The arguments of `score_files`, or with --raw those of `score_raw_files`."""
    reading = {"head_rules": args.head_rules, "skip_bad_gold": args.skip_bad}
    if not args.raw:
        return {**reading, "punctuation": args.punctuation, "allow_mismatch": args.allow_mismatch}
    if args.punctuation not in (None, "include"):
        raise InputError("--raw follows the CoNLL 2018 rules, which always score punctuation")
    if args.allow_mismatch:
        raise InputError("--raw needs the same text in both files, so it takes no --allow-mismatch")
    return reading

"""Read any corpus as a stream of sentences."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

from sshm.document import Sentence, Tags
from sshm.errors import CorpusError
from sshm.formats import conll09, conllu, conllx, json_lines, propositions
from sshm.formats.columns.blocks import Block, read_blocks
from sshm.formats.columns.cells import BLANK
from sshm.formats.columns.table import Table, word_in_cycle
from sshm.formats.ctb import brackets, trees
from sshm.formats.ctb.heads import HEAD_RULES
from sshm.formats.detect import FORMATS, format_of
from sshm.formats.locate import files_in, parse_location
from sshm.io.files import PathLike, Source, open_source, with_encoding

logger = logging.getLogger(__name__)

_MAX_WARNINGS = 10
# Tag columns beyond these were added by the user, and are no part of the format.
_OWN_COLUMNS = {"conll09": conll09.PRED, "conllu": 10, "conllx": 10, "malt": 4}


def read_corpus(
    path: PathLike,
    *,
    format: str | None = None,
    tag_columns: Mapping[str, int] | None = None,
    head_rules: str = "zhang_clark",
    split: str | None = None,
    treebank: PathLike | None = None,
    skip_bad: bool = False,
    allow_cycles: bool = False,
    on_skip: Callable[[CorpusError], None] | None = None,
    encoding: str | None = None,
) -> Iterator[Sentence]:
    """Yield the sentences of a file, a folder or a URL. Anything wrong raises `CorpusError`.

    Args:
        path: `FOLDER#test` names a split, and `roles.conllup#treebank.conllu` a treebank. Either
            overrides the argument below.
        format: one of `FORMATS`; by default it is detected for each file.
        tag_columns: further layers for `Sentence.tags`, such as `{"ner": 10}`, counted from 1.
        head_rules: "zhang_clark" or "penn2malt", for bracketed trees.
        split: "train", "dev", "test" or "all". Only a Chinese Treebank folder heeds it.
        treebank: the CoNLL-U file that a stand-off `.conllup` file annotates.
        skip_bad: leave out malformed sentences and log their number, rather than stop.
        allow_cycles: accept heads that form no tree, as some parsers' output does.
        on_skip: receives the error of each sentence that `skip_bad` leaves out, instead of the log.
        encoding: of every file; by default it is detected for each.
    """
    location = parse_location(with_encoding(path, encoding))
    _check_options(str(location.path), format, tag_columns or {}, head_rules)
    reader = _Reader(
        tag_columns or {},
        head_rules,
        location.treebank or treebank,
        skip_bad,
        allow_cycles,
        on_skip,
    )
    with open_source(location.path) as source:
        files, is_ctb = files_in(source, location.split or split)
        if location.split not in (None, "all") and not is_ctb:
            raise source.error(None, f"#{location.split} needs a folder of chtb_NNNN files")
        for file in files:
            found = "ctb" if is_ctb else format or format_of(file, reader.tag_columns.values())
            if location.treebank and found != "conllup":
                raise file.error(None, "only a .conllup file can be joined to a treebank with #")
            if found:
                yield from reader.read(file, found)
        reader.log_totals(source)


def detect_format(path: PathLike, encoding: str | None = None) -> str:
    """The format of a file, or of a folder's first file. Raises `CorpusError` if it has none."""
    with open_source(parse_location(with_encoding(path, encoding)).path) as source:
        files, is_ctb = files_in(source, None)
        found = "ctb" if is_ctb else next(filter(None, map(format_of, files)), None)
        if found is None:
            raise source.error(None, "the file is empty")
        return found


def _check_options(
    path: str, format: str | None, tag_columns: Mapping[str, int], head_rules: str
) -> None:
    if format not in (None, *FORMATS):
        raise CorpusError(path, None, f"format is {format!r}; use one of {', '.join(FORMATS)}")
    if head_rules not in HEAD_RULES:
        raise CorpusError(
            path, None, f"head_rules is {head_rules!r}; use {' or '.join(HEAD_RULES)}"
        )
    for name, number in tag_columns.items():
        if not isinstance(number, int) or number < 1:
            raise CorpusError(path, None, f"tag_columns.{name} is {number!r}; columns count from 1")


def _with_unknowns(name: str, tags: Tags) -> Tags:
    """A blank may be a user's label for "none", but not among parts of speech or BIO tags."""
    if name in ("pos", "upos") or any(tag == "O" or tag.startswith("B-") for tag in tags):
        return [None if tag == BLANK else tag for tag in tags]
    return tags


@dataclass
class _Reader:
    """The options and the running totals of one call to `read_corpus`."""

    tag_columns: Mapping[str, int]
    head_rules: str
    treebank: PathLike | None
    skip_bad: bool
    allow_cycles: bool
    on_skip: Callable[[CorpusError], None] | None
    totals: "Counter[str]" = field(default_factory=Counter)

    def read(self, source: Source, format: str) -> Iterator[Sentence]:
        if format == "ctb":
            return self._read_trees(source)
        if format == "jsonl":
            return self._read_json_lines(source)
        if format == "conllup" and "FORM" not in propositions.column_names(source):
            return self._read_stand_off(source)
        return self._read_columns(source, format)

    def log_totals(self, source: Source) -> None:
        if self.totals["bad"]:
            logger.warning("%s: skipped %d bad sentence(s)", source.name, self.totals["bad"])
        if self.totals["empty"]:
            logger.warning(
                "%s: dropped %d tree(s) with no words", source.name, self.totals["empty"]
            )

    def _read_columns(self, source: Source, format: str) -> Iterator[Sentence]:
        parse = self._parser(source, format)
        for block in read_blocks(source, numbered=format != "malt"):
            with self._skipping():
                yield self._sentence(block, format, parse)

    def _read_json_lines(self, source: Source) -> Iterator[Sentence]:
        for number, line in enumerate(source.lines(json_lines.LONGEST_LINE), 1):
            if line.strip():
                with self._skipping():
                    yield from json_lines.parse(line, source, number, self.allow_cycles)

    def _read_stand_off(self, source: Source) -> Iterator[Sentence]:
        if self.treebank is None:
            raise source.error(
                1, f"this file holds roles but no words; name it as {source.name}#TREEBANK.conllu"
            )
        names = propositions.column_names(source)
        with open_source(with_encoding(self.treebank, source.given_encoding)) as treebank:
            for roles, tree in propositions.pair_blocks(source, treebank):
                with self._skipping():
                    sentence = self._sentence(tree, "conllu", conllu.parse)
                    yield propositions.join(Table(roles), names, sentence) if roles else sentence

    def _read_trees(self, source: Source) -> Iterator[Sentence]:
        passages = 0
        for passage in brackets.read_passages(source):
            passages += 1
            with self._skipping():
                for sentence in trees.parse(passage, source, HEAD_RULES[self.head_rules]):
                    if sentence.words:
                        yield sentence
                    else:
                        self.totals["empty"] += 1
        # A file of nothing but markup is an empty document. Anything else is the wrong file.
        if not passages and not next(filter(str.strip, source.lines()), "<").startswith("<"):
            raise source.error(1, "found no bracketed trees")

    def _parser(self, source: Source, format: str) -> Callable[[Table], Sentence]:
        """Look ahead for what holds for the whole file, and return its parser."""
        blocks = read_blocks(source, numbered=format != "malt")
        blocks = (self._without_added_columns(block, format) for block in blocks)
        if format == "conll09":
            return partial(conll09.parse, file_has_roles=any(map(conll09.shows_roles, blocks)))
        if format == "conllu":
            return partial(conllu.parse, layout=conllu.find_layout(blocks))
        if format == "conllup":
            return partial(propositions.parse_merged, names=propositions.column_names(source))
        if format == "malt":
            return partial(conllx.parse_malt, file_width=conllx.malt_width(blocks))
        return conllx.parse

    def _sentence(self, block: Block, format: str, parse: Callable[[Table], Sentence]) -> Sentence:
        table = Table(block, numbered=format != "malt")
        if self.tag_columns:
            own = Table(self._without_added_columns(block, format), numbered=False)
            sentence = parse(own)
            added = table.layers(self.tag_columns)
            tags = {name: _with_unknowns(name, layer) for name, layer in added.items()}
            sentence = replace(sentence, tags={**sentence.tags, **tags})
        else:
            sentence = parse(table)
        if sentence.heads and not self.allow_cycles and (word := word_in_cycle(sentence.heads)):
            raise table.error(word, f"the heads form a cycle through word {word}")
        return sentence

    def _without_added_columns(self, block: Block, format: str) -> Block:
        if format not in _OWN_COLUMNS:
            return block
        added = {number for number in self.tag_columns.values() if number > _OWN_COLUMNS[format]}
        if not added:
            return block
        rows = [[cell for at, cell in enumerate(row, 1) if at not in added] for row in block.rows]
        return replace(block, rows=rows)

    @contextmanager
    def _skipping(self) -> Iterator[None]:
        try:
            yield
        except CorpusError as error:
            if not self.skip_bad:
                raise
            if self.on_skip:
                self.on_skip(error)
                return
            self.totals["bad"] += 1
            if self.totals["bad"] <= _MAX_WARNINGS:
                logger.warning("skipped %s", error)

"""AllenNLP's way into the corpus formats."""

from dataclasses import replace
from itertools import chain
from typing import Any, Dict, Iterator, List, Optional, Sequence, cast

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance, TokenIndexer
from allennlp.data.fields import TextField
from allennlp.data.token_indexers import SingleIdTokenIndexer

from sshm.errors import InputError
from sshm.formats import read_corpus
from sshm.formats.conllu import with_misc_layers
from sshm.sentence import Sentence
from sshm.text.features import spelt_out
from sshm_allennlp.data.instances import character_fields, gold_fields, input_fields, segment_fields


@DatasetReader.register("sshm_conll2009")
@DatasetReader.register("sshm_ctb")
@DatasetReader.register("sshm_conllu")
class CorpusReader(DatasetReader):
    """Reads a corpus, or a list of corpora with different layers.

    Under each of its names it detects the format, so that any archive evaluates on any corpus.

    # Parameters

    token_indexers: How words become numbers. Unset, one id for each word, under `tokens`.
    format: Read this format instead of detecting it.
    tag_columns: Extra per-word layers, as task name and column, such as `{"ner": 10}`.
    head_rules: The table that turns CTB brackets into dependencies.
    split: The part of a CTB folder to read when its path does not end in `#train`, `#dev`,
        `#test` or `#all`.
    treebank: The treebank that a Universal Propositions 2.0 file belongs to.
    skip_bad: Skip and count malformed sentences instead of stopping.
    given_predicates: Label the corpus's own predicates, as in the CoNLL-2009 shared task.
    segmenter: How the predictor splits raw text.
    characters: Make a token of each character, for a model with a `characters` stage.
    misc_tags: Extra per-word layers that CoNLL-U keeps in MISC, such as `["ner"]` for `NER=B-PER`.
    """

    def __init__(
        self,
        token_indexers: Optional[Dict[str, TokenIndexer]] = None,
        format: Optional[str] = None,
        tag_columns: Optional[Dict[str, int]] = None,
        head_rules: str = "zhang_clark",
        split: Optional[str] = None,
        treebank: Optional[str] = None,
        skip_bad: bool = False,
        given_predicates: bool = False,
        segmenter: Optional[Dict[str, Any]] = None,
        characters: bool = False,
        misc_tags: Optional[List[str]] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(
            manual_distributed_sharding=True, manual_multiprocess_sharding=True, **kwargs
        )
        extra_tags = [*(tag_columns or ()), *(misc_tags or ())]
        for task in {"dep", "pre", "srl", "sense"} & set(extra_tags):
            raise ConfigurationError(f"dataset_reader.tag_columns: the name {task!r} is taken")
        self.characters = characters
        self._misc_tags = misc_tags or []
        self.token_indexers = token_indexers or {"tokens": SingleIdTokenIndexer()}
        self.given_predicates = given_predicates
        self.segmenter = dict(segmenter or {})
        self._tag_tasks = ["pos", *extra_tags]
        self._options: Dict[str, Any] = {
            "format": format,
            "tag_columns": tag_columns,
            "head_rules": head_rules,
            "split": split,
            "treebank": treebank,
            "skip_bad": skip_bad,
        }

    def text_to_instance(
        self,
        words: Sequence[str],
        lemmas: Optional[Sequence[str]] = None,
        given_heads: Optional[Sequence[int]] = None,
        given_predicates: Optional[Sequence[int]] = None,
    ) -> Instance:
        """An instance to predict on. Words count from 1, and 0 is the root."""
        fields = input_fields(words, lemmas, given_heads, given_predicates)
        if self.characters:
            fields.update(character_fields(*spelt_out(words)))
        return Instance(fields)

    def characters_to_instance(self, characters: str, starts: Sequence[int]) -> Instance:
        """An instance whose words the model is to find, where `starts` leaves them open."""
        return Instance(character_fields(characters, starts))

    def sentence_to_instance(self, sentence: Sentence) -> Instance:
        """An instance to train or evaluate on."""
        given = None
        if self.given_predicates and sentence.frames is not None:
            given = [frame.predicate for frame in sentence.frames]
        inputs = input_fields(sentence.words, sentence.lemmas, given_predicates=given)
        if self.characters:
            inputs.update(segment_fields(sentence))
        if "upos" in self._tag_tasks and "xpos" in sentence.other_columns:
            # XPOS is blank. UPOS stood in for it, but has a layer of its own here.
            tags = {name: layer for name, layer in sentence.tags.items() if name != "pos"}
            sentence = replace(sentence, tags=tags)
        return Instance({**inputs, **gold_fields(sentence, self._tag_tasks)})

    def apply_token_indexers(self, instance: Instance) -> None:
        cast(TextField, instance["tokens"]).token_indexers = self.token_indexers

    def sentences(self, paths: List[Any]) -> Iterator[Sentence]:
        return chain.from_iterable(self._sentences(path) for path in paths)

    def _read(self, file_path: Any) -> Iterator[Instance]:
        sentences = self.sentences(file_path if isinstance(file_path, list) else [file_path])
        return map(self.sentence_to_instance, self.shard_iterable(sentences))

    def _sentences(self, path: Any) -> Iterator[Sentence]:
        # `PATH#?dev` means the dev split if PATH has splits, and all of it otherwise.
        path, _, split = str(path).partition("#?")
        options = {**self._options, "split": split or self._options["split"]}
        sentences = iter(read_corpus(path, **options))
        first = next(sentences, None)
        if first is None:
            raise InputError(f"{path}: there are no sentences in it")
        return (with_misc_layers(each, self._misc_tags) for each in chain([first], sentences))

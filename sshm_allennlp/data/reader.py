"""AllenNLP's way into the corpus formats."""

from dataclasses import replace
from itertools import chain
from typing import Any, Dict, Iterator, List, Optional, Sequence, cast

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance, TokenIndexer
from allennlp.data.fields import TextField
from allennlp.data.token_indexers import SingleIdTokenIndexer

from sshm.document import Frame, Sentence
from sshm.errors import InputError
from sshm.formats import read_corpus
from sshm.formats.misc import with_misc_layers
from sshm.layers import FrameTags, Layer, Lemmas, Predicates, Roles, Senses, Tags, Tree, Words
from sshm_allennlp.data.fields import NumbersField
from sshm_allennlp.data.instances import characters, sentence_fields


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
    misc_tags: Extra per-word layers in MISC or in JSON lines, such as `["ner"]` for `NER=B-PER`.
    frame_tags: Layers that label frames, such as `["status"]` for `Frame.status=planned`.
    lemmas: Read the lemmas as a layer to learn, for the head `sshm_lemmas`.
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
        frame_tags: Optional[List[str]] = None,
        lemmas: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(
            manual_distributed_sharding=True, manual_multiprocess_sharding=True, **kwargs
        )
        self._misc_tags, self._frame_tags = misc_tags or [], frame_tags or []
        self._tag_tasks = list(dict.fromkeys(["pos", *(tag_columns or ()), *self._misc_tags]))
        fixed = [Tree, Predicates, Roles, Senses, *[Words] * characters, *[Lemmas] * lemmas]
        self._layers: List[Layer] = [kind(str(kind.prefix)) for kind in fixed]
        for setting, kind, names in [
            ("tag_columns" if tag_columns else "misc_tags", Tags, self._tag_tasks),
            ("frame_tags", FrameTags, self._frame_tags),
        ]:
            for name in {layer.name for layer in self._layers}.intersection(names):
                raise ConfigurationError(f"dataset_reader.{setting}: the name {name!r} is taken")
            self._layers += map(kind, names)
        self.token_indexers = token_indexers or {"tokens": SingleIdTokenIndexer()}
        self.given_predicates = given_predicates
        self.segmenter = dict(segmenter or {})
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
        frames = None if given_predicates is None else list(map(Frame, given_predicates))
        return self.given_to_instance(
            Sentence(words, heads=given_heads, frames=frames, lemmas=lemmas)
        )

    def given_to_instance(self, sentence: Sentence) -> Instance:
        """An instance to predict on, in which the sentence's tree and predicates stand."""
        return Instance(sentence_fields(self._layers, sentence))

    def characters_to_instance(self, text: str, starts: Sequence[int]) -> Instance:
        """An instance whose words the model is to find, where `starts` leaves them open."""
        return Instance({"tokens": characters(text), "seg_given": NumbersField(starts, len(text))})

    def sentence_to_instance(self, sentence: Sentence) -> Instance:
        """An instance to train or evaluate on."""
        frames = sentence.frames if self.given_predicates else None
        given = Sentence(sentence.words, frames=frames, lemmas=sentence.lemmas)
        if "upos" in self._tag_tasks and "xpos" in sentence.other_columns:
            # XPOS is blank. UPOS stood in for it, but has a layer of its own here.
            tags = {name: layer for name, layer in sentence.tags.items() if name != "pos"}
            sentence = replace(sentence, tags=tags)
        return Instance(sentence_fields(self._layers, given, sentence))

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
        named = self._misc_tags, self._frame_tags
        return (with_misc_layers(each, *named) for each in chain([first], sentences))

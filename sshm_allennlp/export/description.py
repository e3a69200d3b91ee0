"""What an exported model knows beside its graphs: vocabularies, labels and decoders' settings."""

from dataclasses import asdict
from typing import Any, Dict, Tuple

from allennlp.data import TokenIndexer, Vocabulary
from allennlp.data.token_indexers import SingleIdTokenIndexer

from sshm.errors import InputError
from sshm.layers import SEGMENTS
from sshm_allennlp import data
from sshm_allennlp.backend import ArchiveBackend
from sshm_allennlp.data.indexers import lookup_table
from sshm_allennlp.data.ngrams import dictionary_classes
from sshm_allennlp.data.pieces import stored_transformer
from sshm_allennlp.embedders import TransformerEmbedding


def describe(backend: ArchiveBackend) -> Dict[str, Any]:
    model = backend.model
    embedders = getattr(model.text_field_embedder, "_token_embedders", {})
    tasks = []
    for layer in backend.layers:
        head = model.heads[layer.name]
        if not hasattr(head, "scores") or not (layer.kind == SEGMENTS or hasattr(head, "decoder")):
            raise InputError(
                f"cannot export the task {layer.name!r}: {type(head).__name__} needs `scores` "
                "and a `decoder`, as our heads have them"
            )
        tasks.append(
            {
                **asdict(layer),
                "kind": layer.kind,
                "decoder": None if layer.kind == SEGMENTS else asdict(head.decoder),
            }
        )
    return {
        "tasks": tasks,
        "indexers": {
            name: _indexer(name, indexer, embedders.get(name), model.vocab)
            for name, indexer in backend.reader.token_indexers.items()
        },
        "corpus_words": [] if backend.layers[0].kind == SEGMENTS else backend.corpus_words(),
        "segmenter": backend.segmenter_settings,
    }


def _indexer(
    name: str, indexer: TokenIndexer, embedder: Any, vocab: Vocabulary
) -> Tuple[str, Dict[str, Any]]:
    """The counterpart in `sshm.exported.inputs`, and its settings."""
    if type(indexer) is data.FoldedWordIndexer:
        return "words", {**_table(vocab, indexer.namespace), "spelling": "folded"}
    if type(indexer) is SingleIdTokenIndexer and _is_plain(indexer):
        spelling = "lower" if indexer.lowercase_tokens else "exact"
        return "words", {**_table(vocab, str(indexer.namespace)), "spelling": spelling}
    if type(indexer) is data.CharacterSlotIndexer:
        return "character_slots", _table(vocab, indexer.namespace)
    if type(indexer) is data.SpellingIndexer:
        return "spelling_slots", _table(vocab, indexer.namespace)
    if type(indexer) is data.BigramIndexer:
        return "bigrams", _table(vocab, "bigrams")
    if type(indexer) is data.DictionaryIndexer:
        return "dictionary", {"classes": dictionary_classes(vocab)}
    if type(indexer) is data.PieceIndexer and isinstance(embedder, TransformerEmbedding):
        stored = {key: value for key, value in stored_transformer(vocab).items() if key != "config"}
        return "pieces", {
            "description": stored,
            "folded": indexer.folded,
            "window": embedder.window,
        }
    raise InputError(
        f"cannot export token_indexers.{name}: the runtime has nothing like this "
        f"{type(indexer).__name__}. It has the sshm indexers and a plain single_id."
    )


def _is_plain(indexer: SingleIdTokenIndexer) -> bool:
    extra_tokens = indexer._start_tokens or indexer._end_tokens
    return indexer._feature_name == "text" and indexer.namespace is not None and not extra_tokens


def _table(vocab: Vocabulary, namespace: str) -> Dict[str, Any]:
    ids, unknown = lookup_table(vocab, namespace)
    return {"entries": sorted(ids, key=ids.__getitem__), "unknown": unknown}

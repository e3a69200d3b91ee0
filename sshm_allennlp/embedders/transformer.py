"""Word vectors from a pretrained transformer."""

from typing import Any, Dict, List, NamedTuple, Optional, Tuple

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.modules import TokenEmbedder
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModel, AutoTokenizer

from sshm.features.pieces import windows
from sshm_allennlp.data.pieces import store_transformer, stored_transformer

# On a CPU and on a GPU. This bounds memory when a batch's words have very many pieces.
_PIECES_AT_ONCE = (4096, 32768)


class _Pieces(NamedTuple):
    ids: Tuple[int, ...]
    counts: Tuple[int, ...]  # for each word


@TokenEmbedder.register("sshm_transformer")
class TransformerEmbedding(TokenEmbedder):
    """The projected mean of each word's pieces. Long input is read in overlapping windows.

    An archive holds the whole transformer and its tokenizer, and loads without the original.

    # Parameters

    pretrained_file: The model's name on the Hugging Face hub, or its folder. AllenNLP drops a
        key of this name when it loads an archive.
    output_dim: The width of a word's vector, whatever the transformer's.
    num_layers: Keep only this many layers, from the bottom. Unset, all of them.
    window: The most pieces in one pass, special ones included. Unset, the transformer's limit.
    frozen: Do not fine-tune, and read the mean of the upper half of the layers. Training then runs
        the transformer once for each sentence and keeps the result in memory.
    frozen_layers: Do not fine-tune the piece vectors and this many layers, from the bottom.
    dropout: Use the transformer's own dropout, which takes a fifth of a CPU's time.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        pretrained_file: Optional[str] = None,
        output_dim: int = 384,
        num_layers: Optional[int] = None,
        window: Optional[int] = None,
        frozen: bool = False,
        frozen_layers: Optional[int] = None,
        dropout: bool = True,
    ) -> None:
        super().__init__()
        if pretrained_file is None:
            config = AutoConfig.for_model(**stored_transformer(vocab)["config"])
            self.transformer = AutoModel.from_config(
                _with_plain_attention(config), trust_remote_code=False
            )
        else:
            self.transformer = _load(pretrained_file, num_layers, vocab)
        if hasattr(self.transformer, "pooler"):
            self.transformer.pooler = None  # distributed training forbids idle weights
        self.transformer.requires_grad_(not frozen)
        if frozen_layers is not None:
            self.transformer.embeddings.requires_grad_(False)
            self.transformer.encoder.layer[:frozen_layers].requires_grad_(False)
        self._frozen = frozen
        self._dropout = dropout
        self._memory: Dict[_Pieces, Tensor] = {}
        self.projection = nn.Linear(self.transformer.config.hidden_size, output_dim)

        description = stored_transformer(vocab)
        self._first, self._last = description["first"], description["last"]
        limit = description["limit"]
        if window is not None and not 4 <= window <= limit:
            raise ConfigurationError(f"window: {window} is outside 4 to the model's limit, {limit}")
        self.window = (window or limit) - 2

    def get_output_dim(self) -> int:
        return self.projection.out_features

    def forward(self, pieces: Tensor, piece_counts: Tensor, mask: Tensor) -> Tensor:
        sentences = [
            _Pieces(tuple(ids[: sum(counts)]), tuple(filter(None, counts)))
            for ids, counts in zip(pieces.tolist(), piece_counts.tolist())
        ]
        self.transformer.train(self.training and self._dropout and not self._frozen)
        vectors = self._recall(sentences) if self._frozen else self._embed(sentences)
        padded = vectors.new_zeros(*mask.shape, vectors.size(1))
        return self.projection(padded.masked_scatter(mask[..., None].bool(), vectors))

    def embed_windows(self, ids: Tensor, present: Tensor, places: Tensor, shares: Tensor) -> Tensor:
        """`forward` as it is exported, for the arrays of `sshm.exported.inputs.Pieces`."""
        pieces = self._states(ids, present).flatten(0, 1)[places]
        return self.projection((pieces * shares[..., None]).sum(2))

    def _load_from_state_dict(self, state_dict: Dict[str, Any], prefix: str, *args: Any) -> None:
        # transformers saved these constants with the weights until 4.31, and has not since.
        for name in [name for name in state_dict if name.startswith(prefix)]:
            if name.endswith(".position_ids"):
                del state_dict[name]
        own = self.state_dict(prefix=prefix)
        state_dict.update((name, own[name]) for name in own if name.endswith(".position_ids"))
        super()._load_from_state_dict(state_dict, prefix, *args)

    def _recall(self, sentences: List[_Pieces]) -> Tensor:
        # Only a model that has been trained in this process remembers, so prediction cannot leak.
        memory = self._memory if self.training or self._memory else {}
        if new := [sentence for sentence in sentences if sentence not in memory]:
            memory.update(zip(new, self._embed(new).cpu().split([len(s.counts) for s in new])))
        return torch.cat([memory[each] for each in sentences]).to(self.projection.weight.device)

    def _embed(self, sentences: List[_Pieces]) -> Tensor:
        """(words, transformer width), for one sentence after another."""
        rows, kept = [], []
        for ids, _ in sentences:
            for start, own in windows(len(ids), self.window):
                rows.append(
                    torch.tensor([self._first, *ids[start : start + self.window], self._last])
                )
                kept.append((own.start + 1, own.stop + 1))
        device = self.projection.weight.device
        step = max(1, _PIECES_AT_ONCE[device.type != "cpu"] // max(map(len, rows)))
        states = torch.cat(
            [
                self._encode(rows[at : at + step], kept[at : at + step])
                for at in range(0, len(rows), step)
            ]
        )

        counts = torch.tensor([n for sentence in sentences for n in sentence.counts], device=device)
        words = torch.arange(len(counts), device=device).repeat_interleave(counts)
        sums = states.new_zeros(len(counts), states.size(1)).index_add(0, words, states)
        return sums / counts[:, None]

    def _encode(self, rows: List[Tensor], kept: List[Tuple[int, int]]) -> Tensor:
        """The states of each row's pieces, from the first to before the last that it keeps."""
        device = self.projection.weight.device
        ids = pad_sequence(rows, batch_first=True, padding_value=self._last)
        places = torch.arange(ids.size(1))
        present = places < torch.tensor([len(row) for row in rows])[:, None]
        first, stop = torch.tensor(kept).t()[..., None]
        states = self._states(ids.to(device), present.long().to(device))
        return states[((first <= places) & (places < stop)).to(device)]

    def _states(self, ids: Tensor, present: Tensor) -> Tensor:
        layers = self.transformer(
            input_ids=ids, attention_mask=present, output_hidden_states=True
        ).hidden_states
        # Without fine-tuning, syntax shows best below the last layer.
        return torch.stack(layers[(len(layers) + 1) // 2 :]).mean(0) if self._frozen else layers[-1]


def _load(name: str, num_layers: Optional[int], vocab: Vocabulary) -> nn.Module:
    try:
        config = AutoConfig.from_pretrained(name)
        # Words are cut one at a time, so byte-level tokenizers must be told of the space before.
        tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
    except (OSError, ValueError) as error:
        raise ConfigurationError(f"pretrained_file: cannot load {name!r}: {error}") from error
    if not tokenizer.is_fast or None in (tokenizer.cls_token_id, tokenizer.sep_token_id):
        raise ConfigurationError(
            f"pretrained_file: {name!r} must be a BERT-like encoder with a fast tokenizer"
        )
    if num_layers is not None:
        if not 1 <= num_layers <= config.num_hidden_layers:
            raise ConfigurationError(
                f"num_layers: {num_layers} is outside 1 to {config.num_hidden_layers}"
            )
        config.num_hidden_layers = num_layers
    # RoBERTa and its kin spend two positions on padding.
    positions = config.max_position_embeddings - (0 if config.model_type == "bert" else 2)
    description: Dict[str, Any] = {
        "config": {**config.to_dict(), "_name_or_path": ""},
        "tokenizer": tokenizer.backend_tokenizer.to_str(),
        "first": tokenizer.cls_token_id,
        "last": tokenizer.sep_token_id,
        "unknown": tokenizer.unk_token_id,
        "limit": min(positions, tokenizer.model_max_length),
    }
    store_transformer(vocab, description)
    return AutoModel.from_pretrained(name, config=_with_plain_attention(config))


def _with_plain_attention(config: Any) -> Any:
    # On a CPU in bfloat16, the fused kernel's backward pass is slower than the rest of the model.
    config._attn_implementation = "eager"
    return config

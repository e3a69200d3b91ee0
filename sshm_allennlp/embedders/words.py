"""A word table that also trains the vector for unknown words."""

from typing import Optional

import torch
from allennlp.data import Vocabulary
from allennlp.modules import Embedding, TokenEmbedder
from torch import Tensor


@TokenEmbedder.register("sshm_words")
class WordEmbedding(Embedding):
    """AllenNLP's `Embedding`, with word dropout.

    # Parameters

    embedding_dim: The width of a vector.
    vocab_namespace: Where the vocabulary keeps the words.
    pretrained_file: Word vectors to start from.
    trainable: Whether training changes the vectors.
    word_dropout: How often training replaces a word with the unknown word.
    scale: A factor on the output. Under Adam it makes the vectors learn that much faster.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        embedding_dim: int,
        vocab_namespace: str = "tokens",
        pretrained_file: Optional[str] = None,
        trainable: bool = True,
        word_dropout: float = 0.0,
        scale: float = 1.0,
    ) -> None:
        super().__init__(
            embedding_dim,
            vocab=vocab,
            vocab_namespace=vocab_namespace,
            pretrained_file=pretrained_file,
            trainable=trainable,
        )
        if pretrained_file is None:
            torch.nn.init.normal_(self.weight, std=0.05)
        self._unknown = vocab.get_token_index(vocab._oov_token, vocab_namespace)
        self._word_dropout = word_dropout
        self._scale = scale

    def forward(self, tokens: Tensor) -> Tensor:
        if self.training and self._word_dropout:
            dropped = torch.rand(tokens.shape, device=tokens.device) < self._word_dropout
            tokens = tokens.masked_fill(dropped, self._unknown)
        return super().forward(tokens) * self._scale

"""A word table that also trains the vector for unknown words."""

from typing import Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.modules import Embedding, TokenEmbedder
from torch import Tensor, nn

from sshm_allennlp.embedders.pretrained import add_words, load_table


@TokenEmbedder.register("sshm_words")
class WordEmbedding(Embedding):
    """AllenNLP's `Embedding`, with word dropout and a more careful reader of vector files.

    # Parameters

    embedding_dim: The width of a vector.
    vocab_namespace: Where the vocabulary keeps the words.
    pretrained_file: Word vectors to start from, as text or binary word2vec.
    trainable: Whether training changes the vectors.
    word_dropout: How often training replaces a word with the unknown word.
    scale: A factor on the output. Under Adam it makes the vectors learn that much faster.
        Pretrained vectors are stored divided by it, so that they come out as the file has them.
    extra_words: Add this many of `pretrained_file`'s first words to the vocabulary.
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
        extra_words: int = 0,
    ) -> None:
        if not 0 <= word_dropout < 1:
            raise ConfigurationError(
                f"word_dropout: must be at least 0 and below 1, not {word_dropout}"
            )
        if scale <= 0:
            raise ConfigurationError(f"scale: must be above 0, not {scale}")
        if extra_words < 0:
            raise ConfigurationError(f"extra_words: must be at least 0, not {extra_words}")
        if pretrained_file is not None and extra_words:
            # AllenNLP saves the vocabulary after building the model, so archives have these words.
            add_words(vocab, vocab_namespace, pretrained_file, embedding_dim, extra_words)
        super().__init__(
            embedding_dim, vocab=vocab, vocab_namespace=vocab_namespace, trainable=trainable
        )
        if pretrained_file is None:
            nn.init.normal_(self.weight, std=0.05)
        else:
            table = load_table(vocab, vocab_namespace, pretrained_file, embedding_dim)
            self.weight.data = table / scale
        self._unknown = vocab.get_token_index(vocab._oov_token, vocab_namespace)
        self._word_dropout = word_dropout
        self._scale = scale

    def forward(self, tokens: Tensor) -> Tensor:
        if self.training and self._word_dropout:
            dropped = torch.rand(tokens.shape, device=tokens.device) < self._word_dropout
            tokens = tokens.masked_fill(dropped, self._unknown)
        return super().forward(tokens) * self._scale

    def extend_vocab(
        self,
        extended_vocab: Vocabulary,
        vocab_namespace: Optional[str] = None,
        extension_pretrained_file: Optional[str] = None,
        model_path: Optional[str] = None,
    ) -> None:
        """New words get their vectors from the file, or without one stay the unknown word."""
        namespace, known = vocab_namespace or str(self._vocab_namespace), len(self.weight)
        super().extend_vocab(extended_vocab, namespace)
        if len(self.weight) > known and extension_pretrained_file:
            width = self.get_output_dim()
            table = load_table(extended_vocab, namespace, extension_pretrained_file, width)
            self.weight.data[known:] = table[known:].to(self.weight.device) / self._scale
        else:
            self.weight.data[known:] = self.weight.data[self._unknown]

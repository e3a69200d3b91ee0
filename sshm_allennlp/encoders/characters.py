"""The lowest stage of a model that segments: it reads characters, and makes the word vectors."""

from typing import Optional

import torch
from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError
from torch import Tensor, nn

from sshm_allennlp.nn.dropout import Dropout
from sshm_allennlp.nn.norm import LayerNorm
from sshm_allennlp.nn.pooling import pool_words
from sshm_allennlp.nn.transformer import LEAKY_SLOPE


class CharacterStage(nn.Module, FromParams):
    """Convolutions over characters. A segments head reads them, and then they are pooled by word.

    # Parameters

    input_dim: The width of the characters' vectors. The `sshm` model supplies it.
    output_dim: The width of the words' vectors. The `sshm` model supplies it.
    width: The width of the layers. Unset, `output_dim`.
    num_layers: Each layer sees one character further to either side.
    dropout: The rate on the input and on each layer.
    """

    def __init__(
        self,
        input_dim: int,
        output_dim: int,
        width: Optional[int] = None,
        num_layers: int = 2,
        dropout: float = 0.1,
    ) -> None:
        super().__init__()
        self.width = output_dim if width is None else width
        if self.width < 1 or num_layers < 0:
            raise ConfigurationError("characters: width must be at least 1, and num_layers 0")
        self.projection = nn.Linear(input_dim, self.width)
        self.norms = nn.ModuleList(LayerNorm(self.width) for _ in range(num_layers))
        self.layers = nn.ModuleList(
            nn.Linear(3 * self.width, self.width) for _ in range(num_layers)
        )
        self.pooling = nn.Linear(3 * self.width, output_dim)
        self.dropout = Dropout(dropout, per_sentence=True)

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:  # (batch, characters, width)
        states = self.projection(self.dropout(inputs)).float()
        for norm, layer in zip(self.norms, self.layers):
            padded = nn.functional.pad(norm(states) * mask[..., None], (0, 0, 1, 1))
            windows = torch.cat([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], dim=-1)
            states = states + self.dropout(nn.functional.leaky_relu(layer(windows), LEAKY_SLOPE))
        return states

    def words(self, states: Tensor, bounds: Tensor) -> Tensor:  # (batch, words, output_dim)
        return self.pooling(pool_words(states, bounds))

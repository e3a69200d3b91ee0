"""Word vectors made from characters."""

from allennlp.data import Vocabulary
from allennlp.modules import TokenEmbedder
from torch import Tensor, nn

from sshm.features.lookups import CHARACTER_SLOTS, SPELLING_SLOTS
from sshm_allennlp.embedders.words import WordEmbedding


@TokenEmbedder.register("sshm_characters")
class CharacterSlotEmbedding(TokenEmbedder):
    """Joins and projects the vectors of the slots that the `sshm_characters` indexer fills.

    # Parameters

    embedding_dim: The width of a character's vector.
    output_dim: The width of the word's vector.
    vocab_namespace: Where the vocabulary keeps the characters.
    character_dropout: How often training replaces a slot with the unknown character.
    scale: A factor on the characters' vectors, as in `sshm_words`.
    """

    _count = CHARACTER_SLOTS

    def __init__(
        self,
        vocab: Vocabulary,
        embedding_dim: int = 100,
        output_dim: int = 100,
        vocab_namespace: str = "characters",
        character_dropout: float = 0.0,
        scale: float = 1.0,
    ) -> None:
        super().__init__()
        self.characters = WordEmbedding(
            vocab, embedding_dim, vocab_namespace, word_dropout=character_dropout, scale=scale
        )
        self.projection = nn.Linear(self._count * embedding_dim, output_dim)

    def get_output_dim(self) -> int:
        return self.projection.out_features

    def forward(self, slots: Tensor) -> Tensor:  # (batch, words, slots)
        vectors = self.characters(slots.flatten(1))
        return self.projection(vectors.view(*slots.shape[:2], -1))


@TokenEmbedder.register("sshm_spelling")
class SpellingEmbedding(CharacterSlotEmbedding):
    """The same for the shape and affixes that the `sshm_spelling` indexer gives.

    # Parameters

    embedding_dim: The width of the vector of a shape or an affix.
    output_dim: The width of the word's vector.
    vocab_namespace: Where the vocabulary keeps the shapes and affixes.
    dropout: How often training replaces one of them with the unknown one.
    scale: A factor on their vectors, as in `sshm_words`.
    """

    _count = SPELLING_SLOTS

    def __init__(
        self,
        vocab: Vocabulary,
        embedding_dim: int = 32,
        output_dim: int = 100,
        vocab_namespace: str = "spelling",
        dropout: float = 0.0,
        scale: float = 1.0,
    ) -> None:
        super().__init__(vocab, embedding_dim, output_dim, vocab_namespace, dropout, scale)

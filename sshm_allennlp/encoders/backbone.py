"""Any embedder and encoder as the backbone of AllenNLP's `MultiTaskModel`."""

from typing import Dict

from allennlp.common.checks import check_dimensions_match
from allennlp.data import TextFieldTensors
from allennlp.modules import Backbone, Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn.util import get_text_field_mask
from torch import Tensor


@Backbone.register("sshm_backbone")
class EncoderBackbone(Backbone):
    """Gives heads one vector for each word. AllenNLP's own backbone gives one for each word piece.

    # Parameters

    text_field_embedder: Makes the word vectors.
    encoder: Any encoder. In `sshm_semi_shared`, no stage may read a head's output.
    """

    def __init__(self, text_field_embedder: TextFieldEmbedder, encoder: Seq2SeqEncoder) -> None:
        super().__init__()
        check_dimensions_match(
            text_field_embedder.get_output_dim(),
            encoder.get_input_dim(),
            "the output of text_field_embedder",
            "the input of encoder",
        )
        self.text_field_embedder = text_field_embedder
        self.encoder = encoder

    def forward(self, tokens: TextFieldTensors) -> Dict[str, Tensor]:  # type: ignore[override]
        mask = get_text_field_mask(tokens)
        encoded = self.encoder(self.text_field_embedder(tokens), mask)
        return {"encoded_text": encoded, "encoded_text_mask": mask}

    def make_output_human_readable(self, output_dict: Dict[str, Tensor]) -> Dict[str, Tensor]:
        return {key: value for key, value in output_dict.items() if "encoded_text" not in key}

"""A stock encoder behind the staged interface."""

from typing import Collection, Dict, List, Mapping, Optional

from allennlp.modules import Seq2SeqEncoder
from torch import Tensor

from sshm_allennlp.encoders.staged import EncoderState, Feedback, Need, StagedEncoder


class SingleStage(StagedEncoder):
    """Runs any `Seq2SeqEncoder` once and gives every task the result: plain hard sharing."""

    def __init__(self, encoder: Seq2SeqEncoder, names: List[str]) -> None:
        super().__init__()
        self.encoder = encoder
        self._names = names

    def get_input_dim(self) -> int:
        return self.encoder.get_input_dim()

    def get_output_dim(self) -> int:
        return self.encoder.get_output_dim()

    def is_bidirectional(self) -> bool:
        return self.encoder.is_bidirectional()

    def parents(self) -> Dict[str, Optional[str]]:
        return dict.fromkeys(self._names)

    def needs(self, name: str) -> List[Need]:
        return []

    def remove(self, names: Collection[str]) -> None:
        self._names = [name for name in self._names if name not in names]

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        return self.encoder(inputs, mask)

    def start(self, inputs: Tensor, mask: Tensor) -> EncoderState:
        return EncoderState(inputs, mask, dict.fromkeys(self._names, self(inputs, mask)))

    def run_stage(self, name: str, state: EncoderState, feedback: Mapping[str, Feedback]) -> Tensor:
        return state.outputs[name]

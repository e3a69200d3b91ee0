"""Starting from a trained model's weights, under a vocabulary that may have grown since."""

import logging
from pathlib import Path
from typing import Any, Dict, Set, Tuple

from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models.archival import get_weights_path
from allennlp.nn import Initializer
from allennlp.nn.util import read_state_dict
from torch import Tensor

from sshm.errors import InputError
from sshm_allennlp.unpacking import unpacked

logger = logging.getLogger(__name__)

# Labels grow at the end of a weight, except in this layer of `sshm_srl`, which has two sets.
_TWO_SETS_OF_LABELS = ".arc_scorer."


@Initializer.register("sshm_archive")
class ArchiveInitializer(Initializer):
    """Copies each weight from the one of the same name in a trained model.

    New words and labels, and weights that the archive lacks, keep their fresh values. The
    vocabulary must begin as the archive's does, which the vocabulary type `extend` ensures.

    # Parameters

    archive_file: A `model.tar.gz`, or the folder of the run that made it.
    same_vocabulary: Insist on the archive's vocabulary. Switch this off only to copy weights that
        belong to no word or label, such as an encoder's without label shortcuts.
    """

    def __init__(self, vocab: Vocabulary, archive_file: str, same_vocabulary: bool = True) -> None:
        self._archive_file = archive_file
        self._weights, old_vocab = _read_archive(archive_file)
        self._growth = self._compare(old_vocab, vocab) if same_vocabulary else set()

    def __call__(self, tensor: Tensor, **kwargs: Any) -> None:
        name = kwargs["parameter_name"]
        if name.endswith("._constraint_mask"):  # a CRF's, which follows from the new labels
            return
        old, new = self._weights.get(name), tensor.data
        if old is None:
            logger.warning("%s has no %s, which starts afresh", self._archive_file, name)
            return
        if old.dim() != new.dim() or not all(map(self._fits, old.shape, new.shape)):
            raise ConfigurationError(
                f"initializer: {name} is {list(old.shape)} in {self._archive_file} but "
                f"{list(new.shape)} here. Use the archive's settings, or prevent_regexes."
            )
        if _TWO_SETS_OF_LABELS in name:
            old, new = old.view(2, -1, *old.shape[1:]), new.view(2, -1, *new.shape[1:])
        new[tuple(map(slice, old.shape))] = old.to(new.device)

    def fill_buffer(self, buffer: Tensor, name: str) -> None:
        """AllenNLP passes only parameters. A buffer says, for one, that phrases were learned."""
        old = self._weights.get(name)
        if old is not None and old.shape == buffer.shape:
            buffer.copy_(old)

    def _fits(self, old: int, new: int) -> bool:
        """A size may change only in step with a namespace."""
        return old == new or any(
            old % before == 0 and new == old // before * after for before, after in self._growth
        )

    def _compare(self, old: Vocabulary, new: Vocabulary) -> Set[Tuple[int, int]]:
        """Each namespace's size before and after, given that no entry has moved."""
        sizes = set()
        for namespace in sorted(old.get_namespaces() & new.get_namespaces()):
            before, after = (vocab.get_token_to_index_vocabulary(namespace) for vocab in (old, new))
            if not before.items() <= after.items():
                raise ConfigurationError(
                    f"vocabulary: the namespace {namespace!r} does not begin as the archive's "
                    f"does. Set it to {{type: 'extend', directory: '{self._archive_file}'}}."
                )
            if before:
                sizes.add((len(before), len(after)))
        return sizes


def _read_archive(name: str) -> Tuple[Dict[str, Tensor], Vocabulary]:
    """The weights and the vocabulary, without building a model that may need other packages."""
    path = Path(name)
    if not (path.is_dir() or path.is_file()):
        raise ConfigurationError(f"archive_file: {name} does not exist")
    try:
        with unpacked(path) as folder:
            weights = read_state_dict(get_weights_path(folder))
            return weights, Vocabulary.from_files(Path(folder, "vocabulary"))
    except (OSError, InputError) as error:
        raise ConfigurationError(f"archive_file: {name} is not a trained model: {error}") from None

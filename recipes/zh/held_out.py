"""Keep whatever resembles a dev, test or check sentence out of training."""

import re
from collections.abc import Iterable
from pathlib import Path

from recipes.zh.standoff import Labelled
from recipes.zh.texts import key_of, sentences
from sshm.features.folding import fold_characters

# The hashes of sentences that resemble one in the sets of people's labels that the card reports on.
# Those sets may not be passed on, so the comparison, by the rule below, is stored.
_CHECKED = Path(__file__).with_name("checked.txt")
_RUN = 12  # characters


def _runs(text: str) -> set[str]:
    plain = re.sub(r"\W", "", fold_characters(text))
    return {plain[at : at + _RUN] for at in range(max(1, len(plain) - _RUN + 1))}


class HeldOut:
    """Holds any sentence that shares over a third of its runs of characters with those added.

    One shared run would be too strict: it would bar every formula of a judgment.
    """

    def __init__(self, data: Path, labels: Iterable[Labelled] = ()) -> None:
        self._keys = set(_CHECKED.read_text("utf-8").split())
        self._runs: set[str] = set()
        for split in ("gsd-dev", "gsd-test"):
            for text in sentences(data, split).values():
                self.add(text)
        for labelled in labels:
            self.add(labelled.text)

    def add(self, text: str) -> None:
        self._runs |= _runs(text)

    def __contains__(self, text: str) -> bool:
        runs = _runs(text)
        return key_of(text) in self._keys or len(runs & self._runs) > len(runs) / 3

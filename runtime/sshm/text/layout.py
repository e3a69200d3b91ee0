"""The text that a reader sees, without its layout, and the way back to the text as given."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain

from sshm.text.characters import Offsets
from sshm.text.edits import Edit, Edited
from sshm.text.html import html_markup
from sshm.text.markdown import inline_marks, line_marks, table_cells
from sshm.text.spacing import colour_codes, invisible, letter_spacing
from sshm.text.wrapping import unwrapping

# Most text has none of these, and is spared the search for each kind of layout.
_MAY_HAVE_LAYOUT = re.compile(
    r"[\s\x1b\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff<&*_`~|\]=-]"
)


class PlainText:
    """`text` is `source` without markup, hard wrapping, letter spacing or invisible characters.

    With `wrapped`, every single line break is taken out, or none. By default each is judged.
    """

    def __init__(self, source: str, wrapped: bool | None = None) -> None:
        self.source = self.text = source
        self._steps: list[Edited] = []
        if not _MAY_HAVE_LAYOUT.search(source):
            return
        # Lines were wrapped with their markup in them, so their widths are read before it goes.
        self._apply(colour_codes, invisible, partial(unwrapping, wrapped=wrapped), html_markup)
        self._apply(line_marks, table_cells, inline_marks, letter_spacing)

    @property
    def is_as_given(self) -> bool:
        return not self._steps

    def in_source(self, span: Offsets) -> Offsets:
        for step in reversed(self._steps):
            span = step.original(span)
        return span

    def _apply(self, *finders: Callable[[str], Iterable[Edit]]) -> None:
        for find in finders:
            edits = iter(find(self.text))
            if first := next(edits, None):
                self._steps.append(Edited(self.text, chain([first], edits)))
                self.text = self._steps[-1].text

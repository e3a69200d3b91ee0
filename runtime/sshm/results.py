"""What prediction returns: parses that can show themselves, documents of them, and failures."""

from dataclasses import dataclass
from typing import Iterator, List, Union

from sshm.parse import Argument, Entity, Frame, Json, Parse
from sshm.views import html, table
from sshm.views.rows import Row, frame_rows

__all__ = ["Analysis", "Argument", "Document", "Entity", "Failure", "Frame", "Json", "Result"]


@dataclass(frozen=True)
class Analysis(Parse):
    """One sentence. `print` shows it as a table, and a notebook draws it."""

    def rows(self) -> List[Row]:
        """One dict for each frame, as in the CSV. `pandas.DataFrame` takes the list as it is."""
        return frame_rows([self])

    def __str__(self) -> str:
        return table.render(self)

    def _repr_html_(self) -> str:
        return html.STYLE + html.LEGEND + html.render(self)


@dataclass(frozen=True)
class Document:
    """The sentences of a text. Index it or iterate over it like a list."""

    sentences: List[Analysis]

    def __len__(self) -> int:
        return len(self.sentences)

    def __iter__(self) -> Iterator[Analysis]:
        return iter(self.sentences)

    def __getitem__(self, index: int) -> Analysis:
        return self.sentences[index]

    def to_json(self) -> Json:
        return {"sentences": [sentence.to_json() for sentence in self]}

    def rows(self) -> List[Row]:
        """One dict for each frame, as in the CSV. `pandas.DataFrame` takes the list as it is."""
        return frame_rows(self.sentences)

    def __str__(self) -> str:
        return "\n".join(map(table.render, self))

    def _repr_html_(self) -> str:
        return html.STYLE + html.LEGEND + "".join(map(html.render, self))


@dataclass(frozen=True)
class Failure:
    """Stands in a stream of results for a record that could not be analysed."""

    error: str
    internal: bool = False  # the model failed, though the record was valid

    def to_json(self) -> Json:
        return {"error": self.error}


Result = Union[Analysis, Document, Failure]

"""What prediction returns: sentences and documents that can show themselves, and failures."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sshm.document import Argument, Document, Frame, Json, Sentence
from sshm.events import Event, EventTypes
from sshm.layers import Layer
from sshm.views import html, rows, terminal


@dataclass(eq=False)
class Analysis(Sentence):
    """A sentence from a model. `print` shows it as a table, and a notebook draws it."""

    # The model's own, so that all its tables have the same columns.
    layers: Sequence[Layer] = field(default=(), repr=False)
    # If the analyser has event types: those, and their matches in this sentence.
    event_types: EventTypes | None = field(default=None, repr=False)
    events: Sequence[Event] | None = None
    left_out: int = field(default=0, repr=False)  # frames that a filter has taken away

    def rows(self) -> list[rows.Row]:
        """A dict for each frame or match, as in the CSV. `pandas.DataFrame` takes the list."""
        return Analyses([self]).rows()

    def to_json(self) -> Json:
        events = {} if self.events is None else {"events": [e.to_json() for e in self.events]}
        return super().to_json() | events

    def to_sentence(self) -> Sentence:
        """The labels alone, without phrases or probabilities. Names become `ner` tags."""
        frames = self.frames and [
            Frame(each.predicate, each.sense, [Argument(*role) for role in each.roles], each.tags)
            for each in self.frames
        ]
        return Sentence(self.words, self.word_tags, self.heads, self.relations, frames, self.lemmas)

    def __str__(self) -> str:
        return terminal.render(self)

    def _repr_html_(self) -> str:
        return Analyses([self])._repr_html_()


class Analyses(Document[Analysis]):
    """A document from a model, which shows itself as its sentences do."""

    _sentence = Analysis.from_json

    def rows(self) -> list[rows.Row]:
        if self and (types := self[0].event_types):
            return [row for each in self for row in types.rows(each, each.events or ())]
        return rows.frame_rows(self.sentences, self[0].layers if self else ())

    def __str__(self) -> str:
        return "\n".join(map(terminal.render, self))

    def _repr_html_(self) -> str:
        legend = html.legend(self[0].layers if self else ())
        return html.STYLE + legend + "".join(map(html.render, self))


@dataclass(frozen=True)
class Failure:
    """Stands in a stream of results for a record that could not be analysed."""

    error: str
    internal: bool = False  # the model failed, though the record was valid

    def to_json(self) -> Json:
        return {"error": self.error}


Result = Analysis | Analyses | Failure


def sentences_of(result: Result) -> list[Analysis]:
    if isinstance(result, Failure):
        return []
    return result.sentences if isinstance(result, Analyses) else [result]

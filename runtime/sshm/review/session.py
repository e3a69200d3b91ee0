"""One review: the sentences on offer, a person's edits to them, and the model that helps."""

import re
import unicodedata
from collections.abc import Iterable

from sshm.analysis.analyser import Analyser
from sshm.document import STATUS, Json, Sentence
from sshm.errors import InputError
from sshm.labels import NO_LABEL
from sshm.languages import Language
from sshm.layers import ENTITIES, FRAME_TAGS, FRAMES
from sshm.review.choosing import without_near_repeats
from sshm.review.corrections import Corrections, Entry
from sshm.review.draft import Draft, layers_at

_NAME_TYPE = re.compile(r"\w[\w-]{0,31}")
_FROM_THE_PAGE = {"do": str, "start": int, "end": int, "event": int, "label": str}


class StaleError(InputError):
    """The person acted on what they saw, and the sentence has changed since."""


class Session:
    """Those that the file holds come first, in its order, and then the `candidates`."""

    def __init__(self, analyser: Analyser, file: Corrections, candidates: Iterable[Entry]) -> None:
        self._analyser, self._file = analyser, file
        self._offered = {key: entry._replace(edits=()) for key, entry in file.entries.items()}
        self._waiting = without_near_repeats(candidates, [e.text for e in self._offered.values()])
        labels = {
            each.kind: each.labels
            for each in reversed(analyser.layers)
            if each.kind != FRAME_TAGS or each.name == STATUS
        }
        self.roles = sorted(set(labels.get(FRAMES, ())) - {NO_LABEL})
        self.statuses = list(labels.get(FRAME_TAGS, ()))
        self._name_types = {tag[2:] for tag in labels.get(ENTITIES, ()) if tag != "O"}

    @property
    def entries(self) -> dict[str, Entry]:
        """Every sentence that has been offered, in that order."""
        return {**self._offered, **self._file.entries}

    @property
    def name_types(self) -> list[str]:
        """The model's, and the person's own."""
        edits = (edit for entry in self._file.entries.values() for edit in entry.edits)
        own = {edit["label"] for edit in edits if edit["do"] == "name" and "label" in edit}
        return sorted(self._name_types) + sorted(own - self._name_types)

    def current(self) -> Entry | None:
        """Where the person was. `None` when nothing is left."""
        last = next(reversed(self._file.entries.values()), None)
        if last and not last.is_left:
            return last
        return next((e for e in self.entries.values() if not e.edits), None) or self._offer()

    def beside(self, key: str | None, step: int) -> Entry | None:
        """The next sentence, or with a `step` of -1 the one before. `None` is past the last."""
        entries = self.entries
        keys = list(entries)
        at = max(0, (len(keys) if key is None else keys.index(self.entry(key).key)) + step)
        return entries[keys[at]] if at < len(keys) else self._offer()

    def entry(self, key: str) -> Entry:
        if key not in (entries := self.entries):
            raise StaleError("this sentence is not on offer now; reload the page")
        return entries[key]

    def edit(self, key: str, edit: Json, revision: str | None = None) -> Entry:
        """Save an edit. Accepting needs the `revision` that the person saw; the others do not."""
        entry, edit = self.entry(key), self._checked(edit)
        if edit["do"] == "accept" and revision != entry.revision:
            raise StaleError("the sentence has changed since it was shown")
        if entry.is_left and (edit["do"] == "skip" or edit == entry.edits[-1]):
            return entry
        draft = entry.draft()
        draft.apply(edit)
        entry = entry._replace(edits=(*entry.edits, {**edit, **self._help_with(edit, draft)}))
        self._file.save(entry)
        return entry

    def undo(self, key: str | None, revision: str | None) -> Entry | None:
        """Take back the sentence's last edit or, if it has none, the last edit of all."""
        entry = None if key is None else self.entry(key)
        if entry and revision != entry.revision:
            raise StaleError("the sentence has changed since it was shown")
        if not (entry and entry.edits):
            entry = next(reversed(self._file.entries.values()), entry)
        if entry and entry.edits:
            self._file.save(entry := entry._replace(edits=entry.edits[:-1]))
            self._offered.setdefault(entry.key, entry._replace(edits=()))
        return entry

    def _offer(self) -> Entry | None:
        if entry := next(self._waiting, None):
            self._offered[entry.key] = entry
        return entry

    def _checked(self, edit: Json) -> Json:
        edit = {key: edit[key] for key in _FROM_THE_PAGE if edit.get(key) is not None}
        if "do" not in edit or any(type(edit[key]) is not _FROM_THE_PAGE[key] for key in edit):
            raise InputError("this is not an edit")
        if "label" not in edit:
            return edit
        if edit["do"] == "name":
            kind = unicodedata.normalize("NFKC", edit["label"]).strip()
            if not _NAME_TYPE.fullmatch(kind):
                raise InputError("a type of name is one word of letters or digits, such as DRUG")
            known = {each.casefold(): each for each in self.name_types}
            return {**edit, "label": known.get(kind.casefold(), kind.upper())}
        if edit["label"] not in {"role": self.roles, "status": self.statuses}.get(edit["do"], ()):
            raise InputError(f"{edit['label']!r} is not among the model's labels")
        return edit

    def _help_with(self, edit: Json, draft: Draft) -> Json:
        """What the model adds to an edit. It is saved too, so that no other model changes it."""
        if edit["do"] != "predicate" and not (edit["do"] == "role" and "label" in edit):
            return {}
        words = [draft.text[start:end] for start, end in draft.words]
        chosen = [
            number
            for number, (start, end) in enumerate(draft.words, 1)
            if start < edit["end"] and edit["start"] < end
        ]
        language = self._analyser.language
        if edit["do"] == "role":
            head = _head_of(chosen, self._analyser.analyse_tokens(words), language)
            return {"head": draft.words[head - 1][0]}
        found = self._analyser.analyse_tokens(words, predicates=chosen)
        return {"guess": layers_at(found, draft.words, language)["events"][0]}


def _head_of(phrase: list[int], sentence: Sentence, language: Language) -> int:
    """The word that most of the others depend on. In a Chinese name, that is its last word."""
    heads = sentence.heads
    tops = []
    for word in phrase:
        for _ in phrase:  # a bound, for a model whose heads may form a cycle
            word = heads[word - 1] if heads and heads[word - 1] in phrase else word
        tops.append(word)
    head = max(reversed(tops), key=tops.count)
    names = (name.span for name in sentence.entities or () if language.names_end_in_head)
    return next((min(last, phrase[-1]) for first, last in names if first <= head <= last), head)

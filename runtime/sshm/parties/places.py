"""What each phrase is to the verbs of its sentence. A phrase is known by its key word."""

from sshm.document import Argument, Entity, Frame, Span
from sshm.folded import Folded, holds
from sshm.parties.gaps import CORE
from sshm.parties.lexicon import Lexicon
from sshm.parties.phrases import Phrases

Place = tuple[Frame, Argument]

NAMED_ROLES = (*CORE, "AM-LOC")


class Places:
    def __init__(self, words: Folded, lexicon: Lexicon, phrases: Phrases) -> None:
        self._words, self._lexicon = words, lexicon
        self._frames = words.sentence.frames or ()
        self.names: dict[Span, list[Entity]] = {}  # that each phrase is
        self.at: dict[int, list[Place]] = {}  # by key word
        for frame in self._frames:
            for each in frame.arguments or ():
                if each.role in NAMED_ROLES:
                    if each.extent not in self.names:
                        self.names[each.extent] = phrases.names_of(each)
                    if each.role in CORE:
                        self.at.setdefault(self._key_word(each), []).append((frame, each))

    def filled_by(self, span: Span) -> list[Place]:
        """The places whose whole phrase is those words."""
        return [place for place in self.at.get(span[1], ()) if place[1].extent == span]

    def is_subject(self, word: int) -> bool:
        return any(self._comes_as_subject(*place) for place in self.at.get(word, ()))

    def is_complement(self, word: int) -> bool:
        """Of a verb such as 是 or 名叫, and of nothing else."""
        places, copulas = self.at.get(word, ()), self._lexicon.copulas
        return bool(places) and all(
            self._words[frame.predicate] in copulas and argument.head > frame.predicate
            for frame, argument in places
        )

    def only_describes(self, word: int) -> bool:
        """行人很多的街道 is about the street."""
        relations = self._words.sentence.relations
        return relations is not None and all(
            relations[frame.predicate - 1].startswith("acl") and argument.head < frame.predicate
            for frame, argument in self.at[word]
        )

    def beside(self, span: Span, subject: int | None) -> list[int]:
        """Who it cannot be: in 赵某打了他, he is not 赵某. `subject` is the last before it."""
        words, lexicon = self._words, self._lexicon
        found = [subject] if subject and words[span[0] - 1] in lexicon.causing else []
        for frame, own in self.filled_by(span):
            if (verb := words[frame.predicate]) not in lexicon.copulas:
                others = [e for e in frame.arguments or () if e.role in CORE and e is not own]
                found += map(self._key_word, others)
                has_doer = verb in lexicon.undergone or "A0" in [e.role for e in (own, *others)]
                if subject and not has_doer and not self._comes_as_subject(frame, own):
                    found += [subject] * any(each.role == "A0" for _, each in self.at[subject])
        return found

    def doers_over(self, span: Span) -> list[int]:
        """Of the verbs before it in whose arguments it stands: 赵某 in 赵某称自己没去."""
        return [
            self._key_word(doer)
            for frame in self._frames
            if frame.predicate < span[0]
            and any(holds(each.extent, span) for each in frame.arguments or ())
            for doer in frame.arguments or ()
            if doer.role == "A0" and doer.head < span[0]
        ]

    def _key_word(self, argument: Argument) -> int:
        first, last = extent = argument.extent
        if names := self.names[extent]:
            return names[-1].span[1]
        return last if self._words.text(first, last) in self._lexicon.anaphors else argument.head

    def _comes_as_subject(self, frame: Frame, argument: Argument) -> bool:
        words, first, markers = self._words, argument.extent[0], self._lexicon.object_markers
        if first >= frame.predicate or words[first - 1] in markers or words[first] in markers:
            return False
        # The model may take the adverb 曾 for a surname, or begin an agent's phrase too early.
        upos = words.sentence.upos
        return words[argument.head - 1] != "被" and not (upos and upos[argument.head - 1] == "ADV")

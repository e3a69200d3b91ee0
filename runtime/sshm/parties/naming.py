"""Read a document in order, and give each argument the name that it is or stands for."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sshm.document import Argument, Entity, Sentence, Span
from sshm.folded import Folded
from sshm.parties.gaps import without_subject
from sshm.parties.lexicon import LEXICONS, Anaphor, Lexicon
from sshm.parties.phrases import Phrases
from sshm.parties.places import NAMED_ROLES, Places
from sshm.parties.salience import Party, Stage

# What a mention adds to a party's weight.
_FIRST_SUBJECT, _SUBJECT, _OTHER = 4.0, 3.0, 1.0
_QUOTED = 0.2  # of that, within someone's speech
_UNNAMED = 0.4  # likewise, since most people without a name only pass through
_UNNAMED_SUBJECT = 0.7

_LONGEST_QUOTATION = 8  # sentences. After these, its mark was never closed.


def add_names(document: Sequence[Sentence], language: str, memory: "Memory | None" = None) -> None:
    """A language without a lexicon, or a model that finds no entities, gives no names.

    With the `memory` of the paragraphs before it, `document` is the next paragraph.
    """
    if memory is None and not any(sentence.entities for sentence in document):
        return  # as in most reviews
    if lexicon := LEXICONS.get(language):
        memory = memory or Memory()
        memory.next_paragraph()
        for sentence in document:
            if sentence.words and sentence.entities is not None and sentence.frames is not None:
                memory.stage.next_sentence()
                _Reading(sentence, lexicon, memory).name_arguments()
                memory.is_new_paragraph = False


class Memory:
    """What carries over from one sentence to the next."""

    def __init__(self) -> None:
        self.stage = Stage()
        self.topic: Party | None = None  # the subject of the last sentence
        self.titled: dict[str, set[str]] = defaultdict(set)  # 被告人: all who were called so
        self.quoted_for = 0  # sentences since a quotation opened, counting its first
        self.titled_above: dict[str, set[str]] = defaultdict(set)  # in earlier paragraphs
        self.is_new_paragraph = False

    def next_paragraph(self) -> None:
        """It may be about something else, so its own parties come first."""
        for title, names in self.titled.items():
            if len(self.titled_above[title]) < 2:  # two are as doubtful as many
                self.titled_above[title] |= names
        self.titled.clear()
        self.stage.next_sentence()
        self.quoted_for, self.is_new_paragraph = 0, True


class _Reading:
    def __init__(self, sentence: Sentence, lexicon: Lexicon, memory: Memory) -> None:
        self._frames = sentence.frames or ()
        self._words = Folded(sentence)
        self._lexicon, self._memory, self._stage = lexicon, memory, memory.stage
        self._phrases = Phrases(self._words, lexicon, self._stage.known_names())
        self._places = Places(self._words, lexicon, self._phrases)
        self._party_at: dict[int, Party] = {}  # by the last word of its mention
        self._pointing: dict[Span, str] = {}  # the name that each anaphor stands for
        self._subjects: list[int] = []  # outside quotations
        self._opening = self._end_of_opening()

    def name_arguments(self) -> None:
        quoted, starts, done = self._quoted_words(), self._lexicon.anaphor_starts, 0
        pointing = [at for at, word in enumerate(self._words.words) if word in starts]
        for at in sorted({*self._phrases.name_at, *pointing, *self._places.at}):
            if at > done:
                done = self._mention(at, at in quoted)
        for frame in self._frames:
            if frame.arguments:
                frame.arguments = [self._with_name(each) for each in frame.arguments]
        self._carry_topic(quoted)

    def _end_of_opening(self) -> int:
        """被告人赵某，男，汉族 has no verb, but it has a subject. So has 被告人：赵某."""
        if all(each.type != "PER" for each in self._phrases.name_at.values()):
            return 0
        words, end = self._words, self._words.clause(1)[1] - 1
        if words[end + 1] == ":" and words[end + 2] and words.text(1, end) in self._lexicon.titles:
            end = words.clause(end + 2)[1] - 1
        return end if all(each.predicate > end for each in self._frames) else 0

    def _mention(self, at: int, is_quoted: bool) -> int:
        """Take in whatever starts at a word, and say where it ends."""
        words, party, span = self._words, None, None
        if name := self._phrases.name_at.get(at):
            party, at = self._introduced(name), name.span[1]
        elif span := self._anaphor_at(at):
            party, at = self._resolved(span, is_quoted), span[1]
        elif at in self._places.at:
            party = self._described(at)
        if at not in self._places.at and party is None:
            return at
        is_subject = self._places.is_subject(at)
        weight = _OTHER
        if is_subject and not words[at].endswith(self._lexicon.no_subjects):
            weight = _SUBJECT if self._subjects else _FIRST_SUBJECT
            weight = _OTHER if self._places.only_describes(at) else weight
            self._subjects += [] if is_quoted else [at]
        elif name and name.type == "PER" and (at == self._opening or self._is_presented(at)):
            weight = _FIRST_SUBJECT
        if party:
            self._party_at[at] = party
            if not party.name:
                weight *= _UNNAMED_SUBJECT if is_subject and not span else _UNNAMED
            party.weight += weight * (_QUOTED if is_quoted else 1)
            party.was_subject |= is_subject
            party.gender = party.gender or self._lexicon.genders.get(words[at])
        return at

    def _is_presented(self, at: int) -> bool:
        """有个人叫赵某 presents him. 孙某想见的是赵某 is still about 孙某."""
        subjects = map(self._party_at.get, self._subjects)
        return self._places.is_complement(at) and not any(each and each.name for each in subjects)

    def _introduced(self, name: Entity) -> Party:
        first, last = name.span
        words, party = self._words, self._stage.named(name.type, name.text)
        for word in (words[first - 1], words[last + 1]):
            party.gender = party.gender or self._lexicon.genders.get(word)
        noun = first - 1
        if words[noun] in self._lexicon.copulas:  # 有个儿子，名叫伊安
            noun -= 1 + (words[noun - 1] == ",")
        self._stage.unmask(words[noun], party)
        before = (words.text(first - count, first - 1) for count in (3, 2, 1))
        if title := next((each for each in before if each in self._lexicon.titles), None):
            self._memory.titled[title].add(name.text)
            if words[last + 1] in self._lexicon.conjunctions:
                self._memory.titled[title].add("")  # and others
        party.was_subject |= bool(self._lexicon.issuer.match(words.text(last + 1, last + 8)))
        if (author := self._lexicon.author) and author[1].match(words.text(last + 1, last + 5)):
            self._memory.titled[author[0]].add(name.text)
        lists = (self._places.names[each.extent] for _, each in self._places.at.get(last, ()))
        if members := next((each for each in lists if each[1:]), None):
            party.weight += _OTHER
            return self._stage.named(name.type, self._joined(members), is_plural=True)
        return party

    def _described(self, at: int) -> Party | None:
        """Someone without a name, or a title that only one person has had."""
        words, lexicon, places = self._words, self._lexicon, self._places.at[at]
        extent = places[0][1].extent
        title = words.text(*extent)
        holders = self._memory.titled.get(title) or self._memory.titled_above.get(title, set())
        if len(holders) == 1:
            self._pointing[extent] = (name := next(iter(holders)))
            return self._stage.named("PER", name) if title in lexicon.titles else None
        if self._places.is_complement(at):
            return None  # 他是个医生 brings nobody new
        speaks = any(a.role == "A0" and words[f.predicate] in lexicon.speech for f, a in places)
        is_plural = words[at].endswith("们")
        if words[at] in lexicon.speakers:
            return None
        if speaks or is_plural or words[at] in lexicon.genders or lexicon.person.search(words[at]):
            return self._stage.unnamed("PER", words[at], is_plural)
        return self._stage.unnamed("ORG", words[at]) if words[at] == lexicon.company else None

    def _anaphor_at(self, at: int) -> Span | None:
        words, anaphors = self._words, self._lexicon.anaphors
        for last in (at + 2, at + 1, at) if words[at] in self._lexicon.anaphor_starts else ():
            if words[last] and (anaphor := anaphors.get(words.text(at, last))):
                # A noun points back only where it is the whole phrase: 公司, but not 一家公司.
                is_whole = self._places.filled_by((at, last))
                return (at, last) if is_whole or not anaphor.needs_subject else None
        return None

    def _resolved(self, span: Span, is_quoted: bool) -> Party | None:
        word = self._words.text(*span)
        anaphor = self._lexicon.anaphors[word]
        if is_quoted and "PER" in anaphor.types:
            return None  # a speaker's "he" is someone on his own mind
        if anaphor.is_reflexive:
            doers = [at for at in self._places.doers_over(span)[-1:] if at in self._party_at]
            party = next(map(self._party_at.get, doers or self._subjects[-1:]), None)
        else:
            party = self._said_to_be(span) or self._foremost(span, anaphor)
        if party is None:
            return None if anaphor.is_reflexive else self._unknown(word, anaphor)
        party.gender = party.gender or anaphor.gender
        if party.name:
            self._pointing[span] = party.name
        return party

    def _unknown(self, word: str, anaphor: Anaphor) -> Party | None:
        """Whoever he is, the next "he" may be him again."""
        if anaphor.types != ("PER",):
            return None
        party = self._stage.unnamed("PER", anaphor.gender or word, anaphor.is_plural)
        party.gender = anaphor.gender
        return party

    def _foremost(self, span: Span, anaphor: Anaphor) -> Party | None:
        words = self._places.beside(span, self._subjects[-1] if self._subjects else None)
        others = [self._party_at.get(at) or self._known_at(at) for at in words]
        if self._words[span[0] - 1] in self._lexicon.causing and self._party_at:
            last = self._party_at[max(self._party_at)]  # 找到林某，让其帮忙
            if last not in others and last.type == "PER" and last.fits(anaphor):
                return last
        return self._stage.meant_by(anaphor, others)

    def _known_at(self, word: int) -> Party | None:
        """In 他问赵某, the name is yet to be read."""
        name = self._phrases.name_at.get(word)
        return self._stage.called(name.text if name else self._words[word])

    def _said_to_be(self, span: Span) -> Party | None:
        """他就是赵某"""
        for frame, _ in self._places.filled_by(span):
            verb, name = frame.predicate, self._phrases.name_at.get(frame.predicate + 1)
            is_next = 0 < verb - span[1] < 3 and not frame.negated
            if is_next and name and name.type == "PER" and self._places.is_complement(name.span[1]):
                return self._stage.named(name.type, name.text)
        return None

    def _with_name(self, argument: Argument) -> Argument:
        if argument.role not in NAMED_ROLES:
            return argument
        names = self._places.names[argument.extent]
        name = self._joined(names) if names else self._pointing.get(argument.extent)
        return replace(argument, name=name) if name else argument

    def _joined(self, names: list[Entity]) -> str:
        return self._lexicon.separator.join(each.text for each in names)

    def _carry_topic(self, quoted: set[int]) -> None:
        """Lend the last sentence's subject to verbs that lack one, and keep this one's."""
        topic, lent = self._memory.topic, False
        # Lines may be a list of reviews, whose dropped subjects are their writers.
        is_sequel = self._words[1] in self._lexicon.sequels
        is_fresh_start = self._memory.is_new_paragraph and not is_sequel
        if topic and topic.name and self._may_go_on(topic):
            for frame, role in without_subject(self._words, self._lexicon, self._subjects):
                if frame.predicate not in quoted and (role != "A0" or not is_fresh_start):
                    frame.implied, lent = {role: topic.name}, True
            topic.weight += _FIRST_SUBJECT * lent
        opening = self._party_at.get(self._opening)
        if opening and opening.type == "PER":
            self._memory.topic = opening
        elif any(map(self._party_at.get, self._subjects)) or (self._subjects and not lent):
            first, *others = map(self._party_at.get, self._subjects)
            has_rival = any(each and each is not first for each in others)
            self._memory.topic = None if has_rival else first
        elif not lent:
            self._memory.topic = None

    def _may_go_on(self, topic: Party) -> bool:
        """After a body, a sentence with no subject is as often a slogan, so it needs a 随后."""
        if not self._lexicon.drops_subjects:
            return False
        return topic.type == "PER" or (
            topic.type == "ORG" and self._words[1] in self._lexicon.sequels
        )

    def _quoted_words(self) -> set[int]:
        memory, quoted = self._memory, set()
        if memory.quoted_for:
            memory.quoted_for = (memory.quoted_for + 1) % _LONGEST_QUOTATION
        for at, word in enumerate(self._words.sentence.words, 1):
            if word in ("“", "「") or (word == '"' and not memory.quoted_for):
                memory.quoted_for = 1
            elif word in ("”", "」", '"'):
                memory.quoted_for = 0
            elif memory.quoted_for:
                quoted.add(at)
        return quoted

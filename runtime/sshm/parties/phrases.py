"""The names that a phrase is: 赵某 for 被告人赵某, and none for 赵某的手机."""

from collections.abc import Mapping

from sshm.document import Argument, Entity, Span
from sshm.folded import Folded, holds
from sshm.parties.lexicon import Lexicon


class Phrases:
    def __init__(self, words: Folded, lexicon: Lexicon, known: Mapping[str, str]) -> None:
        self._words, self._lexicon = words, lexicon
        sentence = words.sentence
        names = _whole_names(words, lexicon)
        self.name_at = {at: each for each in names for at in range(each.span[0], each.span[1] + 1)}
        for at, word in enumerate(sentence.words, 1):
            if word in known:  # the model may miss a name that it found before
                self.name_at.setdefault(at, Entity(known[word], (at, at), word))
        self._verbs = {each.predicate for each in sentence.frames or ()} - self.name_at.keys()

    def names_of(self, argument: Argument) -> list[Entity]:
        """One for each member of a list, or none at all."""
        first, last = argument.extent
        if self.name_at.keys().isdisjoint(range(first, last + 1)):
            return []
        if self._lexicon.ends_with_head:
            return self._at_end(first, last)
        return self._at_head(argument)

    def _at_end(self, first: int, last: int) -> list[Entity]:
        words = self._words
        for at in range(first, last - 2):  # 一位名叫王芳的工程师
            name = self.name_at.get(at + 1) if words[at] in ("名叫", "叫", "名为") else None
            if name and words[name.span[1] + 1] == "的" and last - name.span[1] < 5:
                return [name] if all(verb <= at for verb in self._verbs if verb <= last) else []
        outside = self._outside_brackets(first, last)
        modifiers_end = max((at for at in outside if words[at] == "的"), default=first - 1)
        core = [at for at in outside if at > modifiers_end]
        if not core or any(at in self._verbs or words[at] in (",", ";") for at in core):
            return []  # a clause
        if self._is_in_a_list_before(first, modifiers_end):
            return []
        names: list[Entity] = []
        start = core[0]
        for end in [*(at for at in core if self._joins(at)), last + 1]:
            inside = [self.name_at[at] for at in core if start <= at < end and at in self.name_at]
            if inside and self._lexicon.after_name.fullmatch(
                words.text(inside[-1].span[1] + 1, end - 1)
            ):
                names.append(inside[-1])
            elif words[end] != "、" or end > last:
                return []
            start = end + 1  # what has no name before 、 is one of several titles
        is_alike = len({each.type == "PER" for each in names}) == 1
        return names if is_alike or self._are_only_names(core) else []

    def _is_in_a_list_before(self, first: int, last: int) -> bool:
        """In 王芳和她的同事李明, the last name is not all who are meant."""
        words = self._words
        return any(
            at - 1 in self.name_at and self._joins(at) and words[at + 1] in ("他", "她", "其")
            for at in range(first + 1, last)
        )

    def _at_head(self, argument: Argument) -> list[Entity]:
        if argument.head not in self.name_at:
            return []
        names = [self.name_at[argument.head]]
        last, at = argument.extent[1], names[0].span[1] + 1
        is_closed = True  # by "and"; "Paris, France" is no list
        while at < last and (self._joins(at) or self._words[at] == ","):
            is_joined = self._joins(at) or self._joins(at + 1)
            at += 1 + self._joins(at + 1)
            if at not in self.name_at:
                return [] if is_joined else names[: None if is_closed else 1]
            names.append(self.name_at[at])
            is_closed, at = is_joined, names[-1].span[1] + 1
        return names if is_closed else names[:1]

    def _joins(self, word: int) -> bool:
        return self._words[word] in self._lexicon.conjunctions and word not in self.name_at

    def _are_only_names(self, words: list[int]) -> bool:
        return all(at in self.name_at or self._joins(at) for at in words)

    def _outside_brackets(self, first: int, last: int) -> list[int]:
        outside, depth = [], 0
        for at in range(first, last + 1):
            word = "" if at in self.name_at else self._words[at]
            depth += word in ("(", "《")
            outside += [] if depth else [at]
            depth -= bool(depth) and word in (")", "》")
        return outside


def _whole_names(words: Folded, lexicon: Lexicon) -> list[Entity]:
    """An address is one name, a lone surname takes its title, and a gloss in brackets is none."""
    names: list[Entity] = []
    for name in words.sentence.entities or ():
        span: Span = name.span
        follows = words[span[0] - 2] == ")" or (names and names[-1].span[1] + 2 == span[0])
        if follows and words[span[0] - 1] == "(":
            continue
        if names and name.type == names[-1].type == "LOC" and names[-1].span[1] + 1 == span[0]:
            span = names.pop().span[0], span[1]
        is_surname = name.type == "PER" and len(name.text) == 1
        if is_surname and words[span[1] + 1] and lexicon.after_name.fullmatch(words[span[1] + 1]):
            span = span[0], span[1] + 1
        if not (names and holds(names[-1].span, span)):
            names.append(
                name if span == name.span else Entity(name.type, span, words.sentence.phrase(span))
            )
    return names

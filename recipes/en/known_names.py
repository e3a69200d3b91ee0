"""The names that RoBERTa knows, and the student would never meet in so little text."""

from pathlib import Path

import sshm
from recipes.common import files
from recipes.en.word_vectors import commonest_spellings

# None says what kind of name it holds, so the teacher has to know.
_BLANKS = ("I read about {} yesterday .", "What do you think of {} ?", "We got a letter from {} .")


def write_known_names(teacher: sshm.Analyser, target: Path) -> None:
    """A sentence for each word that is a name, and of one type, wherever it stands."""
    words = [word for word in commonest_spellings() if word[0].isupper() and word[2:]]
    answers = (teacher([{"tokens": each.format(w).split()} for w in words]) for each in _BLANKS)
    known = []
    for word, *sentences in zip(words, *answers):
        first, *others = ([(name.type, name.text) for name in s.entities] for s in sentences)
        if [text for _, text in first] == [word] and all(names == first for names in others):
            known.append(sentences[0])
    files.write_sentences(known, target)

"""What a language's file may say."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    code: str  # as spaCy has it
    name: str = ""
    script: str = ""  # as Unicode has it
    example: str = ""  # for a page to offer
    # Where a model does not segment, its words are found by dictionary. Otherwise spaCy finds them.
    by_dictionary: bool = False
    inflects: bool = True  # otherwise a word is its own lemma
    # A type of name, and what a model reads for a dictionary's entry of that type.
    plain_names: tuple[tuple[str, str], ...] = ()

    # For phrases:
    role_markers: tuple[str, ...] = ()  # say who does what, as the role does, so they are left out
    place_words: tuple[str, ...] = ()  # head their object in the tree, but belong to its phrase
    split_modals: tuple[str, ...] = ()  # two words to a treebank, of which the second misleads

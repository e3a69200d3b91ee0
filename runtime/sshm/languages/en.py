"""English, and the word lists of its rules."""

from itertools import product

from sshm.languages.base import Language
from sshm.languages.en_lemmas import respelt

_NOT = ("n't", "n’t", "nt")

ENGLISH = Language(
    "en",
    "English",
    "Latin",
    example="Maria broke the window in Leeds yesterday. The firm has not paid its staff.",
    respell=respelt,
    plain_names=(("PER", "Mary"), ("LOC", "London"), ("ORG", "Microsoft")),
    agent_markers=("by",),
    contractions=frozenset(
        [*product(("ca", "wo", "sha", "ai"), _NOT), ("gon", "na"), ("wan", "na"), ("got", "ta")]
    ),
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These keep their dot. A title stands before a name, and so never ends a sentence.
TITLES = _words(
    """Mr Mrs Ms Messrs Dr Drs Prof St Mt Ft Gen Gov Sen Sens Rep Reps Rev Hon Pres Capt Col Lt Sgt
    Maj Adm Cmdr Cpl Pvt Fr mr mrs dr MR MRS DR v vs Vs VS cf eg ie e.g i.e viz approx Attn"""
)
ABBREVIATIONS = _words(
    """Inc Ltd Co Corp Bros Pty Dept Univ Assn Ave Blvd Rd Jr Sr Esq INC LTD CORP inc ltd corp
    Jan Feb Apr Jun Jul Aug Sep Sept Oct Nov Dec Mon Tue Tues Wed Thu Thur Thurs Fri
    Calif Fla Conn Mich Minn Tenn Wis Ariz Colo Okla etc al ext Ext Tel Vol vol Fig pp ft oz"""
)
# With a capital, one of these after an abbreviation starts a new sentence.
OPENING_WORDS = _words(
    """A An The This That These Those There Here I You He She It We They My Your His Her Its Our
    Their And But So Yet However If When While Although After As In On At For What Who Why How
    Please Thanks Then Now Also Some Many Most All"""
)
SPEECH_VERBS = _words(
    """said says asked asks cried shouted yelled replied answered exclaimed whispered added demanded
    called wondered wrote"""
)

PREFIXES = _words(
    "e non mid pre anti re post co over pro multi ex sub semi neo counter inter intra un vice mis"
)
UNITS = _words(
    """am pm k m b bn mm cm km kg mg lb lbs oz ft mph hr hrs h min mins yr yrs gb mb mw p x
    day days week weeks month months year years"""
)
FILE_ENDINGS = _words(
    """com org net edu gov io uk ca au de info doc docx xls xlsx ppt pptx pdf txt csv htm html jpg
    jpeg gif png zip exe js py"""
)

# Two words that are written as one without an apostrophe, and the length of the first.
JOINTS = {
    pair.replace("+", ""): pair.index("+")
    for pair in _words(
        """can+not gon+na wan+na got+ta out+ta lem+me gim+me i+m i+ve you+re they+re you+ve
        that+s there+s what+s he+s she+s ca+nt wo+nt ai+nt do+nt did+nt does+nt is+nt are+nt was+nt
        were+nt has+nt have+nt had+nt could+nt would+nt should+nt"""
    )
}

"""Plain words for the labels of roles, statuses and names."""

import re

# The ready model's roles: what a picture calls each, and what its legend adds.
ROLES = {
    "A0": ("who", "the one who does, feels or owns"),
    "A1": ("what", "what is acted on, said or changed"),
    "A2": ("to whom, to what", "a recipient, source, destination or result"),
    "AM-NEG": ("negation", "the word that denies the event"),
    "AM-MOD": ("modal", "can, must, will"),
    "AM-TMP": ("when", "a time, duration or frequency"),
    "AM-LOC": ("where", "the place of the event"),
    "AM-MNR": ("how", "a manner, means or instrument"),
    "AM-EXT": ("how much", "a degree or an amount of change"),
    "AM-CAU": ("why", "a cause"),
    "AM-PRP": ("what for", "a purpose or a beneficiary"),
}
# PropBank and the Chinese PropBank have more.
_PLAIN_ROLES = {role: plain for role, (plain, _) in ROLES.items()} | {
    "A3": "other party",
    "A4": "other party",
    "A5": "other party",
    "AM-ADV": "adverbial",
    "AM-BNF": "for whom",
    "AM-CND": "condition",
    "AM-COM": "with whom",
    "AM-DGR": "how much",
    "AM-DIR": "which way",
    "AM-DIS": "connective",
    "AM-FRQ": "how often",
    "AM-GOL": "goal",
    "AM-PNC": "what for",
    "AM-TPC": "topic",
}
HAPPENED = "happened"
STATUSES = {
    HAPPENED: "the text says that it happened, or holds",
    "not_happened": "it did not happen, was refused or was called off",
    "planned": "it is intended, promised or expected",
    "requested": "it is asked for, required, allowed or forbidden",
    "uncertain": "it is possible, supposed, alleged or disputed",
}
_PLAIN_NAMES = {
    "PER": "person",
    "PERSON": "person",
    "LOC": "place",
    "GPE": "place",
    "ORG": "organisation",
}


def standard_role(role: str) -> str:
    """One spelling for a role: ARG0 and C-A0 are A0, and ARGM-TMP and TMP are AM-TMP."""
    name = re.sub("^ARG", "A", re.sub("^[CR]-", "", role.upper()))
    return f"AM-{name}" if f"AM-{name}" in _PLAIN_ROLES else name


def plain_role(role: str) -> str | None:
    return _PLAIN_ROLES.get(standard_role(role))


def plain_name(kind: str) -> str:
    return _PLAIN_NAMES.get(kind, kind)

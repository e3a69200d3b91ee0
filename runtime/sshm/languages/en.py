"""English."""

from sshm.languages.base import Language

ENGLISH = Language(
    "en",
    "English",
    "Latin",
    example="Maria broke the window in Leeds yesterday. The firm has not paid its staff.",
    role_markers=("by",),
)

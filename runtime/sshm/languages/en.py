"""English."""

from sshm.languages.base import Language

ENGLISH = Language("en", role_markers=("by",))

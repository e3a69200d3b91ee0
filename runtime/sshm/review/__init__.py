"""Correcting a model's output in a page. `sshm.review.app` needs the `server` extra."""

MOST_SENTENCES = 10_000  # to read and rank at a start, unless the command is told otherwise

"""The processor time that values and names add to annotating news, from a file to a table."""

import tempfile
import time
from itertools import islice
from pathlib import Path
from unittest.mock import patch

import who

import sshm
from sshm.analysis import passes
from sshm.bulk.annotate import annotate_file

ARTICLES = 400


def added_share(data, model):
    """Both are timed within one run, so the load on the machine bears on them alike."""
    spent = 0.0

    def timed(function):
        def call(*arguments):
            nonlocal spent
            start = time.process_time()
            function(*arguments)
            spent += time.process_time() - start

        return call

    analyser = sshm.load(model)
    both = {name: timed(getattr(passes, name)) for name in ("add_values", "add_names")}
    with tempfile.TemporaryDirectory() as folder, patch.multiple(passes, **both):
        source = Path(folder, "news.txt")
        source.write_text("\n\n".join(islice(who.news(data), ARTICLES)), "utf-8")
        start = time.process_time()
        annotate_file(analyser, source, Path(folder, "out.csv"), "csv", "text")
        return spent / (time.process_time() - start - spent)

"""Write the corpus of the last pass: the labelled sentences, and plain text that a model labels.

python -m recipes.zh.rehearsal WORK REAL.sshm [--workers N]

On the labelled sentences alone, the model forgets the words, trees and names of Wikipedia, which
the first release had from its teachers. So that release labels Wikipedia's text. The newer model,
which has met the other kinds of text, labels those.
"""

from dataclasses import replace
from pathlib import Path
from random import Random

import sshm
from recipes.common import files
from recipes.zh import labelled
from recipes.zh.lessons import company_names, varied
from sshm_allennlp.data.distil import Teacher

_LINES = 2200  # of plain text, in each part


def write_part(model: sshm.Analyser, target: Path) -> None:
    work, teacher, random = target.parents[1], Teacher(model), Random(target.stem)
    gold = files.read_sentences(work / "completed" / target.name)
    taught = list(teacher.label(files.read_lines(work / "text" / target.name)[:_LINES]))
    sentences = varied([*gold, *taught], company_names(teacher, work, target.name), random)
    wikipedia = Teacher(str(work / "first.sshm")).label(
        files.read_lines(work / "wikipedia.jsonl")[int(target.stem) :: labelled.PARTS]
    )
    # Its frames have no status, and their phrases are read off the tree.
    files.write_sentences([*sentences, *(replace(s, frames=None) for s in wikipedia)], target)


def main() -> None:
    options = files.labelling_options(__doc__)
    targets = [options.work / f"rehearsal/{part}.jsonl" for part in range(labelled.PARTS)]
    files.write_missing(write_part, targets, options)


if __name__ == "__main__":
    main()

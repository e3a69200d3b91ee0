"""What correcting clinical notes and tuning on them gains, and what it costs on general text.

    python benchmarks/corrections.py zh dev.jsonl

The last argument is a general corpus with names, trees and roles. The corrections are
model-labelled, and are made as the review page makes them. Minutes are the whole `sshm tune`
command's, on one thread. --no-trial halves them and changes no other figure.
"""

import argparse
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import sshm
from sshm.formats import read_corpus, write_corpus
from sshm.review.corrections import Entry, open_corrections
from sshm.review.draft import guess_of
from sshm.review.session import Session

NOTES = Path(__file__).parent / "data" / "clinical.txt"
CORE = ("A0", "A1", "A2")
FEW, MANY = 30, 100


class Note(NamedTuple):
    text: str
    facts: (
        set  # ("name", start, end, type), ("predicate", start, end), ("role", at, start, end, role)
    )


def read_notes():
    for line in NOTES.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            marked, frames = line.split("|")
            text = re.sub(r"[][]", "", marked)
            facts = {
                ("name", name.start() - 2 * n, name.end() - 2 * n - 2, "DRUG")
                for n, name in enumerate(re.finditer(r"\[.*?\]", marked))
            }
            at = -1
            for verb, *arguments in map(str.split, frames.split(";")):
                at = re.compile(f"{verb}(?!者)").search(text, at + 1).start()  # 患 is not 患者
                facts.add(("predicate", at, at + len(verb)))
                for number, phrase in ((each[0], each[1:]) for each in arguments):
                    starts = [found.start() for found in re.finditer(re.escape(phrase), text)]
                    start = min(starts, key=lambda start: abs(start - at))
                    facts.add(("role", at, start, start + len(phrase), f"A{number}"))
            yield Note(text, facts)


def facts_in(draft):
    facts = {("name", *mark[:3]) for mark in draft.names.marks}
    for event in draft.events:
        word = draft.word_at(event.at)
        facts.add(("predicate", *word))
        facts |= {("role", word[0], *mark[:3]) for mark in event.roles.marks if mark.label in CORE}
    return facts


def guesses(model, notes):
    results = model([{"sentence": note.text} for note in notes])
    return [
        Entry(note.text, "", guess_of(result, model.language))
        for note, result in zip(notes, results)
    ]


def errors(model, notes):
    """What it misses and what it makes up, from raw text: each as (note, fact)."""
    drafts = (entry.draft() for entry in guesses(model, notes))
    return {(n.text, fact) for n, draft in zip(notes, drafts) for fact in n.facts ^ facts_in(draft)}


def edit_for(fact, is_wanted):
    kind, *rest = fact
    if kind == "predicate":
        return {"do": kind if is_wanted else "no predicate", "start": rest[0], "end": rest[1]}
    start, end, label = rest[-3:]
    event = rest[0] if kind == "role" else None
    label = label if is_wanted else None
    return {"do": kind, "event": event, "start": start, "end": end, "label": label}


def correct(model, notes, path, kinds=("predicate", "name", "role")):
    """Mend each note's facts of these kinds, and accept it. Returns the drafts."""
    drafts = []
    with open_corrections(path) as file:
        for note, entry in zip(notes, guesses(model, notes)):
            session = Session(model, file, [])
            file.save(entry := entry._replace(edits=({"do": "skip"},)))
            for kind in kinds:
                for is_wanted in (False, True):
                    wrong = facts_in(entry.draft()) ^ note.facts
                    for fact in sorted(
                        f for f in wrong if (f[0], f in note.facts) == (kind, is_wanted)
                    ):
                        entry = session.edit(entry.key, edit_for(fact, is_wanted))
                        if kind == "name" and is_wanted:
                            entry = session.edit(entry.key, {**edit_for(fact, False), "do": "word"})
            drafts.append(session.edit(entry.key, {"do": "accept"}, entry.revision).draft())
            left = {fact for fact in facts_in(drafts[-1]) ^ note.facts if fact[0] in kinds}
            assert not left, f"{note.text} is still wrong in {left}"
    return drafts


def with_every_layer(model, drafts):
    """As a file from `sshm annotate` is after its names have been mended in an editor."""
    for draft in drafts:
        sentence = model.analyse_tokens([draft.text[start:end] for start, end in draft.words])
        starts = [start for start, _ in draft.words]
        spans = [(starts.index(mark.start) + 1,) * 2 for mark in draft.names.marks]
        sentence.entities = [sshm.Entity("DRUG", span, sentence.phrase(span)) for span in spans]
        yield sentence


def tuned(model, corpus, folder, trial):
    """The exported model, and the command's minutes by the clock and on the processor."""
    command = [sys.executable, "-m", "sshm", "tune", model, corpus, folder]
    command += [] if trial else ["--dev", corpus]
    clock, used = time.monotonic(), processor_seconds()
    subprocess.run(
        command, check=True, stdout=sys.stderr, env={**os.environ, "OMP_NUM_THREADS": "1"}
    )
    minutes = (time.monotonic() - clock) / 60, (processor_seconds() - used) / 60
    return sshm.load(folder / "model.sshm"), minutes


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measured(sentence):
    """What each measure compares, for the layers that the sentence has."""
    sets = {}
    if names := sentence.word_tags.get("ner"):
        sets["names"] = set(sshm.labels.entity_spans(names))
    if sentence.heads:
        sets["LAS"] = set(enumerate(zip(sentence.heads, sentence.relations)))
    if sentence.frames is not None:
        roles = ((frame.predicate, *role) for frame in sentence.frames for role in frame.roles)
        sets["core roles"] = {role for role in roles if role[2] in CORE}
    return sets


def general_scores(model, gold):
    """F1 in percent, with given words."""
    right, both = (dict.fromkeys(("names", "LAS", "core roles"), 0) for _ in range(2))
    for own, found in zip(gold, model([{"tokens": each.words} for each in gold])):
        ours = measured(found)
        for name, theirs in measured(own).items():
            right[name] += len(ours[name] & theirs)
            both[name] += len(ours[name]) + len(theirs)
    return {name: 200 * right[name] / both[name] for name in right if both[name]}


def row(title, value):
    print(f"| {title} | {value} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("model")
    parser.add_argument("general")
    parser.add_argument("--sizes", type=int, nargs="+", choices=(FEW, MANY), default=[FEW, MANY])
    parser.add_argument("--trial", action=argparse.BooleanOptionalAction, default=True)
    args = parser.parse_args()

    model, notes, gold = sshm.load(args.model), list(read_notes()), list(read_corpus(args.general))
    before = general_scores(model, gold)
    print("| | Measured |\n|---|---|")
    for size in args.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            corpus, own = Path(scratch, "corrections.jsonl"), notes[:size]
            if size == FEW:
                drafts = correct(model, own, corpus, ["name"])
                corpus = corpus.with_suffix(".conllu")
                write_corpus(with_every_layer(model, drafts), corpus, "conllu")
            else:
                correct(model, own, corpus)
            new, minutes = tuned(args.model, corpus, Path(scratch, "out"), args.trial)
        after = general_scores(new, gold)
        changes = (f"{name} {before[name]:.1f} → {after[name]:.1f}" for name in before)
        row(f"General text, after {size} sentences", ", ".join(changes))
        made, left = errors(model, own), errors(new, own)
        made = {each for each in made if size == MANY or each[1][0] == "name"}
        missed = Counter(fact[0] for _, fact in made & left)
        row("Corrections reproduced", f"{len(made - left)} of {len(made)}; missed {dict(missed)}")
        if size == MANY:
            old, now = (errors(each, notes[MANY:]) for each in (model, new))
            for title, kinds in (("names", {"name"}), ("frames", {"predicate", "role"})):
                counts = (sum(fact[0] in kinds for _, fact in each) for each in (old, now))
                row(f"Errors in {title}, on unseen notes", "{} → {}".format(*counts))
        row("Minutes by the clock, and of CPU", "{:.1f}, {:.1f}".format(*minutes))


if __name__ == "__main__":
    main()

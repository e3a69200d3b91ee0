"""`name` for pronouns and dropped subjects, against the model-labelled documents of who.jsonl.

Each is a few sentences of public text, named by a hash and offsets. A label gives the offset of a
pronoun that is a whole phrase, or of a sentence that opens with no subject, and the spans of each
right spelling of its name. Where there is no label, any name is wrong. A dropped subject counts
once a sentence, and its role is not judged. Rules are tuned on who-dev.jsonl alone.
"""

import hashlib
import json
import re
from collections import defaultdict
from pathlib import Path

PRONOUN = re.compile("[他她它][们俩]?|其|自己|此人|[二两]人|(?:该|这家).{1,4}")
SENTENCE_END = re.compile("[。！？]")


def read(data, is_dev=False):
    passages = {hashlib.sha256(each.encode()).hexdigest()[:12]: each for each in _passages(data)}
    labels = Path(__file__).with_name("who-dev.jsonl" if is_dev else "who.jsonl")
    documents = list(map(json.loads, labels.read_bytes().splitlines()))
    return [{**each, "text": passages[each["key"]][slice(*each["span"])]} for each in documents]


def texts(documents):
    return [each["text"] for each in documents]


def score(documents, results):
    outcomes = defaultdict(list)
    for labelled, document in zip(documents, results, strict=True):
        wanted, given = _labels(labelled), _answers(document)
        for key, name in given:
            for group in ("all", labelled["kind"], key[0]):
                outcomes[f"{group}, precision"].append(name in wanted.get(key, ()))
        for key, names in wanted.items():
            for group in ("all", labelled["kind"], key[0]):
                outcomes[f"{group}, recall"].append(any((key, name) in given for name in names))
    return dict(sorted(outcomes.items()))


def _labels(labelled):
    text = labelled["text"]
    return {
        _key(kind, text, at): {"、".join(text[a:b] for a, b in spans) for spans in spellings}
        for kind in ("pronouns", "dropped")
        for at, spellings in labelled[kind]
    }


def _answers(document):
    answers = set()
    for sentence in document:
        for frame in sentence.frames:
            key = _key("dropped", document.text, sentence.offsets[frame.predicate - 1][0])
            answers.update((key, name) for name in (frame.implied or {}).values())
            for each in frame.arguments:
                if each.name and each.name not in each.text and PRONOUN.fullmatch(each.text):
                    answers.add((("pronouns", sentence.offsets[each.span[0] - 1][0]), each.name))
    return answers


def _key(kind, text, offset):
    return kind, offset if kind == "pronouns" else len(SENTENCE_END.findall(text[:offset]))


def news(data):
    for path in sorted(data.glob("text/CRUD_RAG/data/80000_docs/*")):
        yield from (line.split("正文：", 1)[-1] for line in path.read_text("utf-8").splitlines())


def _passages(data):
    yield from news(data)
    judgments = (data / "text/JuDGE/data/test.json").read_bytes().splitlines()
    yield from (json.loads(line)["fd"] for line in judgments if line)
    for path in sorted(data.glob("text/cmrc2019/data/*.json")):
        for story in json.loads(path.read_bytes())["data"]:
            text = story["context"]
            for blank, answer in enumerate(story["answers"], 1):
                text = text.replace(f"[BLANK{blank}]", story["choices"][answer])
            yield text

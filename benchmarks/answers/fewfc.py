"""The shipped business types, against the events that people marked in FewFC.

An event is found when a row of a fitting type stands on its trigger. Only parties that people
marked for it are judged. The right value of an amount or a date comes from a small reader here,
which shares nothing with the product's. What it cannot read, such as 近日 or a range, is left out.
"""

import json
import re
from collections import defaultdict
from decimal import Decimal
from random import Random

TYPES = {"收购": {"acquire"}, "投资": {"acquire", "invest"}, "起诉": {"sue", "rule"}}
FIELDS = {"sub": "party", "obj": "target", "money": "amount", "date": "when"}
DEV_SENTENCES = 600
WRITTEN = "2019-11-30"  # the corpus has no dates, but most of it is from late 2019

_MONEY = re.compile(r"\D{0,6}?([\d,]+\.?\d*) ?[余多]?(万?亿?)[余多]?[元美港欧英镑人民币金]*")
_DATE = re.compile(
    r"(?:(\d{4}|今|去) ?年)? ?(?:(\d\d?) ?月份?)? ?(?:(\d\d?) ?日)?"
    r"(?:[初底末]|晚间?|[上下]午|消息)?"
)


def read(data, dev=False):
    """The sentences with such an event."""
    pattern = "labelled/FewFC/rearranged/train_*.json" if dev else "real-check/fewfc/*.json"
    lines = [line for path in sorted(data.glob(pattern)) for line in path.read_bytes().splitlines()]
    if not lines:
        raise SystemExit(f"there is no {data / pattern}")
    records = [each for each in map(json.loads, lines) if marked_events(each)]
    return Random(0).sample(records, DEV_SENTENCES) if dev else records


def marked_events(record):
    """The mentions of each field, by type and trigger. One trigger may be listed many times."""
    events = defaultdict(lambda: defaultdict(dict))
    for event in record["events"]:
        trigger = next((m for m in event["mentions"] if m["role"] == "trigger"), None)
        if trigger and event["type"] in TYPES:
            fields = events[event["type"], tuple(trigger["span"])]
            for mention in event["mentions"]:
                if field := FIELDS.get(mention["role"].split("-")[0]):
                    fields[field][tuple(mention["span"])] = mention["word"]
    return events


def score(records, results):
    outcomes = defaultdict(list)
    for record, document in zip(records, results, strict=True):
        for (kind, trigger), marked in marked_events(record).items():
            event = event_on(document, trigger, TYPES[kind])
            outcomes["events found"].append(bool(event))
            outcomes[f"  {kind}"].append(bool(event))
            for name, is_right in judged(record["content"], trigger, marked, event):
                outcomes[name].append(is_right)
        outcomes["rows of these types that stand on a marked trigger"] += on_triggers(
            record, document
        )
    return dict(sorted(outcomes.items(), key=lambda each: each[0][0] not in "e "))


def event_on(document, trigger, types):
    return next((each for each, span in rows(document, types) if overlap(span, trigger)), None)


def on_triggers(record, document):
    """More rows would always find more events. People left many real ones unmarked, though."""
    mentions = (each for event in record["events"] for each in event["mentions"])
    triggers = [each["span"] for each in mentions if each["role"] == "trigger"]
    spans = (span for _, span in rows(document, set().union(*TYPES.values())))
    return [any(overlap(span, each) for each in triggers) for span in spans]


def rows(document, types):
    """The events of some types, each with the offsets of its verb."""
    for sentence in document:
        for event in sentence.events:
            if event.type in types:
                first, last = event.span
                yield event, (sentence.offsets[first - 1][0], sentence.offsets[last - 1][1])


def overlap(one, other):
    return one[0] < other[1] and other[0] < one[1]


def judged(text, trigger, marked, event):
    for field, mentions in marked.items():
        filler = event and event.fields.get(field)
        if field in ("party", "target"):
            if filler and filler.text:
                holds = any(word in filler.text for word in mentions.values())
                names = any(word in (filler.name or "") for word in mentions.values())
                yield "filled parties whose phrase holds the people's", holds
                yield "filled parties whose phrase or name does", holds or names
            if event:
                yield "parties of found events that are filled", bool(filler and filler.text)
            continue
        near = [word for span, word in mentions.items() if in_one_clause(text, span, trigger)]
        if patterns := list(filter(None, (right_value(field, word) for word in near))):
            value = filler and filler.value
            is_right = any(re.fullmatch(each, str(value)) for each in patterns)
            yield "amounts and dates in the clause: right value in the right row", is_right
            if event:
                yield "the same, of found events", is_right
            if value is not None:
                yield "the same, of filled values", is_right


def in_one_clause(text, one, other):
    between = text[min(one[1], other[1]) : max(one[0], other[0])]
    return not re.search(r"[，；;。！？!?：:]|,(?!\d{3})", between)


def right_value(field, word):
    """A pattern for it. People often marked a date without its year, which may then be any."""
    if field == "amount":
        if match := _MONEY.fullmatch(word):
            scale = 10 ** (4 * ("万" in match[2]) + 8 * ("亿" in match[2]))
            return re.escape(f"{(Decimal(match[1].replace(',', '')) * scale).normalize():f}")
    elif (match := _DATE.fullmatch(word)) and (match[1] or match[2]):
        year = {"今": "2019", "去": "2018", None: r"\d{4}"}.get(match[1], match[1])
        return "-".join([year, *(f"{int(each):02}" for each in match.groups()[1:] if each)])
    return None

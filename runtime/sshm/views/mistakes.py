"""A page of a system's errors. Like every view, it needs no script, font or other file."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from sshm.scoring.alignment import Word
from sshm.scoring.mistakes import Attempt, Band, Confusions, Mistakes
from sshm.text.characters import join_words
from sshm.views import html, tree
from sshm.views.markup import PAGE_END, page_start, style, text

_CONFUSIONS = 12
_SENTENCES = 20
_CONTEXT = 150  # words drawn of a system's sentence that runs far past gold's
_WORST = "<h2>Worst sentences</h2>\n<p>Arrows lead from head to dependent. Errors are red.</p>\n"
_LAYERS = {
    "words": "Words",
    "pos": "Tags",
    "upos": "UPOS",
    "xpos": "XPOS",
    "relations": "Relations",
    "roles": "Predicates and roles",
}


def render(mistakes: Mistakes, title: str, figures: Mapping[str, float]) -> str:
    """`figures` are shown at the top, under their keys."""
    scores = [(text(name), f"{value:.2f}") for name, value in figures.items()]
    confusions = [
        _confusions(heading, mistakes.confusions[layer])
        for layer, heading in _LAYERS.items()
        if mistakes.confusions.get(layer)
    ]
    lengths = [*_by_length(mistakes.by_length), *_by_distance(mistakes.by_distance)]
    worst = [_attempt(attempt, mistakes.tag_layers) for attempt in mistakes.worst(_SENTENCES)]
    faulty = sum(1 for attempt in mistakes.attempts if attempt.errors)
    parts = [
        f"<h1>{text(title)}</h1>",
        f"<p>Sentences with an error: {faulty:,} of {len(mistakes.attempts):,}.</p>",
        _panels("Scores", [_table("Overall", ["Measure", "Score"], scores), *lengths]),
        _panels("Commonest confusions", confusions),
        _WORST + "\n".join(worst) if worst else "",
    ]
    styles = html.STYLE + style("mistakes.css")
    return page_start(title, styles) + "\n".join(parts) + "\n" + PAGE_END


def _confusions(heading: str, confusions: Confusions) -> str:
    rows = [
        (*(text(label) if label else "<i>none</i>" for label in pair), f"{count:,}")
        for pair, count in confusions.most_common(_CONFUSIONS)
    ]
    return _table(f"{heading}: {confusions.total():,} in all", ["Gold", "System", "Count"], rows, 2)


def _by_length(bands: list[Band]) -> Iterator[str]:
    rows = [
        (
            band.name,
            f"{band.labeled.gold:,}",
            _bar(band.unlabeled.measures()["f1"]),
            _bar(band.labeled.measures()["f1"]),
        )
        for band in bands
        if band.labeled.gold
    ]
    if rows:
        yield _table("By sentence length", ["Words", "Arcs", "UAS", "LAS"], rows)


def _by_distance(bands: list[Band]) -> Iterator[str]:
    rows = [
        (
            band.name,
            f"{band.labeled.gold:,}",
            _bar(band.labeled.measures()["precision"]) if band.labeled.system else "–",
            _bar(band.labeled.measures()["recall"]) if band.labeled.gold else "–",
        )
        for band in bands
        if band.labeled.gold or band.labeled.system
    ]
    if rows:
        headings = ["Distance", "Arcs", "Precision", "Recall"]
        yield _table("Labeled arcs, by distance", headings, rows)


def _attempt(attempt: Attempt, tag_layers: Sequence[str]) -> str:
    sentence = attempt.gold[0].sentence
    line = join_words(sentence.words)
    counts = f"{len(attempt.wrong)} of {len(attempt.gold)} words wrong"
    if attempt.wrong_roles:
        counts += f", and {attempt.wrong_roles} predicate(s) or role(s)"
    wanted = _sentence(attempt.gold, attempt.wrong, attempt, tag_layers)
    start, end = attempt.gold[0].span[0], attempt.gold[-1].span[1]
    wrong = {word.partner: faults for word, faults in attempt.wrong.items() if word.partner}
    for words in attempt.system:
        wrong |= {w: ["words"] for w in words if not w.partner and start <= w.span[0] < end}
    found = "".join(_sentence(words, wrong, attempt, tag_layers) for words in attempt.system)
    return (
        f'<section class="sshm attempt"><h3{html.language(line)}>{text(line)}</h3>\n'
        f'<p class="note">{text(sentence.place)}: {counts}</p>\n<div class="sides">'
        f"<div><h4>Gold</h4>{wanted}</div><div><h4>System</h4>{found}</div></div></section>"
    )


def _sentence(
    words: list[Word], wrong: Mapping[Word, list[str]], attempt: Attempt, tag_layers: Sequence[str]
) -> str:
    """A tree, and its frames if gold has any to compare."""
    sentence, gold = words[0].sentence, attempt.gold[0].sentence
    if len(words) > len(attempt.gold) + _CONTEXT:
        note = f"{sentence.place}: part of a sentence of {len(words):,} words"
        return f'<p class="note">{text(note)}</p>'
    tags = {layer: [getattr(word, layer) for word in words] for layer in tag_layers}
    tags = {layer: values for layer, values in tags.items() if set(values) != {"_"}}
    parts = {(word.number, fault) for word in words for fault in wrong.get(word, ())}
    drawing = tree.draw(sentence.words, sentence.heads, sentence.relations, tags, parts)
    frames = [
        f"<li><b>{text(sentence.words[frame.predicate - 1])}</b> "
        + ", ".join(
            f"<small>{text(role)}</small> {text(sentence.words[head - 1])}"
            for head, role in frame.roles
        )
        + "</li>"
        for frame in (sentence.frames or () if gold.frames is not None else ())
    ]
    listed = f"<ul>{''.join(frames)}</ul>" if frames else ""
    return f"<figure{html.language(''.join(sentence.words))}>{drawing}{listed}</figure>"


def _panels(heading: str, panels: Sequence[str]) -> str:
    cards = "".join(f'<div class="sshm">{panel}</div>' for panel in panels)
    return f'<h2>{heading}</h2>\n<div class="panels">{cards}</div>' if panels else ""


def _table(
    caption: str, headings: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 1
) -> str:
    """A table of cells that are markup already. Numbers follow the first `labels` columns."""

    def line(tag: str, cells: Sequence[str]) -> str:
        kinds = [""] * labels + [' class="number"'] * len(cells)
        return "<tr>" + "".join(f"<{tag}{k}>{c}</{tag}>" for k, c in zip(kinds, cells)) + "</tr>"

    lines = line("th", headings) + "".join(line("td", row) for row in rows)
    return f"<table><caption>{caption}</caption>{lines}</table>"


def _bar(percent: float) -> str:
    return f'<span class="bar" style="--filled: {percent:.0f}%">{percent:.2f}</span>'

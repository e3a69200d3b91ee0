"""A page of a system's errors. It needs no font or other file."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from sshm.scoring.alignment import Word
from sshm.scoring.mistakes import Attempt, Band, Confusions, Mistakes
from sshm.scoring.raw import propositions
from sshm.text.characters import join_words
from sshm.views import html, tree
from sshm.views.glossary import Wording
from sshm.views.markup import PAGE_END, page_start, say, style, text

_CONFUSIONS = 12
_SENTENCES = 20
_CONTEXT = 150  # words drawn of a system's sentence that runs far past gold's
_LAYERS = {
    "words": Wording("Words", "分词"),
    "pos": Wording("Tags", "词性"),
    "upos": Wording("UPOS", "UPOS"),
    "xpos": Wording("XPOS", "XPOS"),
    "relations": Wording("Relations", "依存关系"),
    "roles": Wording("Predicates and roles", "谓词与角色"),
}
_GOLD, _SYSTEM, _ARCS = say("Gold", "标准答案"), say("System", "系统输出"), say("Arcs", "依存弧")
_WORST = (
    f"<h2>{say('Worst sentences', '错误最多的句子')}</h2>\n<p>"
    + say(
        "Arrows lead from head to dependent. Errors are red, and a wrong or missed role has a ✗.",
        "箭头从中心词指向依存词。错误标为红色，标错或漏掉的角色带有 ✗。",
    )
    + "</p>\n"
)


def render(mistakes: Mistakes, gold: str, system: str, figures: Mapping[Wording, float]) -> str:
    """`gold` and `system` name the files. `figures` are shown at the top, under their keys."""
    scores = [(say(*name), f"{value:.2f}") for name, value in figures.items()]
    overall = _table(say("Overall", "总体"), [say("Measure", "指标"), say("Score", "得分")], scores)
    confusions = [
        _confusions(heading, mistakes.confusions[layer])
        for layer, heading in _LAYERS.items()
        if mistakes.confusions.get(layer)
    ]
    lengths = [*_by_length(mistakes.by_length), *_by_distance(mistakes.by_distance)]
    worst = [_attempt(attempt, mistakes.tag_layers) for attempt in mistakes.worst(_SENTENCES)]
    faulty, total = sum(1 for each in mistakes.attempts if each.errors), len(mistakes.attempts)
    summary = say(
        f"Sentences with an error: {faulty:,} of {total:,}.",
        f"{total:,} 个句子中，{faulty:,} 个有错误。",
    )
    parts = [
        f"<p>{_SYSTEM}: {text(system)}<br>{_GOLD}: {text(gold)}</p><p>{summary}</p>",
        _panels(say("Scores", "得分"), [overall, *lengths]),
        _panels(say("Commonest confusions", "最常见的混淆"), confusions),
        _WORST + "\n".join(worst) if worst else "",
    ]
    start = page_start("Errors", "错误分析", style("mistakes.css"))
    return start + "\n".join(parts) + "\n" + PAGE_END


def _confusions(heading: Wording, confusions: Confusions) -> str:
    none, total = f"<i>{say('none', '无')}</i>", confusions.total()
    rows = [
        (*(text(label) if label else none for label in pair), f"{count:,}")
        for pair, count in confusions.most_common(_CONFUSIONS)
    ]
    caption = say(f"{heading.en}: {total:,} in all", f"{heading.zh}：共 {total:,} 处")
    return _table(caption, [_GOLD, _SYSTEM, say("Count", "次数")], rows, 2)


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
        yield _table(
            say("By sentence length", "按句长"), [say("Words", "词数"), _ARCS, "UAS", "LAS"], rows
        )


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
        headings = [
            say("Distance", "距离"),
            _ARCS,
            say("Precision", "精确率"),
            say("Recall", "召回率"),
        ]
        yield _table(say("Labeled arcs, by distance", "带标签的依存弧，按距离"), headings, rows)


def _attempt(attempt: Attempt, tag_layers: Sequence[str]) -> str:
    sentence = attempt.gold[0].sentence
    line = join_words(sentence.words)
    faulty, total, roles = len(attempt.wrong), len(attempt.gold), attempt.wrong_roles
    counts = say(f"{faulty} of {total} words wrong", f"{total} 个词中 {faulty} 个有错")
    if roles:
        counts += say(f", and {roles} predicate(s) or role(s)", f"，另有 {roles} 个谓词或角色有错")
    wanted = _sentence(attempt.gold, attempt.wrong, attempt, tag_layers)
    start, end = attempt.gold[0].span[0], attempt.gold[-1].span[1]
    wrong = {word.partner: faults for word, faults in attempt.wrong.items() if word.partner}
    for words in attempt.system:
        wrong |= {w: ["words"] for w in words if not w.partner and start <= w.span[0] < end}
    found = "".join(_sentence(words, wrong, attempt, tag_layers) for words in attempt.system)
    return (
        f'<section class="sshm attempt"><h3{html.language(line)}>{text(line)}</h3>\n'
        f'<p class="note">{text(sentence.place)}: {counts}</p>\n<div class="sides">'
        f"<div><h4>{_GOLD}</h4>{wanted}</div><div><h4>{_SYSTEM}</h4>{found}</div></div></section>"
    )


def _sentence(
    words: list[Word], wrong: Mapping[Word, list[str]], attempt: Attempt, tag_layers: Sequence[str]
) -> str:
    """A tree, and its frames if gold has any to compare."""
    sentence, gold = words[0].sentence, attempt.gold[0].sentence
    if len(words) > len(attempt.gold) + _CONTEXT:
        size = f"{len(words):,}"
        note = say(f"part of a sentence of {size} words", f"属于一个有 {size} 个词的句子")
        return f'<p class="note">{text(sentence.place)}: {note}</p>'
    tags = {layer: [getattr(word, layer) for word in words] for layer in tag_layers}
    tags = {layer: values for layer, values in tags.items() if set(values) != {"_"}}
    parts = {(word.number, fault) for word in words for fault in wrong.get(word, ())}
    drawing = tree.draw(sentence.words, sentence.heads, sentence.relations, tags, parts)
    frames = _frames(words, attempt) if gold.frames is not None else ""
    return f"<div{html.language(''.join(sentence.words))}><figure>{drawing}</figure>{frames}</div>"


def _frames(words: list[Word], attempt: Attempt) -> str:
    lines: dict[Word, list[str]] = {}
    for proposition in propositions(words):
        predicate, argument, role = proposition
        word = text((argument or predicate).form)
        part = f"<small>{text(role)}</small> {word}" if role else f"<b>{word}</b>"
        kind = ' class="wrong"' if proposition in attempt.wrong_propositions else ""
        lines.setdefault(predicate, []).append(f"<span{kind}>{part}</span>")
    items = "".join(f"<li>{' '.join(parts)}</li>" for parts in lines.values())
    return items and f"<ul>{items}</ul>"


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

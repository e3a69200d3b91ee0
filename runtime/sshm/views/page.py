"""A page of results for a reader: the filter, and the sentences under the source of each."""

from collections.abc import Mapping, Sequence

from sshm.layers import Layer
from sshm.views import glossary, html
from sshm.views.glossary import Wording
from sshm.views.markup import PAGE_END, page_start, say, script, text

TITLE = Wording("Who did what to whom", "谁对谁做了什么")
END = "</main>\n" + PAGE_END

_UNITS = {"line": "第 {} 行", "row": "第 {} 行", "record": "第 {} 条"}
_COLUMNS_IN_SIGHT = 6  # the others, and any long one, are a click away
_LONG_CELL = 80


def start(name: str, layers: Sequence[Layer] = ()) -> str:
    """`name` is the input's, and `layers` the model's. Sources follow, and then `END`."""
    top = page_start(*(f"{each} · {name}" for each in TITLE))
    return top + html.legend(layers) + FILTER + "<main>\n"


def place(within: list[str], unit: str, number: int) -> Wording:
    """`within` is the file and the sheet, where there are several."""
    ends = f"{unit} {number}", _UNITS[unit].format(number)
    return Wording(*(" · ".join([*within, end]) for end in ends))


def source(
    sections: str, place: Wording | None = None, columns: Mapping[str, str] | None = None
) -> str:
    """The sentences of one row, line or record."""
    near: list[str] = []
    folded: list[str] = []
    for name, cell in (columns or {}).items():
        if cell := " ".join(cell.split()):
            is_near = len(near) < _COLUMNS_IN_SIGHT and len(cell) <= _LONG_CELL
            entry = f"<div><dt>{text(name)}</dt> <dd>{text(cell)}</dd></div> "
            (near if is_near else folded).append(entry)
    header = f"<b>{say(*place)}</b> " if place else ""
    if near:
        header += f"<dl>{''.join(near)}</dl>"
    if folded:
        more = say(f"More columns: {len(folded)}", f"另有 {len(folded)} 列")
        header += f"<details><summary>{more}</summary><dl>{''.join(folded)}</dl></details>"
    header = (
        header and f"<header{html.language(' '.join((columns or {}).values()))}>{header}</header>"
    )
    return f"<article>{header}\n{sections}</article>\n"


def _filter() -> str:
    boxes = "".join(
        f'<label><input type="checkbox" value="{status}"> {say(*term.name)} <small></small></label>'
        for status, term in glossary.STATUSES.items()
    )
    return f"""<form id="filter" class="sshm" role="search" autocomplete="off" hidden>
<label>{say("Word", "关键词")}<input type="search" name="word"></label>
<label>{say("Name", "名称")}<input type="search" name="party" list="names"></label>
<datalist id="names"></datalist>
<div class="statuses">{boxes}</div>
<div class="tally"><span role="status"></span>
<button type="reset">{say("Show all", "显示全部")}</button></div>
</form>
{script("filter.js")}"""


FILTER = _filter()

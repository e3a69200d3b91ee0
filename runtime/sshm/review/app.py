"""The review page and its routes."""

from collections.abc import Collection
from pathlib import Path
from string import Template
from typing import Any

from fastapi import FastAPI, Request, Response

from sshm.document import Json
from sshm.errors import InputError
from sshm.review.corrections import Entry
from sshm.review.draft import Draft, Marks
from sshm.review.session import Session, StaleError
from sshm.server import MAX_BYTES, TIMEOUT
from sshm.server.base import add_page, guarded_app, json_response, page_error
from sshm.server.bodies import BodyReader, parse_json
from sshm.views import glossary
from sshm.views.html import role_colour
from sshm.views.markup import PAGE_END, page_start, say, script, style, text

_FOLDER = Path(__file__).parent
_WORDING = {
    "sentence": ("Sentence", "句子"),
    "words": ("Words", "分词"),
    "join": ("Make one word", "合为一词"),
    "cut": ("Cut at the cursor", "在光标处切开"),
    "names": ("Name", "名称"),
    "type": ("Another type", "其他类型"),
    "no_name": ("No name", "不是名称"),
    "events": ("Event", "事件"),
    "predicate": ("Add or remove the predicate", "添加或删除谓词"),
    "statuses": ("Status", "状态"),
    "roles": ("Role", "角色"),
    "no_role": ("No role", "无角色"),
    "accept": ("Accept", "确认"),
    "undo": ("Undo", "撤销"),
    "back": ("Back", "上一句"),
    "skip": ("Skip", "跳过"),
    "finished": ("There are no more sentences to offer.", "没有待校对的句子了。"),
    "help": (
        "Select text with the mouse, or with ← → and Shift; Ctrl or Alt moves by words. "
        "↑ ↓ choose the event. A ✓ marks what you changed or accepted, and only that is learned.",
        "用鼠标选择文字，或用 ← → 加 Shift；加 Ctrl 或 Alt 可按词移动。↑ ↓ 选择事件。"
        "带 ✓ 的是您修改或确认过的内容，模型只学习这些。",
    ),
}


def create_app(session: Session, language: str, allowed_hosts: Collection[str] = ()) -> FastAPI:
    """Each route does its work without awaiting anything, so edits never interleave."""
    app = guarded_app(allowed_hosts, openapi_url=None)
    add_page(app, _markup(language))
    bodies = BodyReader(MAX_BYTES, TIMEOUT)

    @app.post("/review")
    async def review(request: Request) -> Response:
        asked = parse_json(await bodies.read(request))
        if not (isinstance(asked, dict) and isinstance(asked.get("key"), str | None)):
            return page_error("this is not an edit", 400)
        try:
            return json_response(_view(session, _act(session, asked)))
        except StaleError:
            entry = session.entries.get(asked["key"]) or session.current()
            return json_response({**_view(session, entry), "stale": True}, 409)
        except InputError as error:
            return page_error(str(error), 400)
        except OSError as error:
            return page_error(f"{error.filename}: {error.strerror}", 507)

    return app


def _act(session: Session, asked: Json) -> Entry | None:
    """Do what the page asks, and say which sentence it is to show."""
    key, action = asked.get("key"), asked.get("do")
    if action == "show":
        return session.entries.get(key or "") or session.current()
    if action == "undo":
        return session.undo(key, asked.get("revision"))
    if action == "back":
        return session.beside(key, -1)
    if key is None:
        raise InputError("name the sentence by its key")
    entry = session.edit(key, asked, asked.get("revision"))
    return session.beside(key, 1) if action in ("accept", "skip") else entry


def _view(session: Session, entry: Entry | None) -> Json:
    entries = session.entries
    changed = [e for e in entries.values() if any(edit["do"] != "skip" for edit in e.edits)]
    accepted = sum(each.is_accepted for each in changed)
    statuses = [each for each in glossary.STATUSES if each in session.statuses]
    view = {
        "accepted": accepted,
        "changed": len(changed) - accepted,
        "types": {kind: glossary.plain_name(kind) for kind in session.name_types},
        "roles": {role: glossary.plain_role(role) or (role, role) for role in session.roles},
        "colours": {role: role_colour(role) for role in session.roles},
        "statuses": {each: glossary.plain_status(each) for each in statuses + session.statuses},
    }
    if entry is None:
        return {**view, "sentence": None}
    where = {"key": entry.key, "revision": entry.revision, "place": entry.place}
    number = list(entries).index(entry.key) + 1
    return {**view, "sentence": {**where, "number": number, **_shown(entry.draft())}}


def _shown(draft: Draft) -> Json:
    def marks(layer: Marks) -> list[Json]:
        return [{**m._asdict(), "checked": layer.is_checked(m.start, m.end)} for m in layer.marks]

    events: Any = [
        {
            **dict(zip(("start", "end"), draft.word_at(event.at))),
            "checked": event.at in draft.checked_predicates,
            "status": event.status,
            "hasCheckedStatus": event.has_checked_status,
            "roles": marks(event.roles),
        }
        for event in draft.events
    ]
    return {
        "text": draft.text,
        "words": draft.words,
        "names": marks(draft.names) if draft.has_names else None,
        "events": events if draft.has_events else None,
        "isAccepted": draft.is_accepted,
    }


def _markup(language: str) -> str:
    wording = {name: say(*both) for name, both in _WORDING.items()}
    body = Template((_FOLDER / "page.html").read_text("utf-8"))
    start = page_start("Correct the model", "校对模型结果", style(_FOLDER / "page.css"))
    scripts = script(_FOLDER / "drawing.js") + script(_FOLDER / "page.js")
    return start + body.substitute(wording, language=text(language)) + scripts + PAGE_END

"""The page for pasting text, and the routes that it alone uses."""

from pathlib import Path
from string import Template

from fastapi import FastAPI, Request, Response

from sshm.analysis.analyser import Analyser
from sshm.server.answers import as_view
from sshm.server.base import add_page, json_response
from sshm.server.queues import Queues
from sshm.views import html, page
from sshm.views.markup import PAGE_END, page_start, say, script, style, text

_FOLDER = Path(__file__).parent


class _Progress:
    read = 0

    def add(self, characters: int) -> None:
        self.read += characters


def add_pasting_page(app: FastAPI, queues: Queues, analyser: Analyser) -> None:
    add_page(app, _markup(analyser))
    jobs: dict[str, _Progress] = {}  # the requests in hand, by a token that each page makes up

    @app.post("/view", include_in_schema=False)
    async def view(request: Request, job: str = "") -> Response:
        own = jobs[job] = _Progress()
        try:
            return await queues.answer(request, as_view, own.add)
        finally:
            jobs.pop(job, None)

    @app.get("/view", include_in_schema=False)
    async def progress(job: str = "") -> Response:
        return json_response({"read": jobs.get(job, _Progress()).read})


def _markup(analyser: Analyser) -> str:
    language = analyser.language
    body = Template((_FOLDER / "page.html").read_text("utf-8")).substitute(
        language=text(language.code),
        example=text(language.example),
        prompt=say("Paste some text, or try the example.", "粘贴文本，或直接分析示例。"),
        analyse=say("Analyse", "分析"),
        cancel=say("Cancel", "取消"),
        download=say("Download the table", "下载表格"),
        stale=say(
            "The text has changed. These results, and the table, are for the earlier text.",
            "文本已修改，以下结果和表格对应的是修改前的文本。",
        ),
        programs=say("For programs: ", "供程序调用："),
        legend=html.legend(analyser.layers),
        filter=page.FILTER,
    )
    start = page_start(*page.TITLE, style(_FOLDER / "page.css"))
    return start + body + script(_FOLDER / "page.js") + PAGE_END

"""Small pieces that every HTML view needs, and the start of a page: its look and its languages."""

from html import escape
from pathlib import Path

from sshm.text.characters import printable

_FOLDER = Path(__file__).parent
PAGE_END = "</body>\n</html>\n"


def text(value: str) -> str:
    """`value` as it must be written to stay text, in an element or in an attribute."""
    return escape(printable(value))


def say(en: str, zh: str) -> str:
    """Text in both languages, of which the style shows the page's. Scripts have a `say` too."""
    if en == zh:
        return text(en)
    chinese = f'<span class="zh" lang="zh" hidden="">{text(zh)}</span>'
    return f'<span class="en" lang="en">{text(en)}</span>{chinese}'


def style(name: str | Path) -> str:
    """A style sheet as an element. A bare name is a file of this package."""
    return f"<style>\n{(_FOLDER / name).read_text('utf-8')}</style>\n"


def script(name: str | Path) -> str:
    return f"<script>\n{(_FOLDER / name).read_text('utf-8')}</script>\n"


def page_start(en: str, zh: str, head: str = "") -> str:
    """All up to the end of the header, which has the title and the switch of language."""
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title data-en="{text(en)}" data-zh="{text(zh)}">{text(en)}</title>
<link rel="icon" href="data:,">
{style("style.css")}{style("page.css")}{script("language.js")}{head}</head>
<body class="sshm-page">
<header class="top"><h1>{say(en, zh)}</h1>
<button type="button" id="language" hidden><span class="en" lang="zh">中文</span>\
<span class="zh" lang="en" hidden>English</span></button></header>
"""

"""Small pieces that every HTML view needs."""

from html import escape
from pathlib import Path

from sshm.text.characters import printable


def text(value: str) -> str:
    """`value` as it must be written to stay text, in an element or in an attribute."""
    return escape(printable(value))


def style(name: str) -> str:
    """A style sheet of this package, as an element."""
    return f"<style>\n{Path(__file__).with_name(name).read_text('utf-8')}</style>\n"


def page_start(title: str, head: str) -> str:
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{text(title)}</title>
{head}</head>
<body class="sshm-page">
"""


PAGE_END = "</body>\n</html>\n"

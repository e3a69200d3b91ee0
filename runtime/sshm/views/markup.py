"""Small pieces that every HTML view needs."""

from html import escape

from sshm.text.characters import printable


def text(value: str) -> str:
    """`value` as it must be written to stay text, in an element or in an attribute."""
    return escape(printable(value))


def page_start(title: str, style: str) -> str:
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{text(title)}</title>
{style}</head>
<body class="sshm-page">
"""


PAGE_END = "</body>\n</html>\n"

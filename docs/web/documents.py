"""The project's Markdown documents as HTML for the page, with their formulas set."""

from __future__ import annotations

import re
from html import unescape
from pathlib import Path
from urllib.parse import quote

from node import markdown_to_html
from sentences import Context, typeset

ROOT = Path(__file__).resolve().parents[2]
ADDRESSES = {
    "book.md": "start",
    "book.md#notation": "notation",
    "bibliography.md": "bibliography",
    "glossary.md": "glossary",
    "exercises.md": "pencil",
}
MARKUP = re.compile(r"<(a|strong|em)\b.*?</\1>|<img .*?>", re.DOTALL)


def read(path: str) -> str:
    return (ROOT / path).read_text(encoding="utf-8")


def relinked(html: str) -> str:
    """Figures go into the page. A link leads to a page of this book, or else is only its words."""

    def figure(source: re.Match[str]) -> str:
        svg = read(f"docs/{source[1]}").replace("'", "&apos;").replace('"', "'")
        return f'''src="data:image/svg+xml,{quote(svg, safe=" <>='/:,()")}"'''

    def link(anchor: re.Match[str]) -> str:
        path, words = anchor.groups()
        chapter = re.fullmatch(r"\.\./pyclf/chapters/(\w+)\.py", path)
        address = chapter[1] if chapter else ADDRESSES.get(path)
        return f'<a href="#{address}">{words}</a>' if address else words

    html = re.sub(r'(?s)<a href="([^"#][^"]*)">(.*?)</a>', link, html)
    return re.sub(r'src="(figures/\w+\.svg)"', figure, html)


def sections(path: str) -> dict[str, str]:
    """The HTML under each second-level heading. What stands above the first is under ""."""
    html = relinked(markdown_to_html(read(path).partition("\n")[2]))
    first, *rest = re.split(r"<h2>(.*)</h2>\n", html)
    return {"": first, **dict(zip(rest[::2], rest[1::2]))}


def with_formulas(html: str, context: Context) -> str:
    """The HTML, with the formulas of each paragraph and cell set. Links and bold text stay."""

    def set_block(block: re.Match[str]) -> str:
        kept = (found[0] for found in MARKUP.finditer(block[2]))
        text = re.sub("</?code>", "`", MARKUP.sub("`kept markup`", block[2]))
        result = typeset(" ".join(unescape(text).split()), context)
        result = re.sub("<code>kept markup</code>", lambda _: next(kept), result)
        return f"<{block[1]}>{result}</{block[1]}>"

    return re.sub(r"(?s)<(p|td)>(.*?)</\1>", set_block, html)

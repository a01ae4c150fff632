"""What a job tells the page while it runs. `News` in src/python/messages.ts matches it."""

from __future__ import annotations

import json
from collections.abc import Callable

from pyclf.core.explanation import Section
from pyclf.table.values import show

send: Callable[[str], object] = print


def tell(kind: str, **facts: object) -> None:
    send(json.dumps({"kind": kind, **facts}))


def table(section: Section) -> dict[str, object]:
    """A table as the page draws it, with its numbers rounded as a terminal would show them."""
    header, *rows = section.text_rows()
    return {
        "title": show(section.title),
        "header": header,
        "rows": rows,
        "numeric": section.right_aligned(),
        "footer": show(section.footer),
    }

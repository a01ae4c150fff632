"""Set a sentence or a displayed equation as HTML: find its formulas, and link its references.

A formula is a run of symbols, numbers and operators. So one cannot be cut short unnoticed: that
would leave an operator without its value, which is refused.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from html import escape
from typing import NamedTuple

from formulas import formula
from tokens import CLOSING, NotationError, Token, source_of, tokens_of

MATHS = ("symbol", "number", "derivative", "operator", "sign", "subscript")
NOTHING = Token("nothing", "", " ")


class Context(NamedTuple):
    """What a text may refer to."""

    links: Mapping[str, str] = {}  # the address for a piece of code, such as `tree.py`
    page: str = ""  # the page whose equations a number such as (3) means
    equations: Collection[str] = ()


def has_no_words(group: Token) -> bool:
    return all(
        has_no_words(token)
        if token.kind == "group"
        else token.kind in (*MATHS, "name", "prefix", "ellipsis") or token.text == ","
        for token in group.inside
    )


def is_more_than_numbers(tokens: list[Token]) -> bool:
    """Whether there is anything to set. "The counts (5, 1)" and "(left)" stay as they are."""
    return any(
        token.kind in ("symbol", "derivative", "operator", "sign", "subscript", "prefix")
        or is_more_than_numbers(token.inside)
        or (token.kind == "group" and (token.text == "|" or (i > 0 and not token.space)))
        for i, token in enumerate(tokens)
    )


def in_formula(before: Token, token: Token, after: Token) -> bool:
    """Whether a token is mathematics, and not English. Only its two neighbours decide that."""
    is_tied = (
        before.kind in ("operator", "sign")
        or after.kind in ("operator", "subscript")
        or (after.kind == "group" and not after.space)
    )
    if token.kind == "group":
        return is_tied or has_no_words(token) or (not token.space and before is not NOTHING)
    if token.kind == "prefix":
        return is_tied or after.kind in ("symbol", "number", "prefix")
    if token.kind == "name":
        starts_no_sentence = before.kind not in ("nothing", "punctuation")
        return is_tied or (token.text == "A" and starts_no_sentence)
    if token.kind == "word":  # only so that it is refused
        return after.kind in ("group", "subscript") and not after.space
    if token.kind == "ellipsis":
        return before.kind not in ("word", "punctuation")
    return token.kind in MATHS


def runs_of(tokens: list[Token]) -> list[tuple[bool, list[Token]]]:
    """The tokens in runs, each with whether it is mathematics.

    A sign after a value starts a new run, as in "gives class 1 -2".
    """
    runs: list[tuple[bool, list[Token]]] = []
    for before, token, after in zip([NOTHING, *tokens], tokens, [*tokens[1:], NOTHING]):
        is_maths = in_formula(before, token, after)
        is_apart = token.kind == "sign" and before.kind != "operator"
        if not runs or runs[-1][0] != is_maths or is_apart:
            runs.append((is_maths, []))
        runs[-1][1].append(token)
    return runs


def code(text: str, context: Context) -> str:
    """What stands in backticks. One letter is a variable: that is how to write `a` on its own."""
    if len(text) == 1 and text.isalpha():
        return formula([Token("symbol", text, "")], displayed=False)[0]
    html = f"<code>{escape(text)}</code>"
    return f'<a href="#{context.links[text]}">{html}</a>' if text in context.links else html


def reference(text: str, context: Context) -> str:
    if text[1:-1] not in context.equations:
        raise NotationError(f"there is no equation {text}")
    return f'<a class="reference" href="#{context.page}/{text[1:-1]}">{text}</a>'


def refuse_run_on(html_before: str, run: list[Token]) -> None:
    """Refuse "row i x_i", in which the row's name would become a factor of the next formula."""
    follows_a_noun = re.search(r"\b(row|class|feature|unit|node)$", html_before)
    if follows_a_noun and run[1:] and run[1].space and run[1].kind != "operator":
        raise NotationError(f"{source_of(run).strip()!r} may be two formulas. Put a word between")


def html_of(tokens: list[Token], context: Context, displayed: bool) -> str:
    html = ""
    for is_maths, run in runs_of(tokens):
        if is_maths and not displayed:
            refuse_run_on(html, run)
        if is_maths and is_more_than_numbers(run):
            html += run[0].space[:1] + "".join(formula(run, displayed))
            continue
        for token in run:
            html += token.space[:1]
            if token.kind == "group":
                html += token.text + html_of(token.inside, context, displayed) + CLOSING[token.text]
            elif token.kind == "code":
                html += code(token.text[1:-1], context)
            elif token.kind == "reference":
                html += reference(token.text, context)
            else:
                html += escape(token.text, quote=False)
    return html


def typeset(text: str, context: Context, displayed: bool = False) -> str:
    """A sentence or several, or one line of a displayed equation, as HTML."""
    try:
        html = html_of(tokens_of(text), context, displayed)
    except NotationError as error:
        raise NotationError(f"{error}, in:\n{text}") from None
    # A browser would otherwise wrap between a formula and the comma or the bracket beside it.
    touching = r"""([("]*)(<math .*?</math>)((?:'s|[.,:;?)"])*)"""
    return re.sub(
        touching, lambda m: f'<span class="unbroken">{m[0]}</span>' if m[1] or m[3] else m[0], html
    )

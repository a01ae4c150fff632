"""Cut a sentence or an equation of the book into tokens, with its brackets nested.

docs/development.md describes the notation. The words that a formula may hold are listed here.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

GREEK = {"alpha": "α", "gamma": "γ", "delta": "δ", "mu": "μ", "pi": "π", "sigma": "σ", "phi": "ϕ"}
# Each of these is also an English word, or could be. It is part of a formula only if an operator or
# a bracket ties it to one.
NAMES_IN_WORDS = """
    AUC F1 FN FNR FP FPR Gini TN TP bias coef0 comb cost degree deviation distance entropy error
    gain idf impurity inputs kernel left limit log_sum_exp margin max mean min precision rate recall
    right score shrink sigmoid softmax sqrt step sum threshold units value variance weight width
"""
NAMES = set(NAMES_IN_WORDS.split())
PREFIXES = {"log", "log2", "det"}  # functions that need no brackets, as in "log det L"
CLOSING = {"(": ")", "[": "]", "|": "|"}
DERIVATIVE = r"d[A-Za-z](?:_\w+)?"
KINDS = {
    "code": r"`[^`]+`",
    "reference": r"(?<![\w)^/])\(\d\)",
    "derivative": rf"{DERIVATIVE}/{DERIVATIVE}",
    "number": r"\d+(?:,\d{3})*(?:\.\d+)?(?![\w%]|\.\d|-[a-z])",
    "word": r"log_sum_exp|[A-Z]''?(?![a-z])|'s\b|\d[\d.]*%|[^\W_]+(?:-[^\W\d_][^\W_]*)*",
    "subscript": r"_[^\W_]+",
    "ellipsis": r"\.\.\.",
    "sign": r"(?<![\w)\]])[-+](?=[\w(|])",
    "operator": r"(?<!\S)(?:<=|>=|\+-|[-+*/=<>~|])(?!\S)|[/^]|\.(?=[A-Za-z(])",
    "bracket": r"[][()|]",
    "punctuation": r"""[.,:;?!"'★·]""",
}
TOKEN = re.compile(r"(\s*)(?:{})".format("|".join(f"(?P<{k}>{v})" for k, v in KINDS.items())))


class NotationError(Exception):
    """Some text is outside the notation."""


@dataclass
class Token:
    """A token of one of the `KINDS`; or a "symbol", "name" or "prefix", which are kinds of word; or
    a "group", whose text is its opening bracket.
    """

    kind: str
    text: str
    space: str  # what stands between it and the token before
    inside: list[Token] = field(default_factory=list)

    def source(self) -> str:
        """The token as it was written, with the space before it."""
        closing = CLOSING[self.text] if self.kind == "group" else ""
        return self.space + self.text + source_of(self.inside) + closing

    def is_one_of(self, *operators: str) -> bool:
        return self.kind == "operator" and self.text in operators


def source_of(tokens: list[Token]) -> str:
    return "".join(token.source() for token in tokens)


def kind_of_word(word: str) -> str:
    if word in NAMES or word in ("a", "A"):
        return "name"
    if word in GREEK or re.fullmatch("[A-Za-z]'*", word):
        return "symbol"
    return "prefix" if word in PREFIXES else "word"


def tokens_of(text: str) -> list[Token]:
    """The tokens of a text. A bar opens a length, as in |w|, unless it closes one."""
    whole = Token("group", "", "")
    open_groups, position, text = [whole], 0, text.rstrip()
    while position < len(text):
        match = TOKEN.match(text, position)
        if not match or not match.lastgroup:
            raise NotationError(f"{text[position:].lstrip()[:20]!r} is outside the notation")
        kind, space, position = match.lastgroup, match[1], match.end()
        token = Token(kind_of_word(match[kind]) if kind == "word" else kind, match[kind], space)
        if kind != "bracket":
            open_groups[-1].inside.append(token)
        elif token.text == CLOSING.get(open_groups[-1].text) and not space:
            open_groups.pop()
        elif token.text in CLOSING:
            token.kind = "group"
            open_groups[-1].inside.append(token)
            open_groups.append(token)
        else:
            raise NotationError(f"{token.text!r} closes no bracket")
    if len(open_groups) > 1:
        raise NotationError(f"{open_groups[-1].text!r} is never closed")
    return whole.inside

"""Set one formula in MathML. Whatever could be read in two ways is refused."""

from __future__ import annotations

from html import escape
from typing import NamedTuple

from tokens import CLOSING, GREEK, NotationError, Token, source_of

SIGNS = {"-": "−", "*": "×", "<=": "≤", ">=": "≥", "+-": "±", "~": "≈", ".": "⋅"}
WORDS_BELOW_THE_LINE = {"left", "right", "present", "absent", "FP", "FN"}
OPERANDS = ("symbol", "name", "prefix", "number", "derivative", "ellipsis", "group")
LONGEST_UNBROKEN = 24  # characters of source. A longer formula may wrap at its operators
THIN_SPACE, WORD_SPACE = '<mspace width=".12em"/>', '<mspace width=".25em"/>'


class Part(NamedTuple):
    """A "factor", a "sum" sign, an "operator", a "sign", or some "text" inside brackets."""

    kind: str
    mathml: str
    source: str
    unbracketed: str = ""  # for a factor in round brackets, which a fraction's line makes needless


def letters(text: str) -> str:
    """A variable, with its primes; or a name, which MathML sets upright."""
    name = text.rstrip("'")
    if name == "log2":
        return "<msub><mi>log</mi><mn>2</mn></msub>"
    symbol = f"<mi>{GREEK.get(name, name)}</mi>"
    primes = text[len(name) :].replace("'", "′")
    return row(f'{symbol}<mo lspace=".1em" rspace="0">{primes}</mo>') if primes else symbol


def subscript(text: str) -> str:
    """All that follows an underscore: a number, one or two indices, or one of a few words."""
    if text.isdigit():
        return f"<mn>{text}</mn>"
    if text in WORDS_BELOW_THE_LINE:
        return f"<mi>{text}</mi>"
    if len(text) <= 2 and text.isalpha():
        return row("".join(map(letters, text)))
    raise NotationError(f"_{text} is no subscript. If it is code, put it in backticks")


def differential(text: str) -> str:
    """One half of a derivative, such as dw_j."""
    variable, _, index = text[1:].partition("_")
    below = f"<msub>{letters(variable)}{subscript(index)}</msub>" if index else letters(variable)
    return row(f"<mi>d</mi>{below}")


def row(mathml: str) -> str:
    return f"<mrow>{mathml}</mrow>"


def joined(parts: list[Part]) -> str:
    """Parts side by side. Factors get a little room, and words a whole space."""
    mathml = ""
    for before, part in zip([None, *parts], parts):
        if before and part.source[0].isspace() and not {before.kind, part.kind} & {"operator"}:
            words = [side.kind == "text" or is_name(side) for side in (before, part)]
            mathml += WORD_SPACE if any(words) else THIN_SPACE
        mathml += part.mathml
    return mathml


def is_name(part: Part) -> bool:
    name = part.source.strip()
    return len(name) > 1 and name.isalnum() and not name.isdigit() and name not in GREEK


def fraction(top: list[Part], bottom: list[Part]) -> str:
    halves = [half[0].unbracketed * (len(half) == 1) or row(joined(half)) for half in (top, bottom)]
    return f"<mfrac>{''.join(halves)}</mfrac>"


class Parser:
    """Reads tokens from left to right.

    In the `style` "display" every fraction is stacked. In a "sentence" only one that is written
    without spaces is, as 1/2 is. In an "exponent" none is.
    """

    def __init__(self, tokens: list[Token], style: str) -> None:
        self.tokens, self.style, self.place = tokens, style, 0

    def ahead(self) -> Token:
        return self.tokens[self.place] if self.place < len(self.tokens) else Token("end", "", " ")

    def take(self) -> Token:
        token = self.ahead()
        self.place += 1
        return token

    def touches(self, kind: str, *texts: str) -> bool:
        """Whether the next token is of this kind, and follows with no space."""
        token = self.ahead()
        return token.kind == kind and not token.space and (not texts or token.text in texts)

    def inner(self, group: Token, style: str | None = None) -> str:
        """What stands inside a pair of brackets."""
        parts = Parser(group.inside, style or self.style).parts()
        check_operators(parts)
        return row(joined(parts))

    def bracketed(self, group: Token) -> str:
        inside = self.inner(group)
        stretchy = "" if "<mfrac>" in inside or "∑" in inside else ' stretchy="false"'
        left = f'<mo form="prefix"{stretchy}>{group.text}</mo>'
        return row(f'{left}{inside}<mo form="postfix"{stretchy}>{CLOSING[group.text]}</mo>')

    def operand(self) -> str:
        """A number, a variable or a group, with any arguments that follow it."""
        token = self.take()
        if token.kind not in OPERANDS:
            raise NotationError(f"{token.text or 'the end'!r} stands where a value should")
        if token.kind == "group":
            return self.bracketed(token)
        if token.kind == "number":
            return f"<mn>{token.text}</mn>"
        if token.kind == "ellipsis":
            return "<mi>…</mi>"
        if token.kind == "derivative":
            return f"<mfrac>{''.join(map(differential, token.text.split('/')))}</mfrac>"
        if token.text == "sqrt" and self.touches("group", "("):
            return f"<msqrt>{self.inner(self.take())}</msqrt>"
        mathml = letters(token.text)
        while self.touches("group", "(", "["):
            mathml = row(mathml + self.bracketed(self.take()))
        return mathml

    def exponent(self) -> str:
        """All that a ^ raises: a sign, if any, and then one value with its subscript."""
        sign = self.sign().mathml if self.touches("sign") else ""
        if self.ahead().space:
            raise NotationError("a space follows ^")
        if self.touches("group", "(") and not sign:
            return self.inner(self.take(), "exponent")
        style, self.style = self.style, "exponent"
        mathml, self.style = self.operand(), style
        if self.touches("subscript"):
            mathml = f"<msub>{mathml}{subscript(self.take().text[1:])}</msub>"
        return row(sign + mathml)

    def power(self) -> Part:
        """An operand, with its subscript and its exponent."""
        start, first = self.place, self.ahead()
        base = self.operand()
        below = subscript(self.take().text[1:]) if self.touches("subscript") else ""
        above = self.exponent() if self.touches("operator", "^") and self.take() else ""
        source = source_of(self.tokens[start : self.place])
        if first.text == "sum" and below and not above:
            return Part("sum", f"<munder><mo>∑</mo>{below}</munder>", source)
        if below or above:
            tag = "m" + "sub" * bool(below) + "sup" * bool(above)
            return Part("factor", f"<{tag}>{base}{below}{above}</{tag}>", source)
        return Part("factor", base, source, self.inner(first) if first.text == "(" else "")

    def factor(self) -> Part:
        """A power, or a small fraction of two, such as alpha/2."""
        part = self.power()
        if self.touches("operator", "/"):
            slash, bottom = self.take(), self.power()
            if bottom.source[0].isspace():
                raise NotationError("a / needs a space on both sides or on neither")
            part = self.quotient([part], slash, [bottom], stacked=self.style != "exponent")
        if self.ahead().kind in (*OPERANDS, "subscript") and not self.ahead().space:
            raise NotationError(f"{self.ahead().text!r} needs a space or an operator before it")
        return part

    def quotient(self, top: list[Part], slash: Token, bottom: list[Part], stacked: bool) -> Part:
        source = "".join([*(p.source for p in top), slash.source(), *(p.source for p in bottom)])
        in_line = row(f'{joined(top)}<mo lspace=".1em" rspace=".1em">/</mo>{joined(bottom)}')
        return Part("factor", fraction(top, bottom) if stacked else in_line, source)

    def product(self) -> list[Part]:
        """Factors side by side, or with the dot of a dot product, up to any sum sign."""
        parts = [self.factor()]
        while parts[-1].kind != "sum":
            if self.touches("operator", "."):
                dot = '<mo lspace=".17em" rspace=".17em">⋅</mo>'
                parts.append(Part("operator", dot, self.take().source()))
            elif self.ahead().kind not in OPERANDS or self.ahead().text == "sum":
                break
            parts.append(self.factor())
        return parts

    def term(self) -> list[Part]:
        """A product, or a product over one factor. A sum as the divisor takes all that it sums."""
        top = self.product()
        if not self.ahead().is_one_of("/"):
            return top
        slash, bottom = self.take(), [self.factor()]
        if bottom[0].kind == "sum":
            bottom += self.product()
        if not slash.space or self.ahead().kind in OPERANDS or self.ahead().is_one_of("/", "."):
            raise NotationError("it is not clear where a divisor ends. Use brackets, or *")
        return [self.quotient(top, slash, bottom, stacked=self.style == "display")]

    def sign(self) -> Part:
        token = self.take()
        mathml = f'<mo lspace="0" rspace="0">{SIGNS.get(token.text, token.text)}</mo>'
        return Part("sign", mathml, token.source())

    def parts(self) -> list[Part]:
        """The whole formula: terms, the operators between them, and any words in brackets."""
        parts: list[Part] = []
        while self.ahead().kind != "end":
            token = self.ahead()
            if token.kind in OPERANDS:
                parts += self.term()
            elif token.kind == "sign" and (not parts or parts[-1].kind in ("operator", "text")):
                parts.append(self.sign())
            elif token.kind == "word" or token.text == ",":
                self.take()
                if self.touches("group") or self.touches("subscript"):
                    raise NotationError(f"{token.text!r} is not one of the notation's names")
                parts.append(Part("text", f"<mtext>{token.text}</mtext>", token.source()))
            elif token.kind == "operator" and token.text not in "/^.":
                self.take()
                sign = escape(SIGNS.get(token.text, token.text))
                bar = ' stretchy="false" lspace=".2em" rspace=".2em"' * (sign == "|")
                parts.append(Part("operator", f'<mo form="infix"{bar}>{sign}</mo>', token.source()))
            else:
                raise NotationError(f"{token.text!r} cannot stand here")
        return parts


def check_operators(parts: list[Part]) -> None:
    """Refuse an operator that lacks a value on either side. It may stand alone, to be named."""
    kinds = ["operator", *(part.kind for part in parts), "operator"]
    for before, after in zip(kinds, kinds[1:]):
        if len(parts) != 1 and before in ("operator", "sign", "sum") and after == "operator":
            raise NotationError("an operator lacks a value. Is a word missing from tokens.NAMES?")


def formula(tokens: list[Token], displayed: bool) -> list[str]:
    """A formula as one `math` element, or as several if it is long, since a browser wraps only
    between them. In a displayed equation the value beside an operator may be words, which are not
    among these tokens.
    """
    try:
        parts = Parser(tokens, "display" if displayed else "sentence").parts()
        if not displayed:
            check_operators(parts)
    except NotationError as error:
        raise NotationError(f"in {source_of(tokens).strip()!r}, {error}") from None
    for end, side in ((0, "lspace"), (-1, "rspace")):  # the words beside it bring their own space
        if parts[end].kind == "operator":
            mathml = parts[end].mathml.replace("<mo", f'<mo {side}="0"')
            parts[end] = parts[end]._replace(mathml=mathml)
    may_wrap = len(source_of(tokens)) > LONGEST_UNBROKEN
    pieces: list[list[Part]] = []
    for part in parts:
        if not pieces or (may_wrap and part.kind == "operator" and part.source[0].isspace()):
            pieces.append([])
        pieces[-1].append(part)
    style = ' displaystyle="true"' if displayed else ""
    sources = [escape(" ".join("".join(p.source for p in piece).split())) for piece in pieces]
    return [
        f'<math alttext="{source}"{style}>{joined(piece)}</math>'
        for source, piece in zip(sources, pieces)
    ]

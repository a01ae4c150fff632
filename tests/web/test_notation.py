"""The converter from the book's notation to MathML. It needs no browser."""

import re
from html import unescape
from xml.etree.ElementTree import fromstring

import pytest
from content import HELPERS
from docstrings import SourceFile, blocks_of
from formulas import SIGNS
from sentences import Context, typeset
from support import CHAPTERS
from tokens import GREEK, NotationError

FORMS = {
    "mfrac": "{{{}}}/{{{}}}",
    "msub": "{}_{{{}}}",
    "munder": "{}_{{{}}}",
    "msup": "{}^{{{}}}",
    "msubsup": "{}_{{{}}}^{{{}}}",
}
FILES = [f"chapters/{name}" for name in CHAPTERS] + [f"maths/{name}" for name in HELPERS]


def braced(node):
    """MathML as one line, with braces around each part of a fraction, a script or a root."""
    parts = [braced(child) for child in node]
    if node.tag in FORMS:
        return FORMS[node.tag].format(*parts)
    text = (node.text or "") + "".join(parts)
    return f"√{{{text}}}" if node.tag == "msqrt" else text


def formulas_in(html):
    return [fromstring(math) for math in re.findall("<math.*?</math>", html)]


@pytest.mark.parametrize(
    "source, expected",
    [
        ("x_ij + n_left", "x_{ij}+n_{left}"),
        ("1 / (1 + e^-z)^2", "{1}/{(1+e^{−z})^{2}}"),
        ("e^z_c / S", "{e^{z_{c}}}/{S}"),
        ("e^-(A f + B)", "e^{−(Af+B)}"),
        ("dJ/dw_kj = e_k a_j", "{dJ}/{dw_{kj}}=e_{k}a_{j}"),
        ("G / sum_i |r_i| (1 - |r_i|) + 1", "{G}/{∑_{i}|r_{i}|(1−|r_{i}|)}+1"),
        ("alpha/2 sum_j w_j^2", "{α}/{2}∑_{j}w_{j}^{2}"),
        ("2 sum_r x_r / n", "2∑_{r}{x_{r}}/{n}"),
        ("r v + (1 - r) v / B", "rv+{(1−r)v}/{B}"),
        ("w - rate / sqrt(t) * g / n", "w−{rate}/{√{t}}×{g}/{n}"),
        ("(k / n)^(1 / d)", "({k}/{n})^{1/d}"),
        ("u.v / (|u| |v|)", "{u⋅v}/{|u||v|}"),
        ("log P(x | c) <= J'' s", "logP(x|c)≤J′′s"),
    ],
)
def test_what_a_converter_that_guesses_gets_wrong(source, expected):
    html = typeset(source, Context(), displayed=True)
    assert "".join(map(braced, formulas_in(html))) == expected


@pytest.mark.parametrize(
    "sentence, expected",
    [
        ("A z above 1 is a sign of a - 1.", ["z", "a - 1"]),
        ("It has the error 1 - 1/m, or the error -1/2.", ["1 - 1/m", "-1/2"]),
        ("Let the rate be 1 (of class 0), as in `x_i`.", []),
        ("The log odds of the p-value is log p.", ["log p"]),
        ("Take the weight 1 / distance (in class c).", ["1 / distance", "c"]),
    ],
)
def test_where_a_formula_begins_and_ends(sentence, expected):
    assert [math.get("alttext") for math in formulas_in(typeset(sentence, Context()))] == expected


@pytest.mark.parametrize(
    "text",
    [
        "x / y z",
        "x / y / z",
        "x^y^z",
        "x ^ 2",
        "x/ y",
        "n-1",
        "2 * height",
        "height / 2",
        "cos(x)",
        "max_depth",
        "x_long",
        "(x + 1",
        "x + 1)",
        "x == 1",
        "x\\alpha",
        "See (7).",
        "of row i x_i",
    ],
)
def test_anything_outside_the_notation_is_refused(text):
    with pytest.raises(NotationError):
        typeset(text, Context(equations=["1"]))


@pytest.mark.parametrize("name", FILES)
def test_no_symbol_of_the_book_is_lost_added_or_moved(name):
    """But for the brackets and marks that the layout stands in for."""
    spelled = {**GREEK, **SIGNS, "sum_": "∑", "sqrt": "√", "...": "…", "'": "′"}
    del spelled["."]
    html = SourceFile(f"pyclf/{name}.py", "page", {}).prose()
    for math in formulas_in(html):
        source = math.get("alttext").replace("log_sum_exp", "logsumexp")
        pattern = "|".join(map(re.escape, sorted(spelled, key=len, reverse=True)))
        source = re.sub(rf"(?<![a-z])(?:{pattern})|[-*']", lambda it: spelled[it[0]], source)
        assert re.sub(r"[ ()_^/.]", "", source) == re.sub(r"[(){}_^/.⋅]", "", braced(math))


def test_a_wrapped_line_is_never_a_list():
    source = SourceFile("pyclf/chapters/kdtree.py", "kdtree", {})
    source.docstring = "The radius becomes\n1. The cut is 2\n- 1 away.\n\n  - One\n    item."
    assert len(blocks_of(source.docstring)) == 2
    first, second = unescape(source.prose()).split("\n")
    assert first.startswith("<p>The radius becomes 1. The cut")
    assert second == "<ul><li>One item.</li></ul>"

"""What a word is."""

import re
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyclf.maths import text as module
from pyclf.maths.text import pieces, words
from pyclf.prepare.words import simple_words


@given(st.text(st.characters(max_codepoint=0x7F) | st.sampled_from("éÅßжΩ")))
def test_in_scripts_with_spaces_and_no_marks_words_are_runs_of_letters_and_digits(text):
    assert words(text) == re.findall(r"\w\w+", text.casefold())


@given(st.text())
def test_the_simple_rule_is_that_for_any_text(text):
    assert simple_words(text) == re.findall(r"\w\w+", text.casefold())


@given(st.text() | st.text("aÉß \u0301\u093e.\u00ad\u200d👍好"), st.booleans())
def test_the_quick_way_for_plain_text_changes_no_piece(text, fold):
    quick = pieces(text, fold)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "plain_runs", lambda text: None)
        assert pieces(text, fold) == quick


@given(st.text())
def test_the_unicode_form_changes_no_word(text):
    assert words(normalize("NFC", text)) == words(normalize("NFD", text))


@pytest.mark.parametrize(
    "text, expected",
    [
        ("हमारा जूता है", ["हमारा", "जूता", "है"]),
        ("நல்ல படம்", ["நல்ல", "படம்"]),
        ("à la cafe\u0301", ["la", "café"]),
        ("좋은 영화", ["좋은", "영화"]),
        ("我喜欢猫。好, iPhone很好", ["我喜", "喜欢", "欢猫", "好", "iphone", "很好"]),
        ("がんばる", ["がん", "んば", "ばる"]),
        ("ดีมาก", ["ดีม", "มา", "าก"]),
        ("ok👍🏽👍 ❤️!", ["ok", "👍", "👍", "❤"]),
        ("🇫🇷🇩🇪 👩\u200d🔬", ["🇫🇷", "🇩🇪", "👩\u200d🔬"]),
        ("co\u00adop £5 \u0301", ["coop"]),
    ],
)
def test_words_in_any_script(text, expected):
    assert words(text) == expected


def test_the_ends_of_each_run_of_emoji_are_words_and_what_lies_beyond_is_not():
    assert words("⌚ ⌛ ⏩ ⏺ ☀ ➿ ⬅ ⭕ 🀀 \U0001faff") == [*"⌚⌛⏩⏺☀➿⬅⭕🀀\U0001faff"]
    assert words("⌙ ⌜ ⏨ ⏻ ◿ ⟀ ⬄ ⭖ 🬀") == []

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.reports.highlight import MAX_LINES, highlighted

LANGUAGES = ["python", "java", "cpp", "c", "javascript", "rust", "unknown"]
PIECES = ["def ", "x", "\n", "\t", " ", '"', "'", "<b>", "&", "/*", "*/", "#", "\\", "é", "(", "\f"]


@pytest.mark.parametrize("language", LANGUAGES)
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1).map("".join))
def test_every_character_stays_on_its_line_as_text(language, text):
    lines = [html.unescape(re.sub("<[^>]*>", "", line)) for line in highlighted(text, language)]
    assert lines == text.removesuffix("\n").split("\n")


def test_a_marked_stretch_may_span_lines():
    assert highlighted("a = 1\nif b", "python", [(range(4, 8), 1)]) == [
        'a = <mark class="m2"><span class="n">1</span></mark>',
        '<mark class="m2"><span class="k">if</span></mark> b',
    ]


def test_a_very_long_source_is_cut_and_says_so():
    assert highlighted("x\n" * (MAX_LINES + 7), "python")[MAX_LINES:] == ["… and 7 more lines"]


@pytest.mark.parametrize("language", ["pypy", "go", "kotlin"])
def test_the_contest_languages_have_colours(language):
    assert highlighted("return", language) == ['<span class="k">return</span>']

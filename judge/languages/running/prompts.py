"""Asking a program to mark its prompts, which judge/kinds/text/prompts.py tells from its answer.

Such a program gets its input a line at a time, as from a terminal, and puts a mark in its output
whenever it waits for a line. What `input("…")` and its like show comes between two other marks.
"""

from functools import cache
from pathlib import Path

MARKER = "judge-prompts.c"
VARIABLE = "JUDGE_PROMPTS"
"""In the environment, it asks Java's and JavaScript's harnesses for marks."""
WAITS, OPENS, CLOSES = "\0\x05", "\0\x02", "\0\x03"


@cache
def marker_source() -> str:
    return Path(__file__).with_name("prompts.c").read_text()

"""One thing that a source must use, or must not."""

import re
from typing import Literal

from msgspec import Struct

CONSTRUCTS = {
    "loop": "a loop",
    "for": "a 'for' loop",
    "while": "a 'while' loop",
    "comprehension": "a comprehension",
    "recursion": "recursion",
    "function": "a function of your own",
    "class": "a class",
    "lambda": "a lambda",
    "if": "'if'",
    "switch": "'switch' or 'match'",
    "try": "'try'",
    "break": "'break'",
    "continue": "'continue'",
    "goto": "'goto'",
    "global": "'global'",
    "with": "'with'",
    "yield": "'yield'",
}
_SYNONYMS = {
    "loops": "loop",
    "iteration": "loop",
    "for loop": "for",
    "while loop": "while",
    "for loops": "for",
    "while loops": "while",
    "do": "while",
    "recursive": "recursion",
    "list comprehension": "comprehension",
    "comprehensions": "comprehension",
    "def": "function",
    "functions": "function",
    "classes": "class",
    "lambdas": "lambda",
    "match": "switch",
    "except": "try",
    "catch": "try",
}
OPERATORS = ("+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^")

_IMPORT = r"(?:import|#?\s*include|use)(?:\s+|(?=[<\"]))[<\"']?([\w.:/@+-]+?)(?:\.\*)?[>\"';]*"
_NAME = r"\.?[\w$]+(?:(?:\.|::)[\w$]+)*!?"
_NEAR_MISS = 0.8
_LONG_WORDS = [word for word in CONSTRUCTS if len(word) > 4]


class Rule(Struct, frozen=True):
    subject: str
    required: bool
    sort: Literal["construct", "operator", "import", "name"] = "name"

    @property
    def wording(self) -> str:
        if self.sort == "construct":
            return CONSTRUCTS[self.subject]
        before = {"operator": "the operator ", "import": "the library ", "name": ""}[self.sort]
        return f"{before}'{self.subject}'"


def parse_rule(text: str, required: bool) -> Rule:
    """Raises ValueError, saying what to write."""
    from difflib import get_close_matches

    text = " ".join(text.split())
    if (word := _SYNONYMS.get(text, text)) in CONSTRUCTS:
        return Rule(word, required, "construct")
    if text in OPERATORS:
        return Rule(text, required, "operator")
    if found := re.fullmatch(_IMPORT, text):
        return Rule(found[1], required, "import")
    if text in ("import", "include"):
        raise ValueError(f"'{text}' needs a library's name, as in '{text} math'")
    # A slip in one of these words would otherwise be a name that no program has.
    near = get_close_matches(text.lower(), _LONG_WORDS, 1, _NEAR_MISS)
    if near and text.replace(" ", "").isalpha():
        raise ValueError(f"did you mean '{near[0]}'? If '{text}' is a name, write '{text}()'")
    if re.fullmatch(_NAME, name := text.removesuffix("()")) and not name[0].isdigit():
        return Rule(name, required)
    raise ValueError(
        f"{text[:60]!r} is no rule; write a name such as sorted, 'import numpy', an operator, or "
        f"one of {', '.join(CONSTRUCTS)}"
    )


def rule_sentences(rules: tuple[Rule, ...]) -> list[str]:
    """For a statement."""
    sentences = []
    for required, opening in ((True, "You must use"), (False, "You may not use")):
        if words := [rule.wording for rule in rules if rule.required == required]:
            last = f" {'and' if required else 'or'} {words.pop()}" if words[1:] else ""
            sentences.append(f"{opening} {', '.join(words)}{last}.")
    return sentences

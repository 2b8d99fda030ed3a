"""One C++ program that holds many missteps, of which the environment chooses one as it starts.

Each misstep is a changed copy of the smallest statement, condition or initial value around it,
so its types and its order of evaluation are those that it would have if compiled alone:

    { if (judge_mutant != 7) { total += x; } else { total -= x; } }

A narrowed local variable is a copy of its block. A narrowed global or parameter has no such place.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tree_sitter import Node

from judge.languages.compiling.builds import STEM
from judge.languages.mutating.edits import Misstep, applied
from judge.languages.mutating.narrowing import NARROWED
from judge.languages.mutating.parsing import LISTS, Parsed, above, below
from judge.languages.program import MUTANT_VARIABLE
from judge.languages.rules.inside.outline import text

LANGUAGE = "cpp"

# It includes nothing and avoids the word `int`, since the source may have redefined that.
_CHOOSER = f"""
extern "C" char* judge_getenv(const char*) __asm__("getenv");
static const unsigned judge_mutant = [] {{
    unsigned judge_number = 0;
    const char* judge_digit = judge_getenv("{MUTANT_VARIABLE}");
    while (judge_digit && *judge_digit) judge_number = judge_number * 10 + (*judge_digit++ - '0');
    return judge_number;
}}();
"""
_STATEMENTS = (
    *("expression_statement", "return_statement", "break_statement", "continue_statement"),
    *("compound_statement", "if_statement", "for_statement", "for_range_loop", "while_statement"),
    *("do_statement", "switch_statement"),
)
_HOLDS_VALUES = (*LISTS, "argument_list")
_PLACE = re.compile(rf"(?:\./)?{STEM}\.cpp:(\d+):")
# These come of being beside the original, and say nothing of the misstep alone.
_OF_COMPANY = re.compile(r"inconsistent|duplicate|operands to '\?:'|judge_mutant|constant expr")


class Site(NamedTuple):
    start: int
    end: int
    cast: str | None
    """What makes the copies of an expression one type. None for a statement."""


class Switchboard:
    """The missteps that have a site, by their numbers, which start at 1."""

    def __init__(self, parsed: Parsed, missteps: Mapping[int, Misstep]) -> None:
        self._code = parsed.code
        self._sites: dict[Site, dict[int, Misstep]] = defaultdict(dict)
        for number, misstep in missteps.items():
            if site := site_of(misstep):
                self._sites[site][number] = misstep
        self.numbers = {number for held in self._sites.values() for number in held}
        self._pieces: list[str] = []
        self._copied: list[tuple[int, ...]] = [(), ()]
        """For each line, the missteps to blame for an error on it."""
        self._is_copy = [False, False]
        first = min((site.start for site in self._sites), default=0)
        # As late as can be: a precompiled header serves only if no code comes before it.
        tops = (each.start_byte for each in parsed.root.children if each.start_byte <= first)
        self._write_all(max(tops, default=0))
        self.content = "".join(self._pieces)

    def blamed(self, said: str) -> tuple[set[int], set[int]]:
        """From a compiler's complaints: those that are wrong C++, and those that cannot be here."""
        wrong: set[int] = set()
        misplaced: set[int] = set()
        for complaint, lines in _complaints(said):
            held = (n for n in lines if n < len(self._copied) and self._copied[n])
            if line := next(held, None):
                is_wrong = self._is_copy[line] and not _OF_COMPANY.search(complaint)
                (wrong if is_wrong else misplaced).update(self._copied[line])
        return wrong - misplaced, misplaced

    def _write_all(self, at: int) -> None:
        self._write(self._code[:at].decode() + _CHOOSER)
        inside: list[Site] = []
        last = Site(len(self._code), len(self._code), None)
        for site in [*sorted(self._sites, key=lambda site: (site.start, -site.end)), last]:
            while inside and inside[-1].end <= site.start:
                self._write(self._code[at : inside[-1].end].decode(), self._held(inside))
                at = inside[-1].end
                self._close(inside.pop())
            self._write(self._code[at : site.start].decode(), self._held(inside))
            at = site.start
            if site is not last:
                inside.append(site)
                self._open(site)

    def _held(self, inside: list[Site]) -> tuple[int, ...]:
        return tuple(self._sites[inside[-1]]) if inside else ()

    def _open(self, site: Site) -> None:
        others = " && ".join(f"judge_mutant != {number}" for number in self._sites[site])
        usual = f"__builtin_expect({others}, 1)"
        head = f"{{ if ({usual}) {{" if site.cast is None else f"({usual} ? {site.cast}("
        self._write(f"\n{head}", self._held([site]))

    def _close(self, site: Site) -> None:
        held = self._held([site])
        for number, misstep in self._sites[site].items():
            test = f"judge_mutant == {number}"
            if site.cast is None:
                self._write(
                    "\n} else {" if number == held[-1] else f"\n}} else if ({test}) {{", held
                )
            else:
                self._write(f"\n) : {f'{test} ? ' * (number != held[-1])}{site.cast}(", held)
            copy = applied(self._code, misstep.replacements, site.start, site.end)
            self._write(f"\n{copy}", (number,), is_copy=True)
        self._write("\n} }" if site.cast is None else "\n))", held)

    def _write(self, piece: str, blamed: tuple[int, ...] = (), is_copy: bool = False) -> None:
        self._pieces.append(piece)
        self._copied += [blamed] * piece.count("\n")
        self._is_copy += [is_copy] * piece.count("\n")


def site_of(misstep: Misstep) -> Site | None:
    nodes = list(above(misstep.node))
    if any(_is_constexpr(node) for node in nodes):
        return None
    for node in nodes[:-1]:
        if node.has_error or not (parent := node.parent):
            continue
        if node.type in _STATEMENTS:
            if _can_be_copied(node, parent):
                return Site(node.start_byte, node.end_byte, None)
        elif (cast := _cast_for(node, parent, misstep)) is not None:
            return Site(node.start_byte, node.end_byte, cast)
    return None


def _is_constexpr(node: Node) -> bool:
    words = map(text, node.children) if node.type == "function_definition" else ()
    return not {"constexpr", "consteval"}.isdisjoint(words)


def _can_be_copied(statement: Node, parent: Node) -> bool:
    """A label can be in one place alone, and the head of a loop takes no block."""
    if parent.type in ("switch_statement", "init_statement"):
        return False
    return not any(each.type == "labeled_statement" for each in below(statement))


def _cast_for(node: Node, parent: Node, misstep: Misstep) -> str | None:
    if node.type in ("declaration", "init_statement", "lambda_expression", *_HOLDS_VALUES):
        return None
    if parent.type == "for_statement":
        return "!!" if node == parent.child_by_field_name("condition") else "(void)"
    if parent.type == "condition_clause" and (owner := parent.parent):
        is_plain = owner.type != "switch_statement" and owner.children[1] == parent
        return "!!" if is_plain else None
    holder = next(each for each in above(parent) if each.type not in _HOLDS_VALUES)
    if holder.type != "init_declarator" or node == holder.child_by_field_name("declarator"):
        return None
    # A choice between two values has the wider type, and `auto` would keep that.
    is_deduced = holder.parent and text(holder.parent.child_by_field_name("type")) == "auto"
    if node.type == "initializer_pair" or (is_deduced and misstep.kind == NARROWED):
        return None
    return ""


def _complaints(said: str) -> Iterator[tuple[str, list[int]]]:
    """Each error, with the lines of the source that led to it, the nearest first."""
    leading: list[int] = []
    errors: list[tuple[str, list[int]]] = []
    for line in said.split("\n"):
        place = [int(found[1])] if (found := _PLACE.match(line)) else []
        if " error: " in line:
            errors.append((line, place + leading))
            leading = []
        elif "in expansion of macro" in line and errors:
            errors[-1][1].extend(place)
        elif "required from" in line:
            leading += place
    return iter(errors)

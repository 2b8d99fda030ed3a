"""One program that holds many missteps, of which one is chosen as it starts.

Each misstep is a changed copy of the smallest statement, condition or initial value around it,
so its types and its order of evaluation are those that it would have if compiled alone:

    { if (judge_mutant != 7) { total += x; } else { total -= x; } }

A narrowed local variable is a copy of its block. A narrowed global or parameter has no such place.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from judge.languages.mutating.edits import Misstep, applied
from judge.languages.mutating.parsing import Parsed


class Site(NamedTuple):
    start: int
    end: int
    cast: str | None
    """What makes the copies of an expression one type. None for a statement."""


class CompilerComplaint(NamedTuple):
    lines: list[int]
    """Those of the source that led to it, the nearest first."""
    is_of_company: bool
    """Whether it comes of being beside the original, and so says nothing of the misstep alone."""


class Switches(NamedTuple):
    """How a language does it."""

    before: str
    after: str
    """These two go before and after the source's own code, and define `chosen`."""
    chosen: str
    likely: str
    """A test that nearly always holds, with `%s` for it."""
    site_of: Callable[[Misstep], Site | None]
    complaints: Callable[[str], Iterator[CompilerComplaint]]
    compiles: int
    """How many it is worth, to find the missteps that stop the rest from compiling."""


class Switchboard:
    """The missteps that have a site, by their numbers, which start at 1."""

    def __init__(self, parsed: Parsed, missteps: Mapping[int, Misstep], switches: Switches) -> None:
        self._code, self._switches = parsed.code, switches
        self._sites: dict[Site, dict[int, Misstep]] = defaultdict(dict)
        for number, misstep in missteps.items():
            if site := switches.site_of(misstep):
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
        self.content = "".join(self._pieces) + switches.after

    def blamed(self, said: str) -> tuple[set[int], set[int]]:
        """By a compiler's complaints: those that are wrong, and those that cannot be here."""
        wrong: set[int] = set()
        misplaced: set[int] = set()
        for lines, is_of_company in self._switches.complaints(said):
            held = (n for n in lines if n < len(self._copied) and self._copied[n])
            if line := next(held, None):
                is_wrong = self._is_copy[line] and not is_of_company
                (wrong if is_wrong else misplaced).update(self._copied[line])
        return wrong - misplaced, misplaced

    def _write_all(self, at: int) -> None:
        self._write(self._code[:at].decode() + self._switches.before)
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
        others = " && ".join(f"{self._switches.chosen} != {n}" for n in self._sites[site])
        usual = self._switches.likely % others
        head = f"{{ if ({usual}) {{" if site.cast is None else f"({usual} ? {site.cast}("
        self._write(f"\n{head}", self._held([site]))

    def _close(self, site: Site) -> None:
        held = self._held([site])
        for number, misstep in self._sites[site].items():
            test = f"{self._switches.chosen} == {number}"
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

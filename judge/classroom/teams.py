"""Group work: a hand-in that is named for a group belongs to each of its members."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from judge.classroom.handins import HandIn
from judge.classroom.names import squashed, words
from judge.classroom.roster import TEAM_WORDS, Roster
from judge.classroom.sites import Site

_LEFT_OUT_OF_FILE_NAMES = re.compile(r"""[&<>"`|':\\/]""")


@dataclass(frozen=True)
class Team:
    name: str
    members: frozenset[int]
    """Their places on the roster."""
    doubt: str | None = None
    """Why the hand-in may be another group's."""


def teams_of(hand_ins: Sequence[HandIn], roster: Roster) -> dict[int, Team]:
    """By its place, the group of each hand-in that is named for one."""
    members: dict[str, set[int]] = defaultdict(set)
    for index, member in enumerate(roster.members):
        for name in member.groups:
            members[name].add(index)
    exact, loose = defaultdict(list), defaultdict(list)
    for name in members:
        exact[_as_in_a_file(name)].append(name)
        loose[squashed(name)].append(name)
    loose.pop("", None)
    names = [exact[_as_in_a_file(each.name)] or loose[squashed(each.name)] for each in hand_ins]
    claims = Counter(name for own in names for name in own)
    teams = {}
    for index, (hand_in, own) in enumerate(zip(hand_ins, names, strict=True)):
        if not own:
            continue
        team = frozenset(member for name in own for member in members[name])
        doubt, ids = None, {roster.members[member].id for member in team}
        if len(own) > 1 or claims[own[0]] > 1:
            doubt = f"more than one group, or hand-in, is called {own[0]!r} or nearly so"
        elif hand_in.site is Site.CANVAS is roster.ids_from and hand_in.id not in ids:
            # Canvas gives the group's name, with the number of one of its members.
            doubt = f"handed in for {own[0]!r} by {hand_in.id}, who is not in that group"
        teams[index] = Team(own[0], team, doubt)
    return teams


def sounds_like_a_team(name: str) -> bool:
    return any(word.rstrip("0123456789") in TEAM_WORDS for word in words(name))


def _as_in_a_file(name: str) -> str:
    return " ".join(_LEFT_OUT_OF_FILE_NAMES.sub("", name).replace("_", " ").casefold().split())

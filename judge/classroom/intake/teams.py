"""Group work: a hand-in that is named for a group belongs to each of its members."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import partial

from judge.classroom.intake.handins import HandIn
from judge.classroom.intake.names import squashed, words
from judge.classroom.intake.roster import TEAM_WORDS, Roster
from judge.classroom.intake.sites import CourseSite

_LEFT_OUT_OF_FILE_NAMES = re.compile(r"""[&<>"`|':\\/]""")


@dataclass(frozen=True)
class Team:
    name: str
    members: frozenset[int]
    """Their places on the roster."""
    doubt: str | None = None
    """Why the hand-in may be another group's."""


def teams_of(hand_ins: Sequence[HandIn], roster: Roster) -> dict[int, Team]:
    """By its place, the group of each hand-in that is named for one.

    A roster may have tutorial groups as well as teams, and nothing says which are meant.
    """
    columns: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for index, member in enumerate(roster.members):
        for title, name in sorted(member.groups):
            columns[title][name].add(index)
    readings = {title: _by(title, members, hand_ins, roster) for title, members in columns.items()}
    readings = {title: teams for title, teams in readings.items() if teams}
    chosen = {place: team for teams in readings.values() for place, team in teams.items()}
    others = [(place, team.members) for each in readings.values() for place, team in each.items()]
    if all(chosen[place].members == members for place, members in others):
        return chosen
    doubt = f"the roster's columns {' and '.join(readings)} both name groups that handed in"
    return in_doubt(chosen, others, f"{doubt}; remove one")


def in_doubt(
    teams: Mapping[int, Team], others: Iterable[tuple[int, Set[int]]], why: str
) -> dict[int, Team]:
    """`others` are the other members that a hand-in may be from. One doubt is a doubt on all."""
    doubted = {place: replace(team, doubt=why) for place, team in teams.items()}
    for place, members in others:
        doubted[place] = replace(doubted[place], members=doubted[place].members | members)
    return doubted


def _by(
    title: str, members: Mapping[str, set[int]], hand_ins: Sequence[HandIn], roster: Roster
) -> dict[int, Team]:
    spellings: list[Callable[[str], str]] = [_as_in_a_file, squashed, partial(_number, title)]
    known: list[dict[str, list[str]]] = [defaultdict(list) for _ in spellings]
    for name in members:
        for spelled, names_by_key in zip(spellings, known, strict=True):
            names_by_key[spelled(name)].append(name)

    def named_for(hand_in: HandIn) -> list[str]:
        # Brightspace writes the group, and then the member who uploaded.
        name = (
            hand_in.name.partition(" - ")[0]
            if hand_in.site is CourseSite.BRIGHTSPACE
            else hand_in.name
        )
        keys = ((spelled(name), each) for spelled, each in zip(spellings, known, strict=True))
        return next((each[key] for key, each in keys if key and key in each), [])

    names = list(map(named_for, hand_ins))
    claims = Counter(name for matches in names for name in matches)
    teams = {}
    for index, (hand_in, matches) in enumerate(zip(hand_ins, names, strict=True)):
        if not matches:
            continue
        team = frozenset(member for name in matches for member in members[name])
        doubt, ids = None, {roster.members[member].id for member in team}
        if len(matches) > 1 or claims[matches[0]] > 1:
            doubt = f"more than one group, or hand-in, is called {matches[0]!r} or nearly so"
        elif hand_in.site is CourseSite.CANVAS is roster.ids_from and hand_in.id not in ids:
            # Canvas gives the group's name, with the number of one of its members.
            doubt = f"handed in for {matches[0]!r} by {hand_in.id}, who is not in that group"
        teams[index] = Team(matches[0], team, doubt)
    return teams


def sounds_like_a_team(name: str) -> bool:
    return any(word.rstrip("0123456789") in TEAM_WORDS for word in words(name))


def _as_in_a_file(name: str) -> str:
    return " ".join(_LEFT_OUT_OF_FILE_NAMES.sub("", name).replace("_", " ").casefold().split())


def _number(title: str, name: str) -> str:
    """In a column Team, `team1`, `Team 01` and `1` are one name."""
    word = re.escape("".join(words(title)[:1]))
    return re.sub(rf"^(?:{word})?0*(?=\d+$)", "", squashed(name))

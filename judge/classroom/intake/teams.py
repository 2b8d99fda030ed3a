"""Group work: a hand-in that is named for a group belongs to each of its members."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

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

    A roster may have tutorial groups as well as teams. The column that names most hand-ins counts.
    """
    columns: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for index, member in enumerate(roster.members):
        for title, name in sorted(member.groups):
            columns[title][name].add(index)
    readings = {title: _by(members, hand_ins, roster) for title, members in columns.items()}
    most = max(map(len, readings.values()), default=0)
    best = {title: teams for title, teams in readings.items() if len(teams) == most}
    chosen: dict[int, Team] = {}
    for teams in best.values():
        for place, team in teams.items():
            if (rival := chosen.setdefault(place, team)).members != team.members:
                doubt = (
                    f"the roster's columns {' and '.join(best)} both have {team.name!r}; remove one"
                )
                chosen[place] = Team(team.name, team.members | rival.members, doubt)
    return chosen


def _by(
    members: Mapping[str, set[int]], hand_ins: Sequence[HandIn], roster: Roster
) -> dict[int, Team]:
    spellings = _as_in_a_file, squashed, _without_the_word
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


def _without_the_word(name: str) -> str:
    """`team1`, `Group 01` and `1` are one name."""
    return re.sub(rf"^(?:{'|'.join(TEAM_WORDS)})?0*(?=\d+$)", "", squashed(name))

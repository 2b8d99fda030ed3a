"""Joins the hand-ins to the roster. Nobody is dropped, and nobody is joined on a guess."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from judge.classroom.intake.handins import HandIn
from judge.classroom.intake.names import agree, resemble, spellings, squashed
from judge.classroom.intake.roster import Member, Roster
from judge.classroom.intake.sites import CourseSite
from judge.classroom.intake.students import Student
from judge.classroom.intake.teams import Team, in_doubt, sounds_like_a_team, teams_of

# These sites put a number of their own in a file's name, which is no student number.
_OWN_NUMBERS = (CourseSite.CANVAS, CourseSite.MOODLE, CourseSite.BRIGHTSPACE)
_IF_A_GROUPS = "if it is a group's, give its name in a column Group"


def enrol(hand_ins: Sequence[HandIn], roster: Roster | None) -> list[Student]:
    students = _joined(hand_ins, roster) if roster else [Student(h.id, h.name, h) for h in hand_ins]
    taken, seen = {student.id for student in students}, set()
    unique = []
    for student in students:
        own_id, count = student.id, 1
        while own_id in seen or (count > 1 and own_id in taken):
            count += 1
            own_id = f"{student.id} ({count})"
        seen.add(own_id)
        unique.append(replace(student, id=own_id))
    return sorted(unique, key=lambda student: (squashed(student.name), student.id))


def _joined(hand_ins: Sequence[HandIn], roster: Roster) -> list[Student]:
    """A student for each row of the roster, and then one for each hand-in that fits no row."""
    index = _Index(roster)
    joining = _Joining(hand_ins, roster, index)
    unjoined = [
        Student(hand_in.id, hand_in.name, hand_in, doubt=doubt)
        for place, hand_in in enumerate(hand_ins)
        if (doubt := joining.join(place, hand_in))
    ]
    students = _with_unlisted_groups(joining.students, index)
    absence = _why_absent([*students, *unjoined], roster)
    return [
        replace(each, doubt=joining.doubt_of(row) or (None if each.hand_in else absence))
        for row, each in enumerate(students)
    ] + unjoined


class _Joining:
    """Gives hand-ins to rows. A `place` is a hand-in's position, and a `row` is a member's."""

    def __init__(self, hand_ins: Sequence[HandIn], roster: Roster, index: "_Index") -> None:
        self.students = [Student(m.id or m.name, m.name, None, m) for m in roster.members]
        self._roster, self._index = roster, index
        self._teams = _group_work(hand_ins, roster, index)
        alone = {place: each for place, each in enumerate(hand_ins) if place not in self._teams}
        self._claims = _claims(alone, index)
        self._owned = _undisputed(self._claims)
        self._team_count = Counter(row for team in self._teams.values() for row in team.members)
        self._rivals: dict[int, list[str]] = defaultdict(list)
        """For a row, the hand-ins that may be its own and could not be given to it."""
        self._passed_over: dict[int, str] = {}
        """For a row with work of its own, the group whose work it would otherwise have."""

    def join(self, place: int, hand_in: HandIn) -> str | None:
        """If it is given to nobody, says why."""
        if team := self._teams.get(place):
            return self._join_team(team, hand_in)
        rows = sorted(
            self._claims[place] or self._index.by_number_alone(hand_in) - self._owned.keys()
        )
        if rows and self._owned.get(row := rows[0]) == place:
            own_id = self._roster.members[row].id or hand_in.id
            self.students[row] = replace(self.students[row], id=own_id, hand_in=hand_in)
            return None
        for row in rows:
            self._rivals[row].append(hand_in.id)
        return self._index.why_not(hand_in, rows)

    def _join_team(self, team: Team, hand_in: HandIn) -> str | None:
        doubt: str | None = team.doubt or "each member of this group has other work"
        for row in sorted(team.members):
            if row in self._owned:
                if not team.doubt:
                    self._passed_over[row] = team.name
            elif team.doubt or self._team_count[row] > 1:
                self._rivals[row].append(hand_in.id)
            else:
                self.students[row] = _in_team(self.students[row], hand_in, team, self._roster)
                doubt = None
        return doubt

    def doubt_of(self, row: int) -> str | None:
        if row in self._passed_over:
            return f"their own file counts, and not that of the group {self._passed_over[row]}"
        if row in self._rivals and not self.students[row].hand_in:
            other = "another group's" if self._team_count[row] else "a namesake's"
            return f"the hand-in {' or '.join(self._rivals[row])} may be theirs, or {other}"
        return None


def _in_team(student: Student, hand_in: HandIn, team: Team, roster: Roster) -> Student:
    """The roster may have the time of handing in on one member's row alone."""
    assert student.member
    rows = (student.member, *(roster.members[place] for place in sorted(team.members)))
    times = (row.submitted for row in rows if any(map(str.isdigit, row.submitted)))
    member = replace(student.member, submitted=next(times, ""))
    return replace(student, hand_in=hand_in, member=member, team=team.name)


def _with_unlisted_groups(students: list[Student], index: "_Index") -> list[Student]:
    """On Canvas, one file under another name is a nickname. Many are the work of groups."""
    names = [
        index.unlisted_group(s.hand_in, s.member) if s.hand_in and s.member else ""
        for s in students
    ]
    is_usual = 2 * sum(map(bool, names)) >= sum(bool(student.hand_in) for student in students)
    return [
        replace(student, team=student.team or name)
        if is_usual or sounds_like_a_team(name)
        else student
        for student, name in zip(students, names, strict=True)
    ]


def _group_work(hand_ins: Sequence[HandIn], roster: Roster, index: "_Index") -> dict[int, Team]:
    teams = teams_of(hand_ins, roster)
    persons = [index.plainly_from(hand_in) for hand_in in hand_ins]
    has_two_readings = {
        place
        for place, team in teams.items()
        if hand_ins[place].site not in _OWN_NUMBERS and persons[place] not in (set(), team.members)
    }
    # `1.py` may be from student 1 or from team 1. It is the student's, if the others show so.
    only_teams = {place: team for place, team in teams.items() if not persons[place]}
    only_persons = sum(bool(rows) for place, rows in enumerate(persons) if place not in teams)
    is_clear = only_persons > len(teams) or (only_persons and not only_teams)
    if has_two_readings and not is_clear:
        why = "hand-ins are named as both students and groups are on the roster; remove one column"
        others = [(place, persons[place]) for place in has_two_readings]
        doubted = only_teams | {place: teams[place] for place in has_two_readings}
        return in_doubt(doubted, others, why)
    teams = only_teams
    # Where the column is of tutorial groups, a stray `3.py` is not the work of all of group 3.
    is_usual = 2 * len(teams) >= len(hand_ins)
    return {i: team for i, team in teams.items() if is_usual or index.shares_ids(hand_ins[i])}


def _claims(hand_ins: dict[int, HandIn], index: "_Index") -> dict[int, set[int]]:
    """The rows that each may be from: by id, and then by name among the rows that are left."""
    claims = {place: index.by_id(hand_in) for place, hand_in in hand_ins.items()}
    settled = _undisputed(claims)
    taken = set(settled)
    for place in claims.keys() - settled.values():
        # A name can narrow down the rows that an id pointed to, and cannot overrule them.
        earlier, named = claims[place] - taken, index.by_name(hand_ins[place]) - taken
        claims[place] = (named & earlier or earlier) if earlier else named
    return claims


def _undisputed(claims: dict[int, set[int]]) -> dict[int, int]:
    """Each row that one hand-in alone claims, with that hand-in, if it claims no other row."""
    wanted = Counter(row for rows in claims.values() for row in rows)
    return {min(rows): i for i, rows in claims.items() if len(rows) == 1 == wanted[min(rows)]}


def _why_absent(students: Sequence[Student], roster: Roster) -> str | None:
    """Why a row without a hand-in may have handed in all the same."""
    if any(s.doubt and s.hand_in and s.hand_in.is_anonymous for s in students):
        return "the download is anonymous, so it is not known which hand-in is theirs"
    if any(student.team for student in students) and not any(m.groups for m in roster.members):
        return "no file is under their name, and the roster does not say which group they are in"
    return None


class _Index:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._own, self._exact, self._loose, self._named = (
            defaultdict[str, set[int]](set) for _ in range(4)
        )
        for index, member in enumerate(roster.members):
            self._own[member.id.casefold()].add(index)
            for key in map(str.casefold, member.numbers + member.logins):
                self._exact[key].add(index)
                # A spreadsheet drops leading zeros, and a login is often the start of an address.
                self._loose[key.partition("@")[0].lstrip("0")].add(index)
            for spelling in spellings(member.name):
                self._named[spelling].add(index)

    def shares_ids(self, hand_in: HandIn) -> bool:
        site = hand_in.site
        is_listed = site not in (None, CourseSite.BRIGHTSPACE) and not hand_in.is_anonymous
        return is_listed and site is self._roster.ids_from

    def by_id(self, hand_in: HandIn) -> set[int]:
        found, members = self._numbered(hand_in), self._roster.members
        if hand_in.site not in _OWN_NUMBERS or hand_in.is_anonymous:
            return found
        # Moodle numbers groups and participants apart. Canvas's number is always a person's.
        if hand_in.site is CourseSite.CANVAS and self.shares_ids(hand_in):
            return found
        found = {i for i in found if _answers_to(members[i], hand_in, self.shares_ids(hand_in))}
        fields = hand_in.name.casefold().split()
        if hand_in.site is CourseSite.BRIGHTSPACE and len(fields) > 2:
            # Some schools put a login or a number in the name.
            listed = (i for field in fields for i in self._exact[field])
            found |= {
                i
                for i in listed
                if not members[i].has_name or resemble(members[i].name, hand_in.name)
            }
        return found

    def by_number_alone(self, hand_in: HandIn) -> set[int]:
        """The rows that have its number, and no name to confirm or rule it out by."""
        return {i for i in self._numbered(hand_in) if not self._roster.members[i].has_name}

    def by_name(self, hand_in: HandIn) -> set[int]:
        # If the site's own list lacks this id, the same name on it is someone else's.
        return set() if self.shares_ids(hand_in) else self._named[squashed(hand_in.name)]

    def plainly_from(self, hand_in: HandIn) -> set[int]:
        """The rows whose own name or number it has."""
        if hand_in.site not in _OWN_NUMBERS:
            return self._numbered(hand_in) or self.by_name(hand_in)
        named = self._named[squashed(hand_in.name)]
        return named & self._numbered(hand_in) if self.shares_ids(hand_in) else named

    def unlisted_group(self, hand_in: HandIn, member: Member) -> str:
        """The name on a hand-in from Canvas, if it is not that of the member who made it."""
        is_from_canvas = hand_in.site is CourseSite.CANVAS and self.shares_ids(hand_in)
        is_named = member.has_name and hand_in.name != hand_in.id
        is_other = is_from_canvas and is_named and not resemble(member.name, hand_in.name)
        return hand_in.name if is_other else ""

    def why_not(self, hand_in: HandIn, meant: Sequence[int]) -> str:
        members = self._roster.members
        if lines := " or ".join(str(members[member].row.line) for member in meant):
            doubt = f"may be the student on line {lines} of the roster"
            return f"{doubt}; {_IF_A_GROUPS}" if sounds_like_a_team(hand_in.name) else doubt
        if hand_in.is_anonymous:
            return "anonymous, so it cannot be joined to the roster"
        if self.shares_ids(hand_in) and (numbered := self._numbered(hand_in)):
            other = members[min(numbered)]
            return (
                f"its number is that of {other.name}, but its name is not; "
                "if it is a group's, the worksheet needs its column Group"
            )
        if sounds_like_a_team(hand_in.name):
            return f"not on the roster; {_IF_A_GROUPS}"
        return "not on the roster"

    def _numbered(self, hand_in: HandIn) -> set[int]:
        key = hand_in.id.casefold()
        if hand_in.is_anonymous:
            return self._exact[key] or self._exact[key.removeprefix("anon_")]
        if self.shares_ids(hand_in):
            return self._own[key] or (self._loose[key.lstrip("0")] if key.isdigit() else set())
        parts = hand_in.folder.casefold().split("-")
        endings = ["-".join(parts[start:]) for start in range(1, len(parts))]
        longer = [ending for ending in endings if len(ending) > len(key)]
        found = next((self._exact[each] for each in (*longer, key) if self._exact[each]), None)
        return found or self._loose[key.lstrip("0")]


def _answers_to(member: Member, hand_in: HandIn, shares_ids: bool) -> bool:
    if member.alias and squashed(hand_in.name).endswith(squashed(member.alias)):
        return True
    if member.has_name:
        return agree(member.name, hand_in.name)
    if hand_in.site is CourseSite.MOODLE and not shares_ids:
        # Only Moodle's own worksheet would show whether the number is a group's.
        return any(resemble(login.partition("@")[0], hand_in.name) for login in member.logins)
    return not (member.groups or sounds_like_a_team(hand_in.name))

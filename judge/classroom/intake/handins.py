"""Whose each file is: recognises the layout of a download and sorts its files by student."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import PurePosixPath

from judge.classroom.intake.names import squashed
from judge.classroom.intake.sites import LABELS, CourseSite, Label
from judge.files.text import decode
from judge.model.errors import InputError
from judge.submission.listing import Item

_NOBODYS = re.compile(r"index\.html?|readme(\.\w+)?|(roster|grades|assignment)\.\w+", re.I)
_PROJECT_NAMES = frozenset({"solution", "main", "src"})
_CLASS_FOLDER = re.compile(
    r"(?i)(?<![a-z])(lab|class|hand.?in|submission|assignment|homework|hw|week|exercise|download)"
    r"s?(?![a-z])|students"
)
_LONGEST_NAME = 400
_RECEIPT_BYTES = 1 << 20


@dataclass(frozen=True)
class DownloadedFile:
    path: str
    """Within the student's own work."""
    read: Callable[[int], bytes]
    label: Label


@dataclass(frozen=True)
class HandIn:
    id: str
    name: str
    site: CourseSite | None
    uploads: tuple[DownloadedFile, ...]
    labels: tuple[Label, ...]
    """One for each entry, so an attempt that holds no file is still known of."""
    folder: str = ""
    """A repository's whole name, of which the id is a guess at the last part."""

    @property
    def is_anonymous(self) -> bool:
        return self.site is CourseSite.CANVAS and self.id.startswith("anon_")


@dataclass(frozen=True)
class Download:
    site: CourseSite | None
    hand_ins: tuple[HandIn, ...]
    warnings: tuple[str, ...]


def recognise(items: list[Item], problem_names: Collection[str] = ()) -> Download:
    problems = {squashed(name) for name in problem_names}
    items = _by_student(_unwrapped(items, problems), problems)
    folders = {item.parts[0] for item in items if len(item.parts) > 1 or item.read is None}
    entries = sorted({item.parts[0] for item in items})
    ignored = [name for name in entries if name not in folders and _NOBODYS.fullmatch(name)]
    entries = [name for name in entries if name not in ignored]
    site, labels = _site_labels(entries)
    if site is CourseSite.BRIGHTSPACE:
        ignored = [name for name in ignored if name != "index.html"]
    if site is None and (labels := _repository_labels(items, folders)):
        site = CourseSite.GITHUB

    owners: dict[str, tuple[CourseSite | None, str]] = {}
    for entry in entries:
        own_site = site if entry in labels else None
        if own_site is None:
            labels[entry] = _plain_label(entry, entry in folders, problem_names)
        owners[entry] = own_site, labels[entry].id
    uploads: dict[tuple[CourseSite | None, str], list[DownloadedFile]] = defaultdict(list)
    for item in items:
        if item.read is not None and (label := labels.get(item.parts[0])):
            path = "/".join(filter(None, (label.file, *item.parts[1:])))
            uploads[owners[item.parts[0]]].append(DownloadedFile(path, item.read, label))
    entries_of: dict[tuple[CourseSite | None, str], list[str]] = defaultdict(list)
    for entry, owner in owners.items():
        entries_of[owner].append(entry)

    hand_ins = []
    for owner, theirs in entries_of.items():
        own_site, student = owner
        receipts = [upload for upload in uploads[owner] if upload.label.is_receipt]
        name, login = _signed(receipts)
        hand_ins.append(
            HandIn(
                login if login.endswith(f"_{student}") else student,
                labels[theirs[0]].name or name or student,
                own_site,
                tuple(upload for upload in uploads[owner] if not upload.label.is_receipt),
                tuple(labels[entry] for entry in theirs),
                theirs[0] if own_site is CourseSite.GITHUB else "",
            )
        )
    warnings = tuple(f"{name} is taken to be nobody's hand-in" for name in ignored)
    return Download(site, tuple(hand_ins), warnings)


def _unwrapped(items: list[Item], problems: set[str]) -> list[Item]:
    """Without the folders that hold the whole class. A class of one keeps its student's folder."""
    while True:
        outer = [i for i in items if not (i.read and _NOBODYS.fullmatch("/".join(i.parts)))]
        if len({item.parts[0] for item in outer}) != 1:
            return items
        inner = [replace(item, parts=item.parts[1:]) for item in outer if len(item.parts) > 1]
        at_top = [item for item in outer if len(item.parts) == 1]
        if not inner or any(item.read for item in at_top):
            return items
        is_repository = any(item.is_repository for item in at_top)
        if _is_one_students(outer[0].parts[0], inner, is_repository, problems):
            return items
        items = inner


def _is_one_students(
    folder: str, items: list[Item], is_repository: bool, problems: set[str]
) -> bool:
    """Whether the only folder there is holds one student's files, and not the class's."""
    entries = sorted({item.parts[0] for item in items})
    if any(item.is_repository for item in items) or _site_labels(entries)[0]:
        return False
    if is_repository or _site_labels([folder])[0]:
        return True
    stems = {squashed(PurePosixPath(entry).stem) for entry in entries}
    files = {item.parts[0] for item in items if item.read and len(item.parts) == 1}
    file_stems = {squashed(PurePosixPath(name).stem) for name in files}
    if stems == {"src"} or (len(stems) < 4 and file_stems & (_PROJECT_NAMES | problems)):
        return True
    is_for_a_class = _CLASS_FOLDER.search(folder) or squashed(folder) in problems
    return len(files) == len(entries) < 3 and not is_for_a_class


def _by_student(items: list[Item], problems: set[str]) -> list[Item]:
    """Turn a folder for each problem, holding students, into a folder for each student."""
    turned = []
    for item in items:
        top, *rest = item.parts
        if squashed(top) not in problems or (item.read and not rest):
            turned.append(item)
        elif len(rest) == 1 and item.read:
            turned.append(replace(item, parts=(PurePosixPath(rest[0]).stem, top, rest[0])))
        elif rest:
            turned.append(replace(item, parts=(rest[0], top, *rest[1:])))
    return turned


def _site_labels(entries: list[str]) -> tuple[CourseSite | None, dict[str, Label]]:
    for site, label_of in LABELS.items():
        short = (entry for entry in entries if len(entry) <= _LONGEST_NAME)
        labels = {entry: label for entry in short if (label := label_of(entry))}
        if not labels:
            continue
        if site is CourseSite.CANVAS:
            # `ada_2026_10_lab.py` looks the same, but its numbers are not one student's own.
            people = {(label.id, label.name) for label in labels.values()}
            if 2 * len(labels) < len(entries) or len(people) > len(dict(people)):
                continue
        if site is CourseSite.BLACKBOARD:
            ids = [label.id for label in labels.values()]
            title = len(_common_start(ids, "_"))
            labels = {
                entry: replace(label, id=label.id[title or label.id.rfind("_") + 1 :])
                for entry, label in labels.items()
            }
        return site, labels
    return None, {}


def _common_start(names: list[str], separator: str) -> str:
    """The parts with which all the names begin, short of any name's last part."""
    columns = zip(*(name.split(separator)[:-1] for name in names), strict=False)
    return "".join(same[0] + separator for same in takewhile(lambda c: len(set(c)) == 1, columns))


def _repository_labels(items: list[Item], folders: set[str]) -> dict[str, Label]:
    repositories = {i.parts[0] for i in items if i.is_repository and len(i.parts) == 1}
    prefix = _common_start(sorted(repositories), "-")
    if not prefix or 2 * len(repositories) < len(folders):
        return {}
    logins = {
        folder: folder.removeprefix(prefix) for folder in folders if folder.startswith(prefix)
    }
    return {folder: Label(login, login, "") for folder, login in logins.items() if login}


def _plain_label(entry: str, is_folder: bool, problem_names: Collection[str]) -> Label:
    student = entry if is_folder else re.sub(r"(\.(py|java|cpp|js|tar))?\.\w{1,5}$", "", entry)
    for problem in map(re.escape, problem_names):
        student = re.sub(rf"(?i)^{problem}[ _.-]+(?=.)|(?<=.)[ _.-]+{problem}$", "", student)
    return Label(student, student, "" if is_folder else entry)


def _signed(receipts: list[DownloadedFile]) -> tuple[str, str]:
    """The full name and the login on the first line of Blackboard's receipt."""
    for receipt in receipts:
        with suppress(InputError):
            text = decode(receipt.read(_RECEIPT_BYTES), receipt.path)
            if match := re.match(r"[^:\n]{1,20}: *(.{1,200}) \((.{1,200})\)", text):
                return match[1], match[2]
    return "", ""

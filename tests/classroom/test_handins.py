import os
from datetime import datetime

import pytest
from downloads import write_folder, zipped

from judge.classroom.intake.attempts import open_attempts
from judge.classroom.intake.handins import recognise
from judge.classroom.intake.solutions import solutions_in
from judge.files.times import parse_datetime
from judge.kinds.function.kind import Function
from judge.model.errors import InputError
from judge.submission.listing import listing
from judge.submission.target import Target
from judge.values.signature import Signature
from judge.values.types.calls import Method
from judge.values.types.scalars import Int

SUM, PRODUCT = (
    Target((name,), Function(Signature(None, (Method(method, (), Int()),))))
    for name, method in (("sum", "total"), ("product", "multiply"))
)
A, B, C = (f"def total(numbers):\n    return {n}\n" for n in (1, 2, 3))
TIMES = "def multiply(numbers):\n    return 1\n"


def read(path, tasks=(SUM,), **options):
    with listing(path) as items:
        download = recognise(items, [task.names[0] for task in tasks])
        found = {}
        for hand_in in download.hand_ins:
            attempts = open_attempts(hand_in)
            found[hand_in.id, hand_in.name] = solutions_in(attempts, tasks, **options)
    return download.site, found


@pytest.fixture(params=["folder", "zip", "zipped folder"])
def hand_in(request, tmp_path):
    def make(files, **options):
        if request.param == "folder":
            return read(write_folder(tmp_path / "in", files), **options)
        if request.param == "zipped folder":
            files = {f"Lab 3/{name}": content for name, content in files.items()}
            files["__MACOSX/Lab 3/._x.py"] = b"\0\5"
        (tmp_path / "in.zip").write_bytes(zipped(files))
        return read(tmp_path / "in.zip", **options)

    return make


@pytest.fixture
def ada(tmp_path):
    def solutions(files, **options):
        write_folder(tmp_path, {"bo/s.py": B} | {f"ada/{n}": text for n, text in files.items()})
        found = read(tmp_path, **options)[1]
        assert found["bo", "bo"][0].source.content == B
        return found["ada", "ada"]

    return solutions


def texts(found):
    return {
        who: own[0].source.content if own[0].source else own[0].doubt for who, own in found.items()
    }


RECEIPT = "Name: Ada Quill (a_quill)\nAssignment: Lab_3\n"
LAYOUTS = {
    "files": (
        {"ada.py": A, "j.r. bo.PY": B, ".DS_Store": "x", "._ada.py": "x", "README.md": "x"},
        None,
        {("ada", "ada"): A, ("j.r. bo", "j.r. bo"): B},
    ),
    "folders and zips": (
        {"ada/src/x.py": A, "bo.zip": zipped({"w/in.zip": zipped({"y.py": B})}), "cy/": ""},
        None,
        {("ada", "ada"): A, ("bo", "bo"): B, ("cy", "cy"): "no file was handed in"},
    ),
    "a class of one": ({"ada/solution.py": A}, None, {("ada", "ada"): A}),
    "a class of one, by any name": ({"ada/x.py": A, "ada/x.txt": ""}, None, {("ada", "ada"): A}),
    "compiled code alone": (
        {"ada.py": A, "ada.pyc": "", "bo.class": ""},
        None,
        {("ada", "ada"): A, ("bo", "bo"): "bo.class is compiled code"},
    ),
    "numbers that are not Canvas's": (
        {"ada_2026_10_lab.py": A, "bo_2026_10_lab.py": B},
        None,
        {("ada_2026_10_lab",) * 2: A, ("bo_2026_10_lab",) * 2: B},
    ),
    "canvas": (
        {
            "quillzoë_11_900_my_1_2_work.py": A,
            "quillzoë_LATE_12_901_solution.py": A,
            "quillzoë_LATE_12_950_solution-1.py": B,
            "de_vries_13_text.html": "<p>",
            "LATE_anon_aB3xZ_902_s.py": C,
        },
        "Canvas",
        {
            ("11", "quillzoë"): A,
            ("12", "quillzoë"): B,
            ("13", "de_vries"): "text or a link was typed into the site",
            ("anon_aB3xZ", "anon_aB3xZ"): C,
        },
    ),
    "moodle": (
        {
            "Ada Quill_11_assignsubmission_file/s.py": A,
            "Ada Quill_11_assignsubmission_onlinetext/onlinetext.html": "<p>",
            "Ada Quill_12_assignsubmission_file_/s.py": B,
            "Cy Tern_13_assignsubmission_file_my_s.py": C,
        },
        "Moodle",
        {("11", "Ada Quill"): A, ("12", "Ada Quill"): B, ("13", "Cy Tern"): C},
    ),
    "blackboard": (
        {
            "Lab_3_a_quill_attempt_2026-10-02-21-14-09.txt": RECEIPT,
            "Lab_3_a_quill_attempt_2026-10-02-21-14-09_s.py": A,
            "Lab_3_a_quill_attempt_2026-09-30-23-00-00_s.py": C,
            "Lab_3_bo_attempt_2026-10-01-08-00-00.txt": "Name: Bo Tern (bo)\n",
        },
        "Blackboard",
        {("a_quill", "Ada Quill"): A, ("bo", "Bo Tern"): "no file was handed in"},
    ),
    "brightspace": (
        {
            "11-88 - Ada Quill - Oct 2, 2026 1214 AM - s.py": C,
            "11-88 - Ada Quill - Oct 2, 2026 914 PM - s - 2.py": A,
            "11-88 - Ada Quill - Oct 2, 2026 1114 AM - s.py": C,
            "12-88 - Bo Tern - 30 September, 2026 9_14 PM/s.py": C,
            "12-88 - Bo Tern - 1 October, 2026 9_14 AM/s.py": B,
            "13-88 - Cy Wren-Lark- Oct 2, 2026 914 PM - s.py": C,
            "index.html": "<p>",
        },
        "Brightspace",
        {("11", "Ada Quill"): A, ("12", "Bo Tern"): B, ("13", "Cy Wren-Lark"): C},
    ),
    "github": (
        {
            "lab-3-ada-q/.git/HEAD": "x",
            "lab-3-ada-q/s.py": A,
            "lab-3-ada-q/test_s.py": "from s import total",
            "lab-3-abo/.git/hooks/x.py": C,
            "lab-3-abo/s.py": B,
        },
        "GitHub Classroom",
        {("ada-q", "ada-q"): A, ("abo", "abo"): B},
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_recognised_without_a_flag(hand_in, layout):
    files, expected_site, expected = LAYOUTS[layout]
    site, found = hand_in(files)
    assert (site, texts(found)) == (expected_site, expected)


@pytest.mark.parametrize(
    "files",
    [
        {"ada_sum.py": A, "ada_product.py": TIMES, "sum-bo.py": B},
        {"sum/ada.py": A, "product/ada.py": TIMES, "sum/bo/x.py": B},
        {"ada/both.py": A + TIMES, "bo/1.py": B},
        {
            "1-8 - ada - Oct 1, 2026 914 PM - 1.py": A,
            "1-8 - ada - Oct 2, 2026 914 PM - 2.py": TIMES,
            "2-8 - bo - Oct 2, 2026 914 PM - 1.py": B,
        },
    ],
)
def test_several_problems_are_told_apart(hand_in, files):
    found = {name: own for (_, name), own in hand_in(files, tasks=(SUM, PRODUCT))[1].items()}
    assert A in found["ada"][0].source.content
    assert TIMES in found["ada"][1].source.content
    assert (found["bo"][1].source, found["bo"][1].doubt) == (None, None)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"work.pdf": "%PDF-1.4"}, "work.pdf is a PDF"),
        ({"work.py": "%PDF-1.4"}, "work.py: is a binary file, not text"),
        ({"s.py": " \n"}, "s.py is empty"),
        ({"s.py": A, "s2.py": C}, "more than one file could be the solution: s.py and s2.py"),
        ({"a.py": "import " * 35_000, "b.py": "require(" * 30_000}, "more than one file"),
        ({"s.zip": "PK"}, "s.zip: not a zip file"),
        ({"s.rar": "x"}, "s.rar is an archive that is not a zip"),
        ({"s.zip": zipped({"../s.py": A})}, "s/s.py: points outside"),
        ({"s.zip": zipped({"s.py": "#" * 1_100_000})}, "s/s.py: is larger than the limit"),
        ({"s.py": "#" * 1_100_000}, "s.py: larger than the limit"),
        ({"s.zip": zipped({f"{n}.py": A for n in range(201)})}, "more than 200 source files"),
        ({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": ""})})})}, "inside 3 others"),
        ({"s.ipynb": "{"}, "s.ipynb: not a notebook"),
    ],
)
def test_doubtful_work_needs_a_look_and_says_why(ada, tmp_path, files, cause):
    [solution] = ada(files)
    assert solution.source is None
    assert cause in solution.doubt
    assert str(tmp_path) not in solution.doubt


def test_a_name_that_was_unpacked_in_a_legacy_code_page_is_read(tmp_path):
    (tmp_path / os.fsdecode(b"Jos\xe9.py")).write_text(A)
    assert texts(read(tmp_path)[1]) == {("José", "José"): A}


def test_a_link_is_not_followed(ada, tmp_path):
    (tmp_path / "ada").mkdir()
    (tmp_path / "ada/s.py").symlink_to("../bo/s.py")
    assert ada({})[0].doubt.startswith("s.py: is a link")


def test_an_older_attempt_never_stands_in_for_the_latest(hand_in):
    stem = "Lab_bo_attempt_2026-10-0{}-08-00-00_s.{}"
    found = hand_in({stem.format(1, "py"): A, stem.format(2, "pdf"): "x"})[1]
    assert texts(found) == {("bo", "bo"): "s.pdf is a PDF (an earlier attempt does hold code)"}


@pytest.mark.parametrize(
    ("first", "second", "outcome"),
    [
        ("aid.py", "s.py", "s.py uses aid.py, which is only in an earlier attempt"),
        ("s.py", "aid.py", "the latest attempt has aid.py, but s.py, which uses it, is earlier"),
        ("numbers.py", "s.py", f"import aid\n{A}"),
    ],
)
def test_a_solution_uploaded_a_file_at_a_time_needs_a_look(hand_in, first, second, outcome):
    files = {"s.py": f"import aid\n{A}", "aid.py": "x = 1", "numbers.py": B}
    stem = "7-8 - Bo - Oct 2, 2026 91{} PM - {}"
    found = hand_in({stem.format(1, first): files[first], stem.format(2, second): files[second]})[1]
    assert texts(found) == {("7", "Bo"): outcome}


def test_a_canvas_name_may_hold_a_hyphen_or_an_apostrophe(hand_in):
    found = hand_in({"o'wrency_11_90_s.py": A, "lark-ternbo_12_91_s.py": B})[1]
    assert texts(found) == {("11", "o'wrency"): A, ("12", "lark-ternbo"): B}


def test_copies_starter_files_and_the_teachers_word_settle_a_choice(ada):
    assert ada({"s.py": A, "backup/s.py": A, "t.py": C}, given={C})[0].source.content == A
    assert ada({}, named={"t.py"})[0].source.content == C


def test_a_file_without_the_method_is_judged_if_it_is_the_only_one(ada):
    assert ada({"s.py": "def totl(): pass", "notes.pdf": "x"})[0].source.name == "s.py"


def test_a_language_that_is_not_allowed_needs_a_look(ada):
    java = {"S.java": "class S { int total(int[] a) { return 1; } }"}
    [solution] = ada(java, tasks=[SUM._replace(languages=("python",))])
    assert solution.doubt == "S.java is in java, not in python"


def test_a_solution_brings_the_files_that_it_uses_and_no_others(ada):
    files = {
        "w/s.py": f"import lib.grid\n{A}",
        "w/lib/grid.py": "import deep",
        "w/deep.py": "x = 1",
    }
    [solution] = ada(files | {"w/scratch.py": "(", "w/lib/__init__.py": ""})
    assert list(dict(solution.source.companions)) == ["deep.py", "lib/__init__.py", "lib/grid.py"]


def test_of_programs_that_read_input_the_one_that_imports_the_other_is_run(ada):
    files = {"go.py": "import aid\nprint(1)", "aid.py": "x = 1"}
    assert ada(files, tasks=[Target(("sum",))])[0].source.name == "go.py"


def test_missing_hand_ins_are_named(tmp_path):
    with pytest.raises(InputError, match=r"nothing\.zip: no such file"):
        read(tmp_path / "nothing.zip")


@pytest.mark.parametrize(
    "text",
    [
        "Oct 2, 2026 914 PM",
        "Friday, 2 October 2026, 9:14\u202fPM",
        "2 Oct 2026 2114",
        "2026-10-02 21:14",
        "2026/10/02 9:14 PM",
        "02.10.2026, 21:14",
    ],
)
def test_the_sites_ways_of_writing_a_time(text):
    assert parse_datetime(text) == datetime(2026, 10, 2, 21, 14)


def test_a_date_whose_day_and_month_could_be_swapped_is_not_guessed():
    assert parse_datetime("02/10/2026 21:14") is None

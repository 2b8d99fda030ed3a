import csv
import io

import openpyxl
import pytest

from judge.files.table import csv_bytes, plain, read_table
from judge.model.errors import InputError

CLEAN = 'Name,Student ID\n"Müller, Zoë",007\nBo,12\n'


def read(tmp_path, data):
    path = tmp_path / "list.csv"
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    table = read_table(path, {"name", "studentid"}.__contains__, "a name")
    name, number = table.column("name"), table.column("student_id")
    return [(plain(row.cells[name]), plain(row.cells[number])) for row in table.rows]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        "sep=;\nNAME;student_id\nMüller, Zoë;007\nBo;12",
        "Name\tStudent ID\t\nMüller, Zoë\t007\t\n\t\t\nBo\t12\t\n",
        "Class 4b, autumn, room 2\n\n" + CLEAN + ",\n\n",
        'Name , Student ID\n "Müller,\xa0Zoë" ,="007"\nName , Student ID\nBo,\'12\n',
    ],
)
def test_every_way_of_saving_reads_the_same(tmp_path, data):
    assert read(tmp_path, data) == [("Müller, Zoë", "007"), ("Bo", "12")]


def test_a_workbook_reads_as_it_is_shown(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Class 4b"], [], ["Name", "Student ID"], ["Müller, Zoë", 7], ["Bo", 12.0]):
        book.active.append(row)
    book.active["B4"].number_format = "000"
    book.save(buffer := io.BytesIO())
    assert read(tmp_path, buffer.getvalue()) == [("Müller, Zoë", "007"), ("Bo", "12")]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "no header row; add one that names a name"),
        ("Ada,1\n", "no header row"),
        ("Name,Student ID\nMüller, Zoë,007\n", r"list\.csv:2: this row has more cells"),
        ('Name,Student ID\nBo,1\n"Ada,2\nCy,3\n', r"list\.csv:3: a quotation mark is never closed"),
        (b"\xd0\xcf\x11\xe0\0\0", "old Excel workbook"),
        (b"%PDF-1.7", "binary file"),
    ],
)
def test_what_cannot_be_read_for_sure_is_named(tmp_path, data, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, data)


def test_written_cells_keep_their_text_and_never_run():
    data = csv_bytes([["Zoë", "007", -2.5, 100.0, None, "=1+1", " @x", "-1+2", "a;=1", "-3"]])
    assert data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) == [
        ["Zoë", "007", "-2.5", "100", "", "'=1+1", "' @x", "'-1+2", "a;'=1", "-3"]
    ]

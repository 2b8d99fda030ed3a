"""Tables: read as spreadsheets and web sites save them, written so that no cell is a formula."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from judge.files.archive import Archive, ArchiveLimits
from judge.files.text import decode, read_bytes
from judge.model.errors import InputError

MAX_BYTES = 16 * 1024 * 1024
MAX_ROWS = 50_000
_MAX_COLUMNS = 1_000
_HEADER_WITHIN = 30
_SEPARATORS = ",;\t|"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")
_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]")

Cell = str | int | float | None


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]
    """As saved, and as many as the header has. `plain` gives a cell's value."""


@dataclass(frozen=True)
class Table:
    name: str
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    separator: str

    def column(self, *titles: str) -> int | None:
        """The column with the first of these titles that is present, however it is spelled."""
        keys = [heading_key(title) for title in self.header]
        return next((keys.index(key) for key in map(heading_key, titles) if key in keys), None)


def heading_key(title: str) -> str:
    """The same for `Student ID`, `student_id` and `STUDENT-ID`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", title).casefold()))


def plain(cell: str) -> str:
    """A cell without its padding, or the `="007"` that keeps a spreadsheet from converting it."""
    cell = " ".join(unicodedata.normalize("NFC", cell).replace("\u200b", "").split())
    if match := re.fullmatch(r'="(.*)"|\'([\d=+@-].*)', cell):
        return match[1] or match[2] or ""
    return cell


def read_table(path: Path, is_heading: Callable[[str], bool], wanted: str) -> Table:
    """A CSV, tab-separated or .xlsx file.

    The header is the early row with the most cells whose `heading_key` passes `is_heading`, and
    whatever stands above it is a title. `wanted` describes those headings, for the error.
    """
    return parse_table(read_bytes(path, MAX_BYTES), path, is_heading, wanted)


def parse_table(data: bytes, path: Path, is_heading: Callable[[str], bool], wanted: str) -> Table:
    if data.startswith(_OLD_EXCEL):
        raise InputError(f"{path}: this is an old Excel workbook; save it as CSV or .xlsx")

    def headings(row: Row) -> int:
        return sum(is_heading(heading_key(cell)) for cell in row.cells)

    if data.startswith(b"PK\x03\x04"):
        separator, rows = ",", _workbook_rows(data, str(path))
    else:
        text = decode(data, str(path))

        def fit(separator: str) -> tuple[int, int]:
            early = islice(csv.reader(io.StringIO(text[:100_000]), delimiter=separator), 30)
            return max(((headings(Row(0, tuple(c))), len(c)) for c in early), default=(0, 0))

        separator = max(_SEPARATORS, key=fit)
        rows = _text_rows(text, separator, str(path))
    rows = [row for row in rows if any(cell.strip() for cell in row.cells)]
    if len(rows) > MAX_ROWS:
        raise InputError(f"{path}: more than {MAX_ROWS:,} rows; split it")
    header = max(rows[:_HEADER_WITHIN], key=headings, default=None)
    if header is None or not headings(header):
        raise InputError(f"{path}: found no header row; add one that names {wanted}")
    width = max(index for index, cell in enumerate(header.cells, 1) if cell.strip())
    if width > _MAX_COLUMNS:
        raise InputError(f"{path}:{header.line}: more than {_MAX_COLUMNS:,} columns; remove some")
    body = []
    for row in rows[rows.index(header) + 1 :]:
        if any(cell.strip() for cell in row.cells[len(header.cells) :]):
            raise InputError(
                f"{path}:{row.line}: this row has more cells than the header; "
                f"put quotes around a value that holds {separator!r}"
            )
        if row.cells != header.cells:
            body.append(Row(row.line, (row.cells + ("",) * width)[:width]))
    titles = tuple(cell.strip() for cell in header.cells[:width])
    return Table(str(path), titles, tuple(body), separator)


def _text_rows(text: str, separator: str, name: str) -> list[Row]:
    # Strict reading would also refuse a space after a closing quote, so an unclosed quote is
    # found by its swallowing an extra last line.
    end = "\x1f"
    reader = csv.reader(io.StringIO(f"{text}\n{end}"), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    try:
        for cells in reader:
            if cells == [end] or len(rows) > MAX_ROWS:
                return rows
            if any(cells):
                rows.append(Row(line, tuple(cells)))
            line = reader.line_num + 1
        line = rows[-1].line
    except csv.Error:
        pass
    raise InputError(f"{name}:{line}: a quotation mark is never closed; close or remove it")


def _workbook_rows(data: bytes, name: str) -> list[Row]:
    import openpyxl

    with Archive(data, name, ArchiveLimits(entries=2_000, total_bytes=4 * MAX_BYTES)) as archive:
        archive.check()
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheet = book.worksheets[0]
            sheet.reset_dimensions()
            found = islice(sheet.iter_rows(), 2 * MAX_ROWS)
            rows = [
                tuple(_shown(cell.value, cell.number_format) for cell in row[: _MAX_COLUMNS + 1])
                for row in found
            ]
    except Exception:  # openpyxl raises whatever its XML parser and its descriptors do.
        raise InputError(f"{name}: not a workbook that can be read; save it as CSV") from None
    width = max(map(len, rows), default=0)
    return [Row(line, row + ("",) * (width - len(row))) for line, row in enumerate(rows, 1) if row]


def _shown(value: object, number_format: str | None) -> str:
    if isinstance(value, int | float) and value == int(value):
        padded = number_format and not number_format.strip("0")
        return str(int(value)).zfill(len(number_format or "") if padded else 0)
    return "" if value is None else str(value)


def csv_bytes(
    rows: Iterable[Sequence[Cell]], separator: str = ",", encoding: str = "utf-8-sig"
) -> bytes:
    """A file that Excel opens with its accents intact, and in which no cell runs as a formula."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\r\n")
    writer.writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue().encode(encoding, errors="replace")


def _inert(cell: Cell) -> str:
    if cell is None:
        return ""
    if not isinstance(cell, str):
        return f"{cell:.6f}".rstrip("0").rstrip(".") if cell else "0"
    cell = cell.replace("\0", "")
    if _NUMBER.fullmatch(cell) or cell == "-":
        return cell
    # Where the list separator is a semicolon, Excel starts a new cell after each one.
    cell = re.sub(r"([;\t][ \"]*)(?=[=+@-])", r"\1'", cell)
    return f"'{cell}" if _FORMULA.match(cell) else cell

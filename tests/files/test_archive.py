import io
import stat
import struct
import unicodedata
import zipfile
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.files.archive import Archive, ArchiveLimits
from judge.model.errors import InputError

LIMITS = ArchiveLimits(entries=20, total_bytes=100_000)


def zipped(*entries, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in entries:
            archive.writestr(name, content)
    return buffer.getvalue()


def opened(data):
    return Archive(data, "work.zip", LIMITS)


def with_raw_name(raw, extra=b""):
    info = zipfile.ZipInfo("#" * len(raw))
    info.extra = extra
    return zipped((info, "x")).replace(b"#" * len(raw), raw)


def test_extracts_files_folders_and_the_executable_bit(tmp_path):
    script = zipfile.ZipInfo("a/run")
    script.external_attr = (stat.S_IFREG | 0o4755) << 16
    (tmp_path / "in.zip").write_bytes(zipped(("./", ""), ("e/", ""), ("a\\b", "1"), (script, "2")))
    with Archive(tmp_path / "in.zip", "in.zip", LIMITS) as archive:
        archive.extract(tmp_path / "out")
    assert (tmp_path / "out/a/b").read_text() == "1"
    assert (tmp_path / "out/e").is_dir()
    assert (tmp_path / "out/a/run").stat().st_mode & (stat.S_IXUSR | stat.S_ISUID) == stat.S_IXUSR


@pytest.mark.parametrize("name", ["../out.txt", "a/../../out.txt", "..\\out.txt", "{}/out.txt"])
def test_an_entry_that_escapes_is_refused_by_name_before_anything_is_written(tmp_path, name):
    archive = opened(zipped(("fine", "1"), (name.format(tmp_path), "2")))
    with pytest.raises(InputError, match=r"work\.zip: '.*out\.txt' points outside"):
        archive.extract(tmp_path / "inside")
    assert list(tmp_path.iterdir()) == []


def test_a_link_is_refused_and_its_neighbours_can_still_be_read():
    link = zipfile.ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    archive = opened(zipped((link, "fine"), ("fine", "1")))
    with pytest.raises(InputError, match="'link' is a link"):
        archive.read(archive.entries[0], 100)
    assert archive.read(archive.entries[1], 100) == b"1"


def test_expansion_is_bounded_for_an_entry_and_for_the_whole(tmp_path):
    archive = opened(zipped(("a", bytes(60_000)), ("b", bytes(60_000))))
    with pytest.raises(InputError, match="'a' is larger than the limit of 1 KiB"):
        archive.read(archive.entries[0], 1024)
    with pytest.raises(InputError, match="'b' takes the unpacked size past"):
        archive.extract(tmp_path / "out")
    archive.read(archive.entries[0], 60_000)
    with pytest.raises(InputError, match="'b' takes the unpacked size past"):
        archive.read(archive.entries[1], 60_000)


def test_an_entry_that_understates_its_size_is_damaged():
    data = zipped(("a", bytes(70_000))).replace(struct.pack("<I", 70_000), struct.pack("<I", 9))
    archive = opened(data)
    with pytest.raises(InputError, match="'a' is damaged"):
        archive.read(archive.entries[0], 100)


def test_compression_whose_output_cannot_be_bounded_is_refused():
    with pytest.raises(InputError, match="unusual compression"):
        opened(zipped(("a", "1"), method=zipfile.ZIP_BZIP2)).check()


@pytest.mark.parametrize("count", [21, 4_000])
def test_too_many_entries_are_refused(count):
    with pytest.raises(InputError, match="more than 20 files"):
        opened(zipped(*((str(index), "") for index in range(count))))


@pytest.mark.parametrize("names", [("a", "./a"), ("a", "a/b"), ("a/b", "a")])
def test_entries_never_overwrite_each_other(tmp_path, names):
    with pytest.raises(InputError, match="clashes"):
        opened(zipped(*((name, "1") for name in names))).extract(tmp_path)


def test_a_folder_in_use_is_left_alone(tmp_path):
    (tmp_path / "mine").write_text("1")
    with pytest.raises(InputError, match="not empty"):
        opened(zipped(("a", "1"))).extract(tmp_path)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("José Müller.py", "cp437"),
        ("Søren João.py", "cp850"),
        ("José Müller.py", "cp1252"),
        ("Иван Петров.py", "cp866"),
        ("李明 é.py", "utf-8"),
    ],
)
def test_names_in_legacy_code_pages_are_read(name, encoding):
    assert opened(with_raw_name(name.encode(encoding))).entries[0].name == name


def test_the_unicode_path_field_is_preferred():
    raw = "李明.py".encode("gbk")
    body = struct.pack("<BI", 1, zlib.crc32(raw)) + "李明.py".encode()
    data = with_raw_name(raw, struct.pack("<HH", 0x7075, len(body)) + body)
    assert opened(data).entries[0].name == "李明.py"


def test_decomposed_accents_are_composed():
    assert opened(zipped((unicodedata.normalize("NFD", "Zoë"), ""))).entries[0].name == "Zoë"


SOUND = zipped(("a/é.py", "print(1)\n" * 9), ("b", "2"))


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.dictionaries(st.integers(0, len(SOUND) - 1), st.integers(0, 255), max_size=4))
def test_damage_anywhere_gives_the_true_content_or_a_message(changes):
    data = bytes(changes.get(index, byte) for index, byte in enumerate(SOUND))
    try:
        archive = opened(data)
        contents = {archive.read(entry, 1000) for entry in archive.entries}
    except InputError as error:
        contents, message = set(), str(error)
        assert message.startswith("work.zip: ")
    assert contents <= {b"print(1)\n" * 9, b"2", b""}

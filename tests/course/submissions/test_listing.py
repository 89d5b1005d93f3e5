import io
import pickle
import zipfile

import pytest

from grader.course.submissions import Unreadable, list_files, listing, read_file
from grader.errors import InputError


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.fixture
def listed(tmp_path):
    """Each file's content, or the reason why it cannot be had, by its path within the zip."""

    def list_zip(content):
        path = tmp_path / "all.zip"
        path.write_bytes(content)
        files = pickle.loads(pickle.dumps(list_files([path])))
        assert list(tmp_path.iterdir()) == [path]
        found = [
            (file.file, file.reason) if isinstance(file, Unreadable) else (file.name, file.content()) for file in files
        ]
        return {name.removeprefix(path.as_posix()): value for name, value in found}

    return list_zip


def test_zips_are_opened_by_content_and_litter_is_skipped(listed):
    document = zipped({"[Content_Types].xml": ""})
    files = {"Ana/a.txt": "1", "Bo\\work.bin": zipped({"b.txt": "2"}), "c.zip": document, "Ana/": ""}
    litter = dict.fromkeys(["__MACOSX/Ana/x", "Ana/~$a.xlsx", ".DS_Store", "Ana/._a.txt"], "x")
    assert listed(zipped(files | litter)) == {"/Ana/a.txt": b"1", "/Bo/work.bin/b.txt": b"2", "/c.zip": document}


def test_folders_list_each_file_once_and_report_empty_ones(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "a.txt").write_text("1a = 1")
    (tmp_path / "~$a.xlsx").write_text("lock")
    file, empty = list_files([tmp_path, tmp_path / "a.txt"])
    assert (file.content(), empty.reason) == (b"1a = 1", "The folder is empty.")
    with pytest.raises(InputError, match="no such file"):
        list_files([tmp_path / "gone"])


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("../up.txt", "x", "outside its own folder"),
        ("C:\\up.txt", "x", "outside its own folder"),
        ("empty.zip", zipped({}), "holds no files"),
        ("cut.zip", zipped({"a": "x"})[:-30], "damaged"),
        ("odd.zip", zipped({"a": "x"}, zipfile.ZIP_BZIP2), "unusual kind of compression"),
        ("deep.zip", zipped({"b.zip": zipped({"c.zip": zipped({"a": "x"})})}), "only 3 deep"),
        ("many.zip", zipped(dict.fromkeys("abcdefghi", "")), "holds more than"),
        ("large.zip", zipped({"a": bytes(20_000)}), "unpacks to more than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_bad_member_does_not_stop_the_rest(listed, monkeypatch, name, content, reason):
    monkeypatch.setattr(listing, "MOST_MEMBERS", 10)
    monkeypatch.setattr(listing, "MOST_UNPACKED_BYTES", 10_000)
    found = listed(zipped({name: content, "z.txt": "fine"}))
    assert found.pop("/z.txt") == b"fine"
    [refusal] = found.values()
    assert reason in refusal


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "film").open("wb") as file:
        file.truncate(listing.MOST_FILE_BYTES + 1)
    assert "larger than 30 MB" in read_file(*list_files([tmp_path])).reason


def test_a_changed_byte_is_noticed(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"a": "1a = 5" + " " * 9000}, zipfile.ZIP_STORED).replace(b"= 5", b"= 6"))
    assert "damaged" in read_file(*list_files([tmp_path])).reason


def test_a_real_moodle_download(shared):
    names = [file.name for file in list_files([shared / "lms/moodle-4.5/submissions_folders.zip"])]
    assert len(names) == 6
    assert names[-1].endswith("submissions_folders.zip/小明 王_5_assignsubmission_file/作业.txt")


def test_a_very_long_path_is_listed_and_not_opened(tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("a_" * 10_000, "1a = 1")
    (found,) = list_files([tmp_path / "all.zip"])
    assert "over 500 characters" in found.reason

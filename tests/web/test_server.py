"""The real command, in processes of its own."""

import re
import subprocess
import sys
import time
import zipfile
from urllib.request import urlopen

import pytest
from click.testing import CliRunner
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from grader.cli import regrader, serving
from grader.errors import InputError
from grader.web import backups, people
from grader.web.models import Role

REGRADER = [sys.executable, "-m", "grader"]


@pytest.fixture(autouse=True)
def on_sqlite(monkeypatch):
    """The commands get a database of their own, whichever one these tests use."""
    monkeypatch.delenv("REGRADER_DATABASE")


def test_the_migrations_are_those_of_the_models():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_a_restored_backup_is_served_and_marked(tmp_path, homework, join, visit, answers_of):
    ana, backup, data = join("ana"), tmp_path / "backup.zip", tmp_path / "data"
    visit(ana).post("submit", homework.id, data=answers_of(homework, ana) | {"attempt": 1})
    homework.variants.update(issued="2027-01-02T03:04:05.000006+00:00")
    backups.back_up(backup)
    assert b"03:04:05.000006" in zipfile.ZipFile(backup).read("rows.jsonl")
    for again in (backups.back_up, backups.restore):
        with pytest.raises(InputError, match="left as"):
            again(backup)
    subprocess.run([*REGRADER, "server", "restore", backup, "--data", data], check=True, capture_output=True)
    with subprocess.Popen(
        [*REGRADER, "serve", "--port", "0", "--processes", "1", "--data", data], stdout=subprocess.PIPE, text=True
    ) as run:
        try:
            printed = "".join(run.stdout.readline() for _ in range(4))
            address, link = re.search(r"(http://127\.0\.0\.1:\d+)(/link/[\w-]{32})\n", printed).groups()
            assert urlopen(f"{address}/health").status == 200
            assert b"New course" in urlopen(address + link).read()
            session = urlopen(f"{address}/link/{ana.person.link}").url.partition("/courses")[0]
            attempt = f"{session}/assignments/{homework.id}/attempts/1"
            give_up = time.monotonic() + 120
            while b"true" not in urlopen(f"{attempt}/marked").read():
                assert time.monotonic() < give_up, "it was never marked"
                time.sleep(0.2)
            assert b"6 / 6" in urlopen(attempt).read()
        finally:
            run.terminate()
    assert (data / "secret").read_text() != settings.SECRET_KEY
    if sys.platform != "win32":
        assert {each.stat().st_mode & 0o077 for each in (data, data / "secret", backup)} == {0}


def test_forgetting_a_student_leaves_no_trace(homework, join, visit, hand_in):
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA secure_delete=OFF")  # Where it is on, it hides most leftovers but not all.
    hand_in(homework, zed := join("zedekiah"))
    visit(zed).post("draft", homework.id, data={"1_b1": "zedekiah"})
    visit(join("ida", Role.INSTRUCTOR)).post("review", homework.id, zed.id, 1, data={":comment": "Good, Zedekiah"})

    def traces():
        return [model for model in apps.get_models() if "zedekiah" in str(list(model.objects.values())).lower()]

    assert len(traces()) >= 5
    people.forget(*people.students_called("ZEDEKIAH@example.edu"))
    assert traces() == []
    scan = "import pathlib, sys; sys.exit(any(b'edekiah' in f.read_bytes() for f in pathlib.Path().glob('*.sqlite3*')))"
    # In another process, since closing the file here would drop SQLite's locks on it.
    assert subprocess.run([sys.executable, "-c", scan], cwd=settings.DATA_FOLDER).returncode == 0
    assert not homework.scores.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["serve", "--host", "0.0.0.0"], "HTTPS proxy"),
        (["serve", "--url", "http://stats.example.edu"], "unencrypted"),
        (["serve", "--database", "mysql://localhost/x"], "postgresql://"),
        (["server", "backup", "b.zip"], "no server keeps its data there"),
    ],
)
def test_refusals(arguments, message, tmp_path):
    result = CliRunner().invoke(regrader, [*arguments, "--data", str(tmp_path / "none")])
    assert (result.exit_code, message in result.output) == (2, True)
    assert not (tmp_path / "none").exists()


def test_without_the_extra(monkeypatch):
    monkeypatch.setattr(serving, "find_spec", lambda name: None)
    assert 'pip install "regrader[web]"' in CliRunner().invoke(regrader, ["serve"]).output

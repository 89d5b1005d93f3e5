"""Running the web application, and looking after its data."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.terminal import say
from grader.errors import InputError
from grader.phrasing import counted

if TYPE_CHECKING:
    from grader.web.site import Site


def _place(command: Callable[..., Any]) -> Callable[..., Any]:
    data = click.option(
        "--data",
        type=click.Path(file_okay=False, path_type=Path),
        default="regrader-data",
        show_default=True,
        help="The folder that the server keeps its data in.",
    )
    database = click.option(
        "--database",
        metavar="URL",
        default="",
        envvar="REGRADER_DATABASE",
        show_envvar=True,
        help="A PostgreSQL database to use instead of SQLite.",
    )
    return data(database(command))


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--url", default="", help="The public https:// address of the proxy in front.")
@click.option(
    "--processes", type=click.IntRange(1, 32), default=2, show_default=True, help="How many serve, and how many mark."
)
@_place
def serve(port: int, host: str, url: str, processes: int, data: Path, database: str) -> None:
    """Let students answer in the browser."""
    from grader.web.site import LOOPBACK_HOSTS

    if host not in LOOPBACK_HOSTS and not url:
        raise InputError(
            f"--host {host} opens the server to other machines. Put an HTTPS proxy in front, and give --url."
        )
    site = _started(data, database, url, may_be_new=True)
    from grader.web import people, server

    listener, link = server.listen(host, port), people.administrator().link
    address = url.rstrip("/") or f"http://{'[::1]' if ':' in host else host}:{listener.getsockname()[1]}"
    lines = (
        f"Regrader is running at {address}, with its data in {'PostgreSQL' if database else data}.",
        "Sign in as the instructor with this link. Bookmark it, and keep it to yourself:",
        f"  {address}/link/{link}",
        "Press Ctrl+C to stop.",
    )
    server.run(site, listener, processes, lambda: say(*lines))


@click.group("server")
def upkeep() -> None:
    """Back up, restore or delete the data of `serve`."""


@upkeep.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_place
def backup(file: Path, data: Path, database: str) -> None:
    """Write everything to a new zip file. The server may be running."""
    _started(data, database)
    from grader.web.backups import back_up

    back_up(file)
    say(f"Wrote {file}. It holds students' work, the keys and the sign-in links, so keep it private.")


@upkeep.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_place
def restore(file: Path, data: Path, database: str) -> None:
    """Load a backup into a new folder or an empty database."""
    _started(data, database, may_be_new=True)
    from grader.web import backups

    backups.restore(file)
    say(f"Restored {file}.")


@upkeep.command()
@click.argument("who")
@click.option("--yes", is_flag=True, help="Delete without asking.")
@_place
def forget(who: str, yes: bool, data: Path, database: str) -> None:
    """Delete the student with this id or email, and all their work, from every course."""
    _started(data, database)
    from grader.web import people

    if not (found := people.students_called(who)):
        raise InputError(f"No student has the id or email '{who}'.")
    say(*(f"{each.name} ({each.student_id}) in {each.course.title}" for each in found))
    if yes or click.confirm("Delete these, with all their work?", abort=True):
        for each in found:
            people.forget(each)
        say(f"Deleted {counted(len(found), 'enrolment')}. Older backups still hold them.")


@upkeep.command("new-link")
@_place
def new_link(data: Path, database: str) -> None:
    """Replace the sign-in link that `serve` prints, and end its sessions."""
    _started(data, database)
    from grader.web import models, people

    people.set_link(person := people.administrator(), models.new_secret())
    say(f"The old link no longer works. The new one is the server's address followed by /link/{person.link}")


def _started(data: Path, database: str, url: str = "", *, may_be_new: bool = False) -> "Site":
    if not all(map(find_spec, ("django", "waitress", "dj_database_url", "tomli_w"))):
        raise InputError('The server is not installed. Add it with: pip install "regrader[web]"')
    if not (may_be_new or database or (data / "regrader.sqlite3").is_file()):
        raise InputError(f"{data}: no server keeps its data there. Give --data the folder that `serve` uses.")
    from grader.web.site import Site, start

    site = Site(data, database, url)
    start(site)
    return site

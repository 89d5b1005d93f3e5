"""Where a server keeps its data, and starting Django on it."""

import logging
import os
import re
import secrets
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from grader.errors import InputError

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")
_SECRET_IN_PATH = re.compile(r"/(s|link)/[\w-]{20,}")


@dataclass(frozen=True)
class Site:
    data: Path
    database: str = ""
    """A PostgreSQL URL. Empty for SQLite in `data`."""
    url: str = ""
    """The public address, if there is a proxy in front."""


class WithoutSecrets(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = _SECRET_IN_PATH.sub(r"/\1/…", record.getMessage()), ()
        return True


def start(site: Site, *, migrate: bool = True) -> None:
    """Once in each process."""
    import django

    _check(site)
    site.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not site.database:
        (site.data / "regrader.sqlite3").touch(mode=0o600)
    os.environ.update(
        DJANGO_SETTINGS_MODULE="grader.web.settings",
        REGRADER_DATA=str(site.data.resolve()),
        REGRADER_DATABASE=site.database,
        REGRADER_URL=site.url.rstrip("/"),
        REGRADER_SECRET=_secret(site.data / "secret"),
    )
    django.setup()
    if migrate:
        _migrate(site)


def _check(site: Site) -> None:
    if site.database and not re.match(r"postgres(ql)?://", site.database):
        raise InputError("--database must be a URL such as postgresql://user:password@host/name, or left out.")
    if site.url and not re.fullmatch(r"https?://[\w.:\[\]-]+/?", site.url):
        raise InputError(f"--url {site.url}: give a scheme and a host with no path, as in https://stats.example.edu.")
    address = urlsplit(site.url)
    if address.scheme == "http" and address.hostname not in LOOPBACK_HOSTS:
        raise InputError(f"--url {site.url}: sign-in links would travel unencrypted. Put an HTTPS proxy in front.")


def _secret(path: Path) -> str:
    path.touch(mode=0o600)
    if not path.read_text():
        path.write_text(secrets.token_urlsafe(48))
    return path.read_text()


def _migrate(site: Site) -> None:
    from django.core.management import call_command
    from django.db import DatabaseError

    try:
        call_command("migrate", verbosity=0, skip_checks=True)
    except DatabaseError as error:
        place = "--database" if site.database else site.data
        raise InputError(f"{place}: the database cannot be used ({' '.join(str(error).split())}).") from None

"""Django's settings, from the environment that `site.start` prepares. Importing this writes nothing."""

import os
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

DATA_FOLDER = Path(os.environ.get("REGRADER_DATA", ""))
PUBLIC_URL = os.environ.get("REGRADER_URL", "")
"""Such as https://regrader.example.edu. Empty on loopback, where each request says how it got here."""
SECRET_KEY = os.environ.get("REGRADER_SECRET", "")
"""It is not in backups, so it may sign only what is short-lived."""

_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_FOLDER / "regrader.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        # FULL puts each commit on the disk before it is acknowledged.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    },
}
_DATABASE_URL = os.environ.get("REGRADER_DATABASE")
DATABASES: dict[str, Any] = {
    "default": dj_database_url.parse(
        _DATABASE_URL, conn_max_age=None, conn_health_checks=True, disable_server_side_cursors=True
    )
    if _DATABASE_URL
    else _SQLITE
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = ["grader.web", "grader.web.lti"]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.common.CommonMiddleware",
    "grader.web.middleware.Gate",
]
APPEND_SLASH = False
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
"""A launch's small window has to reach the frame that opened it."""
ROOT_URLCONF = "grader.web.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [str(files("grader.templates") / "web")],
        "OPTIONS": {"environment": "grader.web.rendering.environment"},
    }
]
FORM_RENDERER = "django.forms.renderers.Jinja2"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [urlsplit(PUBLIC_URL).hostname])]
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
DATA_UPLOAD_MAX_NUMBER_FILES = 2000
TIME_ZONE = "UTC"
USE_I18N = False
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"secrets": {"()": "grader.web.site.WithoutSecrets"}},
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["secrets"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}

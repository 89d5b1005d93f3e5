"""Templates, downloads, and the page that says why a request was refused.

Use `django.shortcuts.render` with a template under templates/web that extends base.html and sets the blocks `title` and
`main`. Templates have `url(name, *args)`, which stays in the session, and the macros of forms.html.
"""

import mimetypes
from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from jinja2 import Environment, StrictUndefined

from grader import __version__
from grader.documents.pages.cover import score_text
from grader.web.sessions import take_notice


class RefusalError(Exception):
    """Raised in a view, it becomes a page with this status. So does `InputError`, with 400."""

    def __init__(self, status: int, title: str, advice: str) -> None:
        super().__init__(title)
        self.status, self.title, self.advice = status, title, advice

    def page(self, request: HttpRequest) -> HttpResponse:
        response = render(request, "refusal.html", {"refusal": self}, status=self.status)
        if self.status == 429:
            response.headers["Retry-After"] = "60"
        return response


def not_found() -> RefusalError:
    """Also for what exists but is somebody else's."""
    return RefusalError(404, "There is no such page", "It may have been removed, or it may not be open to you.")


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    made = Environment(**options)
    made.globals.update(
        url=lambda name, *args: reverse(name, args=args),
        version=__version__,
        take_notice=take_notice,
    )
    made.filters.update(when=when, points=score_text)
    return made


def when(moment: datetime) -> str:
    """In the course's time zone."""
    local = timezone.localtime(moment)
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"


def download(name: str, content: bytes) -> HttpResponse:
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    disposition = content_disposition_header(True, name) or "attachment"
    return HttpResponse(content, content_type=kind, headers={"Content-Disposition": disposition})

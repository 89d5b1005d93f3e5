"""What every request passes through: its session, the limits, and the headers that protect the answer."""

import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.urls import set_script_prefix
from django.utils import timezone

from grader.errors import InputError
from grader.web import limits, sessions
from grader.web.rendering import RefusalError

_IN_SESSION = re.compile(r"/s/(?P<token>[\w-]+)(?P<path>/.*)", re.ASCII)


class Gate:
    """A view outside any session has nobody's authority, so it takes posts from other sites, as a launch needs."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            self._admit(request)
            response = self._get_response(request)
        except RefusalError as refusal:
            response = refusal.page(request)
            if not sessions.session_of(request):
                sessions.allow_framing(response, ["*"])
        finally:
            set_script_prefix("/")
            timezone.deactivate()
        session = sessions.session_of(request)
        response.setdefault(
            "Content-Security-Policy", sessions.content_policy(session.frame_ancestors if session else "")
        )
        response.setdefault("Cache-Control", "no-store")
        return response

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        most = getattr(view, "most_bytes", limits.MOST_FORM_BYTES)
        if int(request.META.get("CONTENT_LENGTH") or 0) > most:
            advice = f"This page takes up to {most / 1e6:g} MB. Go back and send something smaller."
            return RefusalError(413, "That is too large", advice).page(request)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, InputError):
            error = RefusalError(400, "That could not be done", str(error))
        elif isinstance(error, TooManyFilesSent):
            advice = f"Send up to {settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} at a time, or put them in a zip."
            error = RefusalError(413, "Those are too many files", advice)
        return error.page(request) if isinstance(error, RefusalError) else None

    def _admit(self, request: HttpRequest) -> None:
        found = _IN_SESSION.fullmatch(request.path_info)
        session = sessions.resume(request, found["token"]) if found else None
        if not found or not session:
            limits.BY_ADDRESS.spend(request.META.get("REMOTE_ADDR"))
            if found:
                advice = "Open your personal link again, or the assignment in your course. Saved work is safe."
                raise RefusalError(403, "You are not signed in here", advice)
            return
        request.META["regrader.session"] = session
        request.path_info = found["path"]
        set_script_prefix(f"/s/{found['token']}/")
        limits.BY_PERSON.spend(session.person_id)
        if request.method == "POST" and request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
            raise RefusalError(403, "That came from another site", "Nothing was changed.")

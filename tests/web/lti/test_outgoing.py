import threading

import pytest

from grader.web.lti import outgoing
from grader.web.lti.errors import ForeignAddressError, UnreachableError
from grader.web.lti.outgoing import PlatformSession, origin_of
from tests.web.lti.lms import RefusedError


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://LMS.example:443/a?b", "https://lms.example"),
        ("https://lms.example:8443", "https://lms.example:8443"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
    ],
)
def test_origins(url, origin):
    assert origin_of(url) == origin


def test_only_the_platform_is_called_and_no_redirect_is_followed(new_lms):
    def redirect(request):
        request.extra_headers["Location"] = f"{other.url}/keys"
        raise RefusedError(307, "")

    lms, other = new_lms(), new_lms()
    lms.answers["keys"] = redirect
    with pytest.raises(ForeignAddressError):
        PlatformSession([lms.url]).get(f"{other.url}/keys")
    with pytest.raises(UnreachableError, match="redirect"):
        PlatformSession([lms.url, other.url]).get(f"{lms.url}/keys")
    assert other.requests == []


def test_answers_are_bounded_in_size_and_time(new_lms, monkeypatch):
    lms, released = new_lms(), threading.Event()
    lms.answers = {"large": lambda _: "x" * (outgoing.MOST_ANSWER_BYTES + 1), "silent": lambda _: released.wait()}
    session = PlatformSession([lms.url])
    with pytest.raises(UnreachableError, match="more than 10,000,000 bytes"):
        session.get(f"{lms.url}/large")
    monkeypatch.setattr(outgoing, "MOST_ANSWER_SECONDS", 0)
    with pytest.raises(UnreachableError, match="seconds to answer"):
        session.get(f"{lms.url}/keys")
    monkeypatch.setattr(outgoing, "MOST_SILENCE_SECONDS", 0.05)
    with pytest.raises(UnreachableError, match="does not answer"):
        session.get(f"{lms.url}/silent")
    released.set()

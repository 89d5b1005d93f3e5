"""Requests to an LMS: to its registered addresses only, and bounded in time and size."""

import time
from collections.abc import Collection
from typing import Any
from urllib.parse import urlsplit

import requests
import urllib3

from grader import __version__
from grader.web.lti.errors import ForeignAddressError, UnreachableError
from grader.web.site import LOOPBACK_HOSTS

MOST_SILENCE_SECONDS = 10
MOST_ANSWER_SECONDS = 30
# Moodle sends a whole roster at once, at about 300 bytes a member.
MOST_ANSWER_BYTES = 10_000_000
_CHUNK_BYTES = 65_536
_DEFAULT_PORTS = {"https": 443, "http": 80}


def origin_of(url: str) -> str:
    """The scheme, host and port, as a browser writes them. Plain HTTP is for trials on this computer."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        raise ForeignAddressError(f"{url} is not a web address.") from None
    secure = parts.scheme == "https" or (parts.scheme == "http" and host in LOOPBACK_HOSTS)
    # Parsers disagree on which host an address with a user name or a backslash means.
    if not secure or not host or set(parts.netloc) & set("@\\ ;,'"):
        raise ForeignAddressError(f"{url} is not a plain https:// address.")
    host = f"[{host}]" if ":" in host else host
    return f"{parts.scheme}://{host}" + ("" if port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{port}")


class PlatformSession(requests.Session):
    def __init__(self, origins: Collection[str]) -> None:
        super().__init__()
        self.origins = origins
        # Canvas refuses requests that have none.
        self.headers["User-Agent"] = f"Regrader/{__version__}"

    def get_redirect_target(self, resp: requests.Response) -> None:
        """Follow no redirect, and keep requests from reading its body without a limit."""

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        origin = origin_of(request.url or "")
        if origin not in self.origins:
            raise ForeignAddressError(
                f"{origin} is not a registered address of this LMS. "
                "Regrader's administrator can add it under LMS connections."
            )
        deadline = time.monotonic() + MOST_ANSWER_SECONDS
        try:
            with super().send(request, **options | {"timeout": MOST_SILENCE_SECONDS, "stream": True}) as response:
                response._content = _read(response, origin, deadline)
        except requests.exceptions.SSLError as error:
            raise UnreachableError(f"The certificate of {origin} could not be verified.") from error
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            raise UnreachableError(f"{origin} does not answer.") from error
        # The library takes every status below 400 for success, which would count a redirected grade as delivered.
        if 300 <= response.status_code < 400:
            raise UnreachableError(f"{origin} answers with a redirect, perhaps to a maintenance or sign-in page.")
        return response


def _read(response: requests.Response, origin: str, deadline: float) -> bytes:
    content = bytearray()
    while chunk := response.raw.read1(_CHUNK_BYTES, decode_content=True):
        content += chunk
        if len(content) > MOST_ANSWER_BYTES:
            raise UnreachableError(f"{origin} sent more than {MOST_ANSWER_BYTES:,} bytes.")
        if time.monotonic() > deadline:
            raise UnreachableError(f"{origin} took more than {MOST_ANSWER_SECONDS} seconds to answer.")
    return bytes(content)

"""Calling an LMS's services with an access token."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

import requests
from django.core.cache import cache
from pylti1p3.contrib.django.service_connector import DjangoServiceConnector
from pylti1p3.exception import LtiServiceException
from pylti1p3.service_connector import TServiceConnectorResponse

from grader.web.lti import keys
from grader.web.lti.errors import DeclinedError, UnreachableError
from grader.web.lti.models import Platform
from grader.web.lti.outgoing import PlatformSession, origin_of

_BUSY = (429, 502, 503, 504)
_MOST_QUOTED_CHARACTERS = 200


class Connector(DjangoServiceConnector):
    """Fails with `UnreachableError`, `ForeignAddressError` or `DeclinedError`."""

    def __init__(self, platform: Platform, session: PlatformSession) -> None:
        super().__init__(keys.registration_of(platform), session)
        self._platform = platform

    def _scope_key(self, scopes: Iterable[str]) -> str:
        """The library's key leaves out the client id, so that hosted Canvas schools would share tokens."""
        platform = self._platform
        parts = (platform.id, platform.client_id, platform.token_url, sorted(scopes))
        return hashlib.sha256(repr(parts).encode()).hexdigest()

    def get_access_token(self, scopes: Sequence[str]) -> str:
        try:
            return super().get_access_token(scopes)
        except LtiServiceException as error:
            raise UnreachableError(f"The LMS gives Regrader no access ({said(error.response)}).") from error
        except (KeyError, TypeError) as error:
            raise UnreachableError("The LMS’s answer holds no usable access token.") from error

    def make_service_request(self, scopes: Sequence[str], url: str, **options: Any) -> TServiceConnectorResponse:
        try:
            return self._request(scopes, url, options)
        except DeclinedError as error:
            if error.status != HTTPStatus.UNAUTHORIZED:
                raise
        cache.delete(self._get_cache_key(self._scope_key(scopes)))
        return self._request(scopes, url, options)

    def _request(self, scopes: Sequence[str], url: str, options: dict[str, Any]) -> TServiceConnectorResponse:
        origin = origin_of(url)
        try:
            return super().make_service_request(scopes, url, **options)
        except requests.JSONDecodeError as error:
            raise UnreachableError(f"{origin} answers with a web page, perhaps for maintenance.") from error
        except LtiServiceException as error:
            if error.response.status_code in _BUSY:
                raise UnreachableError(f"{origin} is busy or down ({said(error.response)}).") from error
            raise DeclinedError(error.response.status_code, said(error.response)) from error


@contextmanager
def connected(platform: Platform) -> Iterator[Connector]:
    with PlatformSession(platform.origins) as session:
        yield Connector(platform, session)


def said(response: requests.Response) -> str:
    """The status, and the LMS's own words where Canvas or Moodle would put them."""
    try:
        body = response.json()
        words = str(body.get("reason") or body.get("error_description") or body["errors"]["message"])
    except (ValueError, KeyError, TypeError, AttributeError):
        words = response.content[: 10 * _MOST_QUOTED_CHARACTERS].decode(errors="replace")
        words = "" if "<" in words else words
    words = " ".join(words.replace("\0", "").split())[:_MOST_QUOTED_CHARACTERS]
    return f"status {response.status_code}: {words or response.reason}"

"""The first half of a launch: a state that can be finished only by the browser that began it.

Nothing is stored on the server. The state is signed, and the browser keeps a proof that never travels with it
(see templates/web/static/lti.js).
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import timedelta
from urllib.parse import urlencode

from django.core import signing
from django.utils.crypto import salted_hmac

from grader.web.lti.errors import RefusedError
from grader.web.lti.models import Platform
from grader.web.models import new_secret

LIFETIME = timedelta(minutes=10)
_SALT = "grader.web.lti.login"


@dataclass(frozen=True)
class Login:
    platform_id: int
    nonce: str
    storage_frame: str

    @property
    def state(self) -> str:
        return signing.dumps(asdict(self), salt=_SALT)

    @property
    def proof(self) -> str:
        return salted_hmac(f"{_SALT}.proof", self.nonce, algorithm="sha256").hexdigest()


def begin(parameters: Mapping[str, str]) -> tuple[Login, Platform]:
    issuer, client_id = parameters.get("iss"), parameters.get("client_id")
    if not issuer or not parameters.get("login_hint"):
        raise RefusedError("This address is for an LMS to call, with iss and login_hint.")
    platforms = Platform.objects.filter(active=True).defer("key_set")
    found = [each for each in platforms if each.issuer == issuer and (client_id or each.client_id) == each.client_id]
    if len(found) != 1:
        raise RefusedError(
            f"Regrader has no connection to the LMS {issuer} with client ID {client_id or '(none given)'}. "
            "Its administrator can add one under LMS connections."
        )
    return Login(found[0].id, new_secret(), parameters.get("lti_storage_target", "")), found[0]


def resume(state: str) -> tuple[Login, Platform]:
    try:
        login = Login(**signing.loads(state, salt=_SALT, max_age=LIFETIME))
    except signing.BadSignature:
        raise RefusedError("This launch is too old, or was not begun here.") from None
    if not (platform := Platform.objects.filter(id=login.platform_id, active=True).first()):
        raise RefusedError("The connection to this LMS is switched off.")
    return login, platform


def authorization_url(login: Login, platform: Platform, parameters: Mapping[str, str], launch_url: str) -> str:
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": launch_url,
        "state": login.state,
        "nonce": login.nonce,
    } | {hint: parameters[hint] for hint in ("login_hint", "lti_message_hint") if hint in parameters}
    return platform.authorization_url + ("&" if "?" in platform.authorization_url else "?") + urlencode(query)

"""What an LMS calls, or sends a browser to. Nobody is signed in yet."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from pylti1p3.exception import LtiException
from pylti1p3.registration import Registration

from grader.web import sessions
from grader.web.lti import admission, keys, launch, login, registration
from grader.web.lti.errors import RefusedError
from grader.web.lti.models import Invitation, Platform
from grader.web.lti.outgoing import origin_of
from grader.web.rendering import RefusalError

View = Callable[..., HttpResponse]
_NOT_OPENED = "Regrader could not be opened", "Go back to your course and open the link again."


def tool_of(request: HttpRequest) -> registration.Tool:
    return registration.Tool(*(sessions.public_url(request, name) for name in ("lti-login", "lti-launch", "lti-keys")))


def _framed(failure: str, cure: str) -> Callable[[View], View]:
    """Any site may frame these pages, which hold nothing to click on anyone's behalf, so that refusals are seen."""

    def decorate(view: View) -> View:
        @wraps(view)
        def framed(request: HttpRequest, **arguments: str) -> HttpResponse:
            try:
                response = view(request, **arguments)
            except LtiException as error:
                response = RefusalError(403, failure, f"{str(error).rstrip('.')}. {cure}").page(request)
            except RefusalError as refusal:
                response = refusal.page(request)
            return sessions.allow_framing(response, ["*"])

        return framed

    return decorate


@_framed(*_NOT_OPENED)
def log_in(request: HttpRequest) -> HttpResponse:
    parameters = {name: str(value) for name, value in (request.POST or request.GET).items()}
    begun, platform = login.begin(parameters)
    onward = login.authorization_url(begun, platform, parameters, tool_of(request).launch_url)
    step = _storage(begun, platform) | {"onward": onward}
    return render(request, "lti/login.html", {"step": step, "proof": begun.proof, "parameters": parameters})


@_framed(*_NOT_OPENED)
def relay(request: HttpRequest) -> HttpResponse:
    """Takes the LMS's post, and has the browser add its proof."""
    if error := request.POST.get("error"):
        raise RefusedError(f"The LMS did not sign you in: {request.POST.get('error_description') or error}")
    message = {name: request.POST.get(name, "") for name in ("state", "id_token")}
    step = _storage(*login.resume(message["state"]))
    return render(request, "lti/relay.html", {"step": step, "message": message})


@_framed(*_NOT_OPENED)
def enter(request: HttpRequest) -> HttpResponse:
    # Otherwise a site could post its owner's launch and proof, and have a visitor work under that name.
    if request.headers.get("Origin") != origin_of(sessions.public_origin(request)):
        raise RefusedError("This launch came from another site.")
    return admission.admit(*launch.verified(request))


@_framed("Regrader was not registered", "Nothing was changed in Regrader.")
def register(request: HttpRequest, secret: str) -> HttpResponse:
    open_invitation = Invitation.objects.filter(secret=secret, expires__gt=timezone.now())
    invitation, address = open_invitation.first(), request.GET.get("openid_configuration")
    if invitation and not address:
        raise RefusedError("Paste this address into the LMS’s form for dynamic registration, and not into a browser.")
    if not (invitation and address and open_invitation.delete()[0]):
        raise RefusedError("This invitation is used, withdrawn or too old. Regrader’s administrator can make another.")
    try:
        token = request.GET.get("registration_token", "")
        platform = registration.register(invitation, tool_of(request), address, token)
    except LtiException:
        invitation.save()
        raise
    return render(request, "lti/registered.html", {"platform": platform})


def key_set(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"keys": [Registration.get_jwk(keys.tool_key().public)]})


def canvas_key(request: HttpRequest) -> HttpResponse:
    return JsonResponse(tool_of(request).canvas_key())


def _storage(begun: login.Login, platform: Platform) -> dict[str, str]:
    return {"key": f"lti-{begun.nonce}", "frame": begun.storage_frame, "origin": origin_of(platform.authorization_url)}

"""Who may ask: tokens, the host's own machine, and the address that clients are told."""

import hmac
from collections.abc import Callable
from functools import wraps
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Response, request

from handhold.api.plumbing.blueprint import View, documented
from handhold.api.plumbing.context import service
from handhold.play.caller import Role
from handhold.rules.refusals import Forbidden
from handhold.store.access import Unauthorized, digest, identify

_FORWARDING = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip", "true-client-ip")


def token_required(role: Role) -> Callable[[View], View]:
    """Gives the view its `caller`. The GM's token passes for either role."""

    def decorate(view: View) -> View:
        @wraps(view)
        def admit(**ids: str) -> Response:
            caller = identify(service().database, bearer_token())
            if role == "gm" and not caller.is_gm:
                raise Forbidden("forbidden", "Only the GM's token may do that.")
            return view(caller=caller, **ids)

        # The rate limit looks for this.
        admit.needs_token = True  # type: ignore[attr-defined]
        return documented(admit, security=[{"campaignToken": []}], **{"x-role": role})

    return decorate


def host_only(view: View) -> View:
    """For making a campaign, which costs the host disk space."""

    @wraps(view)
    def admit() -> Response:
        _require_host()
        return view()

    return documented(admit, security=[{"adminToken": []}, {}], **{"x-role": "host"})


def bearer_token(whose: str = "a campaign's token") -> str:
    scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthorized(f"This needs {whose}, sent as the header 'Authorization: Bearer TOKEN'.")
    return str(token.strip())


def _require_host() -> None:
    settings = service().settings
    if settings.admin_token is not None:
        if not hmac.compare_digest(digest(bearer_token("the host's admin token")), digest(settings.admin_token)):
            raise Unauthorized("That is not this service's admin token.")
    elif not (settings.open_signup or _is_from_this_machine()):
        raise Forbidden(
            "forbidden",
            "Campaigns can be made only from the host's own machine. The host can run 'handhold campaigns create', "
            "set HANDHOLD_ADMIN_TOKEN, or set HANDHOLD_OPEN_SIGNUP=true.",
        )


def public_url() -> str:
    """The address to write into a client. Anyone can send any Host, so only a loopback one is believed."""
    if configured := service().settings.public_url:
        return configured
    if _has_loopback_host():
        return request.host_url.rstrip("/")
    raise Forbidden("forbidden", "To serve this at a public address, the host must set HANDHOLD_PUBLIC_URL.")


def _is_from_this_machine() -> bool:
    # A local proxy makes every peer loopback, and any web page can make the host's browser call loopback.
    forwarded = any(name.lower().startswith(_FORWARDING) for name, _ in request.headers)
    own_origin = request.origin in (None, request.host_url.rstrip("/"))
    return _is_loopback(request.remote_addr) and _has_loopback_host() and own_origin and not forwarded


def _has_loopback_host() -> bool:
    try:
        address = urlsplit(f"//{request.host}")
        # Reading the port checks it.
        return (
            address.port != 0
            and address.netloc == request.host
            and not address.username
            and _is_loopback(address.hostname)
        )
    except ValueError:
        return False


def _is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address((host or "").removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False

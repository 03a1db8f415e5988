"""The table page: static files that use only the public API."""

from html import escape
from pathlib import Path

from flask import Blueprint, Response, abort, send_from_directory

from handhold.api.plumbing.context import service

blueprint = Blueprint("page", __name__)

_WEB = Path(__file__).parents[2] / "web"
# Not guessed: Windows' registry often calls .js text/plain, and browsers refuse such a module.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)


@blueprint.get("/")
def table_page() -> str:
    page = (_WEB / "page" / "index.html").read_text(encoding="utf-8")
    return page.replace("HANDHOLD_PUBLIC_URL", escape(service().settings.public_url or ""))


@blueprint.get("/<any(page, common):folder>/<path:name>")
def page_file(folder: str, name: str) -> Response:
    return send_from_directory(_WEB / folder, name, mimetype=_TYPES.get(Path(name).suffix) or abort(404))


@blueprint.after_request
def guard(response: Response) -> Response:
    response.headers.update(
        {"Content-Security-Policy": _POLICY, "Referrer-Policy": "no-referrer", "Cache-Control": "no-cache"}
    )
    return response

"""The Foundry module and the Roll20 userscript, each with this service's address and version written into it."""

import re
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from flask import Blueprint, Response

from handhold import __version__
from handhold.api.plumbing.access import public_url

blueprint = Blueprint("integrations", __name__)

_WEB = Path(__file__).parents[2] / "web"
_MODULE_SUFFIXES = (".json", ".js", ".css")
_READABLE_FILE = 0o100644 << 16

# A userscript is one file. These modules are joined in this order, so their top-level names must all differ.
_USERSCRIPT = (
    "roll20/header.js",
    *(f"common/{name}.js" for name in ("elements", "requests", "forms", "menu", "setup")),
    *(f"roll20/{name}.js" for name in ("service", "chat", "panel", "seat", "gm", "views", "reading", "main")),
)
_IMPORT_OR_EXPORT = re.compile(r"^import [^;]+;\n|^export ", re.MULTILINE)


@blueprint.get("/foundry/module.json")
def foundry_manifest() -> Response:
    return _served(_filled(_WEB / "foundry" / "module.json"), "application/json")


@blueprint.get("/foundry/handhold.zip")
def foundry_module() -> Response:
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        files = (*_WEB.glob("foundry/**/*"), *_WEB.glob("common/*"))
        for file in sorted(each for each in files if each.suffix in _MODULE_SUFFIXES and each.stem != "types"):
            # A bare ZipInfo has a fixed date, so one version at one address is always the same bytes.
            entry = ZipInfo(file.relative_to(_WEB).as_posix().removeprefix("foundry/"))
            entry.external_attr = _READABLE_FILE
            # In the source, common/ is beside the module's folder. In the zip it is inside, and so one step nearer.
            archive.writestr(entry, _filled(file).replace("/../common/", "/common/"), ZIP_DEFLATED)
    return _served(packed.getvalue(), "application/zip")


@blueprint.get("/roll20/handhold.user.js")
def roll20_userscript() -> Response:
    joined = "\n".join(_filled(_WEB / path) for path in _USERSCRIPT)
    return _served(_IMPORT_OR_EXPORT.sub("", joined), "text/javascript")


def _filled(file: Path) -> str:
    # No escaping is needed: an address that `public_url` gives has no quotes, backslashes or spaces.
    url, text = public_url(), file.read_text("utf-8")
    for name, value in {"URL": url, "HOST": urlsplit(url).hostname or "", "VERSION": __version__}.items():
        text = text.replace(f"__HANDHOLD_{name}__", value)
    return text


def _served(content: str | bytes, mimetype: str) -> Response:
    # Both platforms look for updates at these same addresses.
    return Response(content, mimetype=mimetype, headers={"Cache-Control": "no-cache"})

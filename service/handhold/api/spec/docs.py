"""The spec, and a Swagger UI for it that needs no internet."""

import json
from importlib.resources import files

from flask import Blueprint, Response, request

from handhold.api.plumbing.context import service
from handhold.api.spec.document import openapi_text

blueprint = Blueprint(
    "docs", __name__, static_folder=str(files("flask_swagger_ui") / "dist"), static_url_path="/docs/ui"
)

_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Handhold API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="docs/ui/swagger-ui.css">
<div id="docs"></div>
<script src="docs/ui/swagger-ui-bundle.js"></script>
<script>SwaggerUIBundle({url: "openapi.json", dom_id: "#docs", deepLinking: true, validatorUrl: null})</script>
</html>
"""


@blueprint.get("/openapi.json")
def openapi() -> Response:
    # The spec names the root of the host as its server, where a client would miss a sub-path.
    base = service().settings.public_url or request.script_root
    text = json.dumps({**json.loads(openapi_text()), "servers": [{"url": base}]}, indent=2) if base else openapi_text()
    return Response(text, mimetype="application/json")


@blueprint.get("/docs")
def swagger_ui() -> str | Response:
    # The page's addresses are relative, so that it works under a path prefix.
    return Response(status=308, headers={"Location": "../docs"}) if request.path.endswith("/") else _PAGE

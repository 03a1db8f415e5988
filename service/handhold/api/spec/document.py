"""The OpenAPI document: what flask-smorest generates, with the errors, headers and examples that operations share."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.common import resolve_schema_cls
from flask import Flask
from flask_smorest import Api

from handhold import __version__, limits
from handhold.api.plumbing.errors import PROBLEM
from handhold.api.plumbing.replies import JSON, TEXT
from handhold.api.resources import BLUEPRINTS
from handhold.api.spec.enums import named_enum
from handhold.play.documents import Document
from handhold.schemas.games.rolls import Rolls
from handhold.schemas.plumbing.base import AnyField
from handhold.schemas.plumbing.inputs import Either
from handhold.schemas.plumbing.problems import ProblemSchema

# Recorded from the running service by `make openapi`.
EXAMPLES = Path(__file__).with_name("examples.json")

_DESCRIPTION = f"""\
Climbing in tabletop RPGs under two house rules: Time, Gear, Skill for Cairn, by Dice Goblin, and climbing points for \
GURPS, by Christopher R. Rice. Handhold is unofficial.

**To try it,** the `tgs`, `cp` and `sheets` routes, and the `odds` that name no climb, need no token. For the rest:

1. Execute `POST /v1/campaigns`, and copy the `gm_token` from its reply.
2. Press **Authorize**, paste the token under `campaignToken`, and press its Authorize button.
3. Execute `POST /v1/climbs`, and copy the reply's `id` into each `climb_id`.
4. Its `choices` list what to do. Post to `choices/next` again and again, and the suggested ones play the whole scene.
5. Or execute the `actions` from the top down on a new climb. As they stand, their examples play one scene. Only \
`checks` needs another, for Cairn: start it with \
`{{"climbers": [{{"name": "Boris", "strength": 16, "dexterity": 12}}]}}`.

This document shows the canonical forms. The service also takes JSON under any `Content-Type`, `"14"` and `14.0` for \
14, `"true"` for true, a number for text, enum values in any case with spaces or hyphens, dice as `1D6 + 2`, and \
`null` for an optional field's default. Clients must ignore reply fields that they do not know. Distances are in feet.

Limits, beside those on each field: a body of {limits.BODY_BYTES // limits.KB} KB (a sheet \
{limits.SHEET_BYTES // limits.MB} MB, an import {limits.IMPORT_BYTES // limits.MB} MB), nested {limits.NESTING} deep; \
in a campaign, {limits.TOKENS} tokens, {limits.RECORDS} each of characters, obstacles and climbs, and \
{limits.LOG_BYTES // limits.MB} MB of logs; {limits.EVENTS:,} events in a climb. The host sets the most campaigns \
(by default 1,000) and the rate limit of the routes that need no token.
"""
_ERRORS = {
    400: "The request cannot be read.",
    401: "No token, or a wrong one.",
    403: "Not for this role.",
    404: "Absent, or another campaign's.",
    408: "The body stopped arriving.",
    409: "Not allowed in this state, a stale guard, or a limit reached.",
    412: "`If-Match` is stale.",
    413: "The body is too large.",
    422: "Invalid: see `errors`.",
    429: "Rate-limited, or busy with other large requests: see `Retry-After`.",
    503: "The database is away, or its disk is full, failing, damaged or read-only: see `code` and `Retry-After`.",
}


def _header(name: str, description: str, **schema: int) -> Document:
    return {"name": name, "in": "header", "description": description, "schema": {"type": "string", **schema}}


_KEY = _header(
    "Idempotency-Key",
    "Makes a retry safe for 24 hours: a repeat gets the first reply, with `Idempotent-Replayed: true`.",
    minLength=1,
    maxLength=limits.IDEMPOTENCY_KEY,
)
_IF_NONE_MATCH = _header("If-None-Match", "The `ETag` of the last reply. If nothing has changed, the answer is 304.")
_IF_MATCH = _header("If-Match", "An `ETag` of this resource. If it has changed since, the answer is 412.")


@cache
def openapi_text() -> str:
    """Built on an app of its own and only when asked for, so that it costs a server nothing at start-up."""
    app, examples = Flask(__name__), json.loads(EXAMPLES.read_bytes())
    app.config.update(API_TITLE="Handhold", API_VERSION=__version__, OPENAPI_VERSION="3.1.0")
    plugin = MarshmallowPlugin(lambda schema: resolve_schema_cls(schema).__name__.removesuffix("Schema"))  # type: ignore[union-attr]
    options = {"marshmallow_plugin": plugin, "info": {"description": _DESCRIPTION}, "servers": [{"url": "/"}]}
    api = Api(app, spec_kwargs=options)
    api.DEFAULT_ERROR_RESPONSE_NAME = None
    assert plugin.converter is not None
    plugin.converter.add_attribute_function(_own_fields)
    components = api.spec.components
    components.schema("SuppliedRolls", Rolls.json_schema)
    for name, whose in (("campaignToken", "A GM's or players' token."), ("adminToken", "HANDHOLD_ADMIN_TOKEN.")):
        components.security_scheme(name, {"type": "http", "scheme": "bearer", "description": whose})
    for status, description in _ERRORS.items():
        content = {
            PROBLEM: {"schema": ProblemSchema} | ({"example": shown} if (shown := examples.get(str(status))) else {})
        }
        components.response(f"Problem{status}", {"description": description, "content": content})
    for blueprint in BLUEPRINTS:
        api.register_blueprint(blueprint)

    spec = api.spec.to_dict()
    for path, operations in spec["paths"].items():
        for operation in (each for method, each in operations.items() if method != "parameters"):
            _add_errors_and_headers(operation, path)
            _add_examples(operation, examples.get(operation["operationId"], {}))
        if "patch" in operations:
            forms = operations["patch"]["requestBody"]["content"]
            forms["application/merge-patch+json"] = forms[JSON]
    # smorest registers shapes that we never send, and a tag even for a blueprint that uses another's.
    parts = spec["components"]
    parts["responses"] = {name: each for name, each in parts["responses"].items() if name.startswith("Problem")}
    parts["schemas"] = dict(sorted(parts["schemas"].items()))
    del parts["schemas"]["Error"], parts["schemas"]["PaginationMetadata"]
    spec["tags"] = [tag for tag in spec["tags"] if tag["description"]]
    return json.dumps(spec, indent=2) + "\n"


def _own_fields(converter: Any, field: AnyField, ret: Document, **_options: Any) -> Document:
    if isinstance(field, Rolls):
        return {"$ref": "#/components/schemas/SuppliedRolls"}
    if isinstance(field, Either):
        ret.pop("type", None)
        shapes = [converter.resolve_nested_schema(schema) for schema in field.schemas]
        shapes += [{"type": "null"}] if field.allow_none else []
        return {"anyOf": shapes} if len(shapes) > 1 else shapes[0]
    return named_enum(converter.spec.components, ret, field.allow_none) if "enum" in ret else {}


def _add_errors_and_headers(operation: Document, path: str) -> None:
    role, has_body, responses = operation.pop("x-role", None), "requestBody" in operation, operation["responses"]
    operation.setdefault("security", [])
    if role == "gm":
        operation["description"] += "\n\nFor the GM's token only."
    if operation.pop("x-idempotent", False):
        operation.setdefault("parameters", []).append(_KEY)
    if "412" in responses:
        operation.setdefault("parameters", []).append(_IF_MATCH)
    if "304" in responses:
        operation.setdefault("parameters", []).append(_IF_NONE_MATCH)
        responses["200"]["headers"] = {"ETag": {"description": "For `If-None-Match`.", "schema": {"type": "string"}}}
    applies = {
        400: has_body,
        401: role,
        403: role in ("host", "gm") or (role and has_body),
        404: "{" in path,
        408: has_body,
        409: role and has_body,
        413: has_body,
        422: True,
        429: role in (None, "host") and path != "/healthz",
        503: role or path == "/v1/sheets",
    }
    errors = {str(code): {"$ref": f"#/components/responses/Problem{code}"} for code in applies if applies[code]}
    operation["responses"] = dict(sorted((responses | errors).items()))


def _add_examples(operation: Document, example: Document) -> None:
    if "request" in example:
        operation["requestBody"]["content"][JSON]["example"] = example["request"]
    for response in (each for each in operation["responses"].values() if "content" in each and "reply" in example):
        response["content"][JSON]["example"] = shown = example["reply"]
        # As a second media type, it would make every generated client's reply an object or a string.
        if "summary" in shown.get("result", shown):
            response["description"] += f". With `Accept: {TEXT}`, the summary alone."

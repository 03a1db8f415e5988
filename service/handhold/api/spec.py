"""The OpenAPI document: what flask-smorest gathers, completed from each operation's declaration."""

import copy
import json
from collections.abc import Iterable
from http import HTTPStatus
from pathlib import Path
from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.common import resolve_schema_cls
from flask import Flask
from flask_smorest import Api

from handhold import __version__, limits
from handhold.api.errors import PROBLEM
from handhold.api.operations import Operation, Resource
from handhold.api.replies import JSON, TEXT
from handhold.schemas.base import AnyField
from handhold.schemas.inputs import Either
from handhold.schemas.problems import ProblemSchema
from handhold.schemas.rolls import Rolls

Spec = dict[str, Any]

# Recorded from the running service by `make openapi`.
EXAMPLES = Path(__file__).with_name("examples.json")

_DESCRIPTION = f"""\
Climbing in tabletop RPGs under two house rules: Time, Gear, Skill for Cairn, by Dice Goblin, and climbing points for \
GURPS, by Christopher R. Rice. Handhold is unofficial.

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
    409: "Not allowed in this state, a stale guard, or a limit reached.",
    413: "The body is too large.",
    422: "Invalid: see `errors`.",
    429: "Rate-limited, or busy with other large requests: see `Retry-After`.",
    503: "The database is away.",
}
_FILE = {"type": "string", "format": "binary"}


def _header(name: str, description: str, **schema: int) -> Spec:
    return {"name": name, "in": "header", "description": description, "schema": {"type": "string", **schema}}


_KEY = _header(
    "Idempotency-Key",
    "Makes a retry safe for 24 hours: a repeat gets the first reply, with `Idempotent-Replayed: true`.",
    minLength=1,
    maxLength=limits.IDEMPOTENCY_KEY,
)
_IF_NONE_MATCH = _header("If-None-Match", "The `ETag` of the last reply. If nothing has changed, the answer is 304.")


def build_spec(resources: Iterable[Resource]) -> Spec:
    """Built on an app of its own and only when asked for, so that it costs a server nothing at start-up."""
    app = Flask(__name__)
    app.config.update(API_TITLE="Handhold", API_VERSION=__version__, OPENAPI_VERSION="3.1.0")
    plugin = MarshmallowPlugin(lambda schema: resolve_schema_cls(schema).__name__.removesuffix("Schema"))  # type: ignore[union-attr]
    api = Api(app, spec_kwargs={"marshmallow_plugin": plugin, "info": {"description": _DESCRIPTION}})
    assert plugin.converter is not None
    plugin.converter.add_attribute_function(_own_fields)
    api.spec.components.schema("SuppliedRolls", Rolls.json_schema)
    for name, whose in (("campaignToken", "A GM's or players' token."), ("adminToken", "HANDHOLD_ADMIN_TOKEN.")):
        api.spec.components.security_scheme(name, {"type": "http", "scheme": "bearer", "description": whose})
    operations: dict[str, Operation] = {}
    for resource in resources:
        api.register_blueprint(resource)
        operations |= resource.operations

    refer: Any = plugin.converter.resolve_nested_schema
    replies = {name: refer(operation.reply) for name, operation in operations.items() if operation.reply}
    problem = refer(ProblemSchema)
    examples = json.loads(EXAMPLES.read_bytes())
    spec: Spec = copy.deepcopy(api.spec.to_dict())
    spec["components"]["schemas"] = {
        name: schema for name, schema in sorted(spec["components"]["schemas"].items()) if name != "Error"
    }
    spec["components"]["responses"] = {
        f"Problem{status}": _reply(description, PROBLEM, problem, examples.get(str(status)))
        for status, description in _ERRORS.items()
    }
    for path, item in spec["paths"].items():
        for parameter in item.get("parameters", ()):
            parameter["description"] = "Its `id`."
        for described in (described for key, described in item.items() if key != "parameters"):
            name = described["operationId"]
            _complete(described, path, operations[name], replies.get(name), examples.get(name, {}))
    return spec


def spec_text(resources: Iterable[Resource]) -> str:
    return json.dumps(build_spec(resources), indent=2) + "\n"


def _own_fields(converter: Any, field: AnyField, ret: Spec, **_options: Any) -> Spec:
    if isinstance(field, Rolls):
        return {"$ref": "#/components/schemas/SuppliedRolls"}
    if isinstance(field, Either):
        ret.pop("type", None)
        shapes = [converter.resolve_nested_schema(schema) for schema in field.schemas]
        return {"anyOf": shapes + ([{"type": "null"}] if field.allow_none else [])}
    if field.allow_none and "enum" in ret:
        return {"enum": [value for value in ret["enum"] if value is not None] + [None]}
    return {}


def _complete(described: Spec, path: str, operation: Operation, reply: Spec | None, example: Spec) -> None:
    tokens: dict[str, list[Spec]] = {"anyone": [], "host": [{"adminToken": []}, {}]}
    described["security"] = tokens.get(operation.access, [{"campaignToken": []}])
    if operation.access == "gm":
        described["description"] += "\n\nFor the GM's token only."
    is_conditional = operation.method == "GET" and operation.needs_token and not operation.streams
    if operation.takes_key or is_conditional:
        described.setdefault("parameters", []).append(_KEY if operation.takes_key else _IF_NONE_MATCH)
    if operation.upload:
        form = {"type": "object", "properties": {"file": _FILE}, "required": ["file"]}
        content = {JSON: {"type": "object"}, "application/octet-stream": _FILE, "multipart/form-data": form}
        described["requestBody"] = {"required": True, "content": {kind: {"schema": s} for kind, s in content.items()}}
    if "request" in example:
        described["requestBody"]["content"][JSON]["example"] = example["request"]

    responses: Spec = {}
    for status in sorted({operation.status, *operation.other_statuses, *_error_statuses(path, operation)}):
        if status in _ERRORS:
            responses[str(status)] = {"$ref": f"#/components/responses/Problem{status}"}
        else:
            responses[str(status)] = success = _reply(HTTPStatus(status).phrase, JSON, reply, example.get("reply"))
            if operation.has_summary:
                success["content"][TEXT] = {"schema": {"type": "string", "description": "The summary alone."}}
    if is_conditional:
        responses["200"]["headers"] = {"ETag": {"description": "For `If-None-Match`.", "schema": {"type": "string"}}}
        responses["304"] = {"description": "Nothing has changed."}
    described["responses"] = dict(sorted(responses.items()))


def _error_statuses(path: str, operation: Operation) -> list[int]:
    has_body = operation.body is not None or operation.upload is not None
    is_stored = operation.access != "anyone"
    applies = {
        400: has_body,
        401: is_stored,
        403: operation.access in ("host", "gm") or (is_stored and has_body),
        404: "{" in path,
        409: is_stored and has_body,
        413: has_body,
        422: True,
        429: not operation.needs_token and path != "/healthz",
        503: is_stored,
    }
    return [status for status, does in applies.items() if does]


def _reply(description: str, media_type: str, schema: Spec | None, example: object) -> Spec:
    if schema is None:
        return {"description": description}
    return {
        "description": description,
        "content": {media_type: {"schema": schema, **({"example": example} if example else {})}},
    }

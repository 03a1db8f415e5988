"""A client for tests, in this process or over HTTP. It checks every reply against the spec."""

import json
import re
from dataclasses import dataclass
from functools import cache

import jsonschema
import jsonschema_rs
import pytest
import requests

from handhold.api.spec.document import openapi_text


@cache
def spec():
    return json.loads(openapi_text())


def operations():
    """Each as (method, path, its description)."""
    paths = spec()["paths"].items()
    return [(key.upper(), path, found) for path, item in paths for key, found in item.items() if key != "parameters"]


@cache
def _routes():
    return [(method, re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), found) for method, path, found in operations()]


def operation_for(method, path):
    path = path.partition("?")[0]
    return next((found for verb, pattern, found in _routes() if verb == method and pattern.fullmatch(path)), None)


def _closed(schema):
    """Replies are open to clients, but the service must not send a field that the spec leaves out."""
    if isinstance(schema, dict):
        is_open = "properties" in schema and schema.get("additionalProperties") is True
        return {key: _closed(value) for key, value in schema.items()} | (
            {"additionalProperties": False} if is_open else {}
        )
    return [_closed(item) for item in schema] if isinstance(schema, list) else schema


@cache
def _components():
    return {"schemas": _closed(spec()["components"]["schemas"])}


@cache
def validator(reference, library=jsonschema):
    return library.Draft202012Validator({"$ref": reference, "components": _components()})


def within(reply, expected):
    """The parts of `reply` that `expected` speaks of, with chances good to 1e-9."""
    if isinstance(expected, dict) and isinstance(reply, dict):
        return {key: within(reply[key], value) for key, value in expected.items()}
    if isinstance(expected, list) and isinstance(reply, list):
        return [within(*pair) for pair in zip(reply, expected, strict=True)]
    return pytest.approx(reply, abs=1e-9) if isinstance(reply, float) else reply


@dataclass
class Reply:
    status: int
    headers: object
    content: bytes

    @property
    def text(self):
        return self.content.decode()

    @property
    def json(self):
        return json.loads(self.content)

    def __getitem__(self, key):
        return self.json[key]


class Client:
    """`target` is a Flask app or a server's address."""

    def __init__(self, target, token=None, *, checked=True):
        self.target, self.token, self.checked = target, token, checked

    def using(self, token):
        return Client(self.target, token, checked=self.checked)

    def request(self, method, path, body=None, *, expect=None, headers=None, **options):
        headers = ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (headers or {})
        if body is not None:
            options["data"] = body if isinstance(body, bytes) else json.dumps(body)
        if isinstance(self.target, str):
            got = requests.request(method, self.target + path, headers=headers, timeout=60, **options)
            reply = Reply(got.status_code, got.headers, got.content)
        else:
            with self.target.test_client().open(path, method=method, headers=headers, **options) as got:
                reply = Reply(got.status_code, got.headers, got.data)
        if expect is not None:
            assert reply.status in (expect if isinstance(expect, tuple) else (expect,)), reply.text
        if self.checked:
            _check(method, path, reply)
        return reply

    def get(self, path, expect=200, **options):
        return self.request("GET", path, expect=expect, **options)

    def post(self, path, body=None, expect=(200, 201), **options):
        return self.request("POST", path, body, expect=expect, **options)

    def patch(self, path, body, expect=200, **options):
        return self.request("PATCH", path, body, expect=expect, **options)

    def delete(self, path, expect=204, **options):
        return self.request("DELETE", path, expect=expect, **options)


def _check(method, path, reply):
    operation = operation_for(method, path)
    if operation is None:
        return
    assert str(reply.status) in operation["responses"], f"{reply.status} is not in the spec: {reply.text}"
    described = operation["responses"][str(reply.status)]
    if "$ref" in described:
        described = spec()["components"]["responses"][described["$ref"].rpartition("/")[2]]
    if "content" not in described:
        assert not reply.content
    elif reply.headers["Content-Type"].startswith("text/plain"):
        assert "text/plain" in described["description"]
    elif reference := described["content"][reply.headers["Content-Type"].partition(";")[0]]["schema"].get("$ref"):
        # With jsonschema itself, checking a reply takes longer than making it.
        validator(reference, jsonschema_rs).validate(reply.json)
    if reply.status >= 400:
        assert f"`{reply['code']}`" in spec()["components"]["schemas"]["Problem"]["properties"]["code"]["description"]

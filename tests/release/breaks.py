"""The changes between two OpenAPI documents that would break a client of the older one."""

from functools import cache
from math import inf

_FLOORS = ("minimum", "minLength", "minItems")
_CEILINGS = ("maximum", "maxLength", "maxItems")


def breaks(old, new):
    # Generated clients name their types after these.
    for name in sorted(old["components"]["schemas"].keys() - new["components"]["schemas"].keys()):
        yield f"schema {name}: removed"
    old, new = _paths(old), _paths(new)
    for path, item in old.items():
        for method in sorted(item.keys() - {"parameters"}):
            if method in new.get(path, {}):
                yield from _operation(item[method], new[path][method], f"{method} {path}")
            else:
                yield f"{method} {path}: removed"


def _paths(document):
    @cache
    def component(reference):
        _, _, section, name = reference.split("/")
        return _inlined(document["components"][section][name], component)

    return _inlined(document["paths"], component)


def _inlined(node, component):
    if isinstance(node, list):
        return [_inlined(item, component) for item in node]
    if not isinstance(node, dict):
        return node
    inlined = {key: _inlined(value, component) for key, value in node.items() if key != "example"}
    if "$ref" in inlined:
        return component(inlined.pop("$ref")) | inlined
    match inlined.get("anyOf"):
        # A named enum that may be null says the same as an unnamed one that lists null.
        case [{"type": "string", "enum": values}, {"type": "null"}]:
            del inlined["anyOf"]
            return inlined | {"type": ["string", "null"], "enum": [*values, None]}
    return inlined


def _operation(old, new, at):
    if old["operationId"] != new["operationId"]:
        yield f"{at}: operationId changed"
    if any(way not in (new["security"] or [{}]) for way in old["security"] or [{}]):
        yield f"{at}: needs another token"
    yield from _schema(_parameters(old), _parameters(new), f"{at} parameters", is_input=True)
    old_body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
    if new_body.get("required") and not old_body.get("required"):
        yield f"{at}: body now required"
    yield from _content(old_body, new_body, f"{at} body", is_input=True)
    for status, reply in old["responses"].items():
        if status in new["responses"]:
            yield from _content(reply, new["responses"][status], f"{at} {status}", is_input=False)
        else:
            yield f"{at} {status}: removed"


def _parameters(operation):
    listed = operation.get("parameters", [])
    required = [each["name"] for each in listed if each.get("required")]
    return {"properties": {each["name"]: each["schema"] for each in listed}, "required": required}


def _content(old, new, at, is_input):
    for media_type, content in old.get("content", {}).items():
        if media_type in new.get("content", {}):
            yield from _schema(content["schema"], new["content"][media_type]["schema"], at, is_input)
        else:
            yield f"{at} {media_type}: removed"


def _schema(old, new, at, is_input):
    """An input may only widen. A reply may only narrow, and gain fields."""
    if "anyOf" in old or "anyOf" in new:
        olds, news = old.get("anyOf", [old]), new.get("anyOf", [new])
        fits = [[not any(_schema(was, now, at, is_input)) for now in news] for was in olds]
        if not all(map(any, fits if is_input else zip(*fits, strict=True))):
            yield f"{at}: a shape changed"
        return
    inner, outer = (old, new) if is_input else (new, old)
    for key in ("type", "enum"):
        if key in outer and not (key in inner and _values(inner[key]) <= _values(outer[key])):
            yield f"{at}: {key} changed"
    for name in sorted(set(outer.get("required", [])) - set(inner.get("required", []))):
        yield f"{at}.{name}: {'now required' if is_input else 'no longer always there'}"
    if is_input:
        yield from _narrowed(old, new, at)
    for name, was in old.get("properties", {}).items():
        if name in new.get("properties", {}):
            yield from _schema(was, new["properties"][name], f"{at}.{name}", is_input)
        else:
            yield f"{at}.{name}: removed"
    for key in ("items", "additionalProperties", "propertyNames"):
        if isinstance(new.get(key), dict):
            yield from _schema(old[key] if isinstance(old.get(key), dict) else {}, new[key], f"{at}[]", is_input)


def _narrowed(old, new, at):
    tighter = [key for key in _FLOORS if new.get(key, -inf) > old.get(key, -inf)]
    tighter += [key for key in _CEILINGS if new.get(key, inf) < old.get(key, inf)]
    tighter += ["pattern"] * (new.get("pattern", old.get("pattern")) != old.get("pattern"))
    tighter += ["additionalProperties"] * (
        new.get("additionalProperties") is False is not old.get("additionalProperties")
    )
    yield from (f"{at}: {key} narrowed" for key in tighter)
    if "default" in old and new.get("default") != old["default"]:
        yield f"{at}: default changed"


def _values(value):
    return set(value) if isinstance(value, list) else {value}

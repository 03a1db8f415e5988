"""Generated requests, good and bad, against every operation. FUZZ_EXAMPLES=300 makes it a long run."""

import os
import re

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import negative_data_rejection, positive_data_acceptance

from handhold import limits
from tests.support.client import operations, spec, validator
from tests.support.saga import play_saga
from tests.support.table import Table

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "8"))
# What the spec can say only in words: rules between fields, text that is blank or unstorable, and the shape of a file.
BEYOND_JSON_SCHEMA = re.compile(
    r"Needed[:\s]|Must not be blank|NUL character|an index into climbers"
    r"|A route has no|add up to|all one way|Unknown input|fast-forward rolls its own"
)
# A number, a measure with its unit, a relative level, or a level of encumbrance.
WHOLE_AS_TYPED = r"""[-+]?\d+(\.0+)?|[\d.,]+ ?(ft|yd|in|c?m|lb|kg|['"#])|(dx|st)([-+]\d+)?|no(ne)?|light|medium|heavy"""
READ_ONLY = {"id", "version", "created_at", "role", "status", "system", "defaults", "climbers"}
MERGED = ("PATCH /v1/characters", "PATCH /v1/obstacles", "POST /v1/climbs/{climb_id}/adjustments")


def takes_what_the_spec_allows(_context, response, case):
    """Stands in for `positive_data_acceptance`, which cannot tell why a request was refused."""
    is_file = case.path.endswith(("/sheets", "/imports"))
    if case.meta.generation.mode.is_positive and response.status_code in (400, 422) and not is_file:
        problem = response.json()
        # A patch is valid or not only once it is merged into a record.
        if problem["code"] in ("invalid", "unreadable") and not case.operation.label.startswith(MERGED):
            assert BEYOND_JSON_SCHEMA.search(problem["detail"]), problem["detail"]


def refuses_what_the_spec_forbids(_context, response, case):
    """Stands in for `negative_data_rejection`, which does not know the leniencies that the spec describes in words."""
    if response.status_code >= 300:
        return
    described = spec()["paths"][case.path][case.method.lower()]
    faults = []
    body = described.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
    if "$ref" in body and isinstance(case.body, dict | list | int | float):
        faults += validator(body["$ref"]).iter_errors(case.body)
    for parameter in described.get("parameters", []):
        if isinstance(value := (case.query or {}).get(parameter["name"]), int | float | str):
            faults += Draft202012Validator(parameter["schema"] | {"components": spec()["components"]}).iter_errors(
                value
            )
    assert [fault.message for fault in faults if not is_lenient(fault)] == []


def letters(name):
    return re.sub(r"[\s_-]", "", name).lower()


def is_lenient(fault):
    given, rule, wanted = fault.instance, fault.validator, fault.validator_value
    if given is None:
        return True
    if rule == "anyOf":
        faults = [[each for each in fault.context if each.relative_schema_path[0] == n] for n in range(len(wanted))]
        return any(all(map(is_lenient, branch)) for branch in faults)
    if rule == "type" and isinstance(given, str):
        spellings = {"integer": WHOLE_AS_TYPED, "boolean": r"(true|false)\.?", "array": r"[\w ,-]+"}
        return any(kind in wanted and re.fullmatch(text, given.strip().lower()) for kind, text in spellings.items())
    if rule == "type":
        return "string" in wanted and type(given) in (int, float)
    if rule == "enum":
        return re.sub(r"[\s-]+", "_", str(given).strip().lower()) in wanted
    if rule == "maxLength":
        return len(given.strip()) <= wanted
    if rule == "additionalProperties":
        return set(map(letters, given)) <= set(map(letters, fault.schema["properties"].keys() | READ_ONLY))
    # Dice and cursors, spelled another way.
    return rule == "pattern" and bool(re.fullmatch(r"[\dd\s.+-]+", given, re.IGNORECASE))


@pytest.fixture(scope="module")
def schema(api):
    return schemathesis.openapi.from_wsgi("/openapi.json", api.target)


@pytest.mark.parametrize(("method", "path"), [each[:2] for each in operations()])
def test_no_request_gets_a_500_or_a_reply_outside_the_spec(api, schema, method, path):
    table = Table(api)
    ids = real_ids(table, path)
    modes = st.one_of([schema[path][method].as_strategy(generation_mode=mode) for mode in GenerationMode])

    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(modes, st.integers(0, 3))
    def send(case, astray):
        if astray < 3:
            aim(case, ids)
        headers = {"Authorization": f"Bearer {table.gm.token}"}
        case.call_and_validate(
            headers=headers,
            excluded_checks=[negative_data_rejection, positive_data_acceptance],
            additional_checks=[takes_what_the_spec_allows, refuses_what_the_spec_forbids],
        )

    send()


def real_ids(table, path):
    if not path.startswith("/v1/climbs"):
        climb = table.climb()
    elif path.endswith(("/catches", "/landings", "/releases", "/undo", "/events")):
        climb = play_saga(table)
    else:
        climb = table.climb("Doug", "Ann", system="tgs" if path.endswith("/checks") else "cp")
    obstacle_id, character_id = climb.read()["obstacle_id"], list(climb.ids.values())[-1]
    record_id = obstacle_id if "obstacles" in path else character_id
    ids = {"climb_id": climb.id, "record_id": record_id, "obstacle_id": obstacle_id, "character_id": character_id}
    return ids | {"choice_id": "next"}


def aim(case, ids):
    """Made-up ids and versions would stop nearly every request at a 404 or a 409, short of the code behind them.

    A long `wait` would only make the test slow.
    """
    case.path_parameters = {name: ids.get(name, value) for name, value in (case.path_parameters or {}).items()}
    if str((case.query or {}).get("wait")).isdigit() and 0 < int(case.query["wait"]) <= limits.WAIT_SECONDS:
        case.query["wait"] = 1
    if isinstance(case.body, dict) and case.meta.generation.mode.is_positive:
        body = {name: value for name, value in case.body.items() if not name.startswith(("expected_", "faller_id"))}
        if "character_ids" in body:
            body |= {"character_ids": [ids["character_id"]], "obstacle_id": ids["obstacle_id"]}
        elif "choice_id" in case.path:
            body.pop("version", None)
        elif case.path.startswith("/v1/climbs/") and case.method == "POST":
            body["character_id"] = ids["character_id"]
        case.body = body

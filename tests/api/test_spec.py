import json
import os
import re
import subprocess
from collections import Counter

from openapi_spec_validator import validate

from handhold.api.spec.document import EXAMPLES
from tests.api.examples import record
from tests.support.client import operations, spec, validator
from tests.support.server import ROOT


def test_the_kept_spec_and_its_examples_are_current(stateless):
    assert EXAMPLES.read_text() == record(), "run `make openapi`"
    assert (ROOT / "openapi" / "openapi.json").read_text() == stateless.get("/openapi.json").text, "run `make openapi`"


def test_the_docs_are_found_with_a_slash_too(stateless):
    assert stateless.get("/docs/", 308).headers["Location"] == "../docs"


def test_the_spec_is_valid_and_has_every_route(stateless):
    validate(spec())
    served = {
        (method, rule.rule.replace("<", "{").replace(">", "}"))
        for rule in stateless.target.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith(("/v1", "/healthz"))
    }
    assert served == {(method, path) for method, path, _ in operations()}


def test_every_operation_is_described_with_examples_that_fit():
    for _, _, operation in operations():
        assert all(operation[part] for part in ("operationId", "summary", "description"))
        for part in (operation.get("requestBody", {}), *operation["responses"].values()):
            if content := part.get("content", {}).get("application/json"):
                assert "example" in content, operation["operationId"]
                if reference := content["schema"].get("$ref"):
                    validator(reference).validate(content["example"])
    for name, problem in spec()["components"]["responses"].items():
        # Only a real server's socket can time out, and the examples are recorded without one.
        if name != "Problem408":
            assert problem["content"]["application/problem+json"]["example"]["status"] == int(name[-3:])


def test_the_spec_passes_redoclys_recommended_rules(node_tools):
    offline = {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}
    command = [node_tools / "node_modules/.bin/redocly", "lint", "openapi/openapi.json", "--format", "json"]
    linted = subprocess.run(command, cwd=ROOT, env=os.environ | offline, capture_output=True, text=True, timeout=120)
    assert [each["ruleId"] for each in json.loads(linted.stdout)["problems"]] == ["info-license"], linted.stdout


def test_every_route_refuses_a_stray_query_parameter(table):
    for method, path, _ in operations():
        refused = table.gm.request(method, f"{path}?stray=1", {}, expect=422)
        assert "stray" in refused["errors"], path


def test_every_example_works_as_it_stands_when_tried_as_the_spec_says(new_api):
    described = {found["operationId"]: (method, path, found) for method, path, found in operations()}
    ids = {}

    def tried(client, name):
        method, path, found = described.pop(name)
        body = found.get("requestBody", {}).get("content", {}).get("application/json", {}).get("example")
        return client.request(method, path.format(**ids), body, expect=(200, 201))

    api = new_api()
    gm = api.using(tried(api, "create_campaign")["gm_token"])
    for kind in ("character", "obstacle"):
        ids["record_id"] = tried(gm, f"create_{kind}")["id"]
        tried(gm, f"edit_{kind}")
    ids["climb_id"] = tried(gm, "start_climb")["id"]
    own_climb = ("make_check", "take_choice")
    for name in [name for name, (_, _, found) in described.items() if "requestBody" in found and name not in own_climb]:
        tried(gm, name)
    [cairn] = re.findall(r"start it with `(.*?)`", spec()["info"]["description"])
    ids["climb_id"] = gm.post("/v1/climbs", cairn.encode())["id"]
    ids["choice_id"] = "next"
    tried(gm, "take_choice")
    ids["climb_id"] = gm.post("/v1/climbs", cairn.encode())["id"]
    tried(gm, "make_check")


def test_an_enum_that_fields_share_has_one_name():
    def enums(node):
        if isinstance(node, dict) and "enum" in node:
            yield tuple(value for value in node["enum"] if value is not None)
        for child in (
            (each for key, each in node.items() if key != "example")
            if isinstance(node, dict)
            else node
            if isinstance(node, list)
            else ()
        ):
            yield from enums(child)

    assert [values for values, times in Counter(enums(spec())).items() if times > 1] == []
    assert spec()["components"]["schemas"]["Tactic"]["enum"] == ["inflict", "build", "strike", "bank"]


def test_a_patch_is_described_as_a_merge_patch(table):
    patches = [found["requestBody"]["content"] for method, _, found in operations() if method == "PATCH"]
    assert [list(forms) for forms in patches] == [["application/json", "application/merge-patch+json"]] * 4
    headers = {"Content-Type": "application/merge-patch+json"}
    assert table.gm.patch("/v1/campaigns/current", {"name": "Renamed"}, headers=headers)["name"] == "Renamed"


def test_the_spec_names_its_server_under_a_sub_path(new_api, stateless):
    public = new_api(public_url="https://games.example/handhold").get("/openapi.json")
    assert public["servers"] == [{"url": "https://games.example/handhold"}]
    assert stateless.get("/openapi.json", base_url="http://localhost/climb")["servers"] == [{"url": "/climb"}]

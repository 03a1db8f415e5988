import json
import subprocess

import pytest


@pytest.fixture(scope="session")
def spec_types(node_tools, stateless, tmp_path_factory):
    """The compiler options under which "handhold-api" is the types of the spec that is served."""
    folder = tmp_path_factory.mktemp("spec")
    spec, types = folder / "openapi.json", folder / "api.d.ts"
    spec.write_text(json.dumps(stateless.get("/openapi.json").json))
    generate = node_tools / "node_modules" / ".bin" / "openapi-typescript"
    subprocess.run([generate, spec, "--output", types], check=True, capture_output=True)
    return {"paths": {"handhold-api": [str(types)]}}

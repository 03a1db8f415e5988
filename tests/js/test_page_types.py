import json
import subprocess

from tests.support.server import ROOT


def test_the_table_page_agrees_with_the_types_of_the_spec(node_tools, spec_types, tmp_path):
    tools, config = node_tools / "node_modules" / ".bin", tmp_path / "tsconfig.json"
    config.write_text(json.dumps({"extends": str(node_tools / "tsconfig.page.json"), "compilerOptions": spec_types}))
    checked = subprocess.run([tools / "tsc", "--project", config], cwd=ROOT, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr

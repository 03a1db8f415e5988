import subprocess
import sys
import zipfile

from tests.support.client import Client
from tests.support.server import ROOT
from tests.support.table import GOOD, Table


def test_the_wheel_serves_outside_the_checkout(launch, new_url, tmp_path, monkeypatch):
    # By way of the source distribution, so that a file missing from either shows.
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    asked = [sys.executable, "-c", "from handhold.store.migrate import MIGRATIONS; print(MIGRATIONS)"]
    assert subprocess.check_output(asked, cwd=tmp_path, text=True).startswith(str(tmp_path))

    api = Client(launch(new_url("sqlite")).wait().url)
    assert Table(api).climb().act("turns", dice=GOOD)["result"]["moved_ft"] == 4
    for path in ("/", "/docs", "/openapi.json", "/foundry/module.json", "/roll20/handhold.user.js"):
        assert api.get(path).content

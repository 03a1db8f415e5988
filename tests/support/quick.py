"""`--quick` runs only the tests that start no other process."""

import subprocess

import pytest

_PROCESSES = {"browser", "launch", "live", "node_tools", "postgres"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests that start another process")


def _asks_for_a_process(item):
    given = item.callspec.params if hasattr(item, "callspec") else {}
    return given.get("kind") == "postgresql" or not _PROCESSES.isdisjoint(item.fixturenames)


def pytest_collection_modifyitems(config, items):
    if config.option.quick:
        config.hook.pytest_deselected(items=[item for item in items if _asks_for_a_process(item)])
        items[:] = [item for item in items if not _asks_for_a_process(item)]


@pytest.fixture(scope="session", autouse=True)
def _no_other_process(request):
    """A test whose fixtures did not give it away is skipped when it goes to start one."""

    def skip(*_arguments, **_options):
        pytest.skip("starts another process, so only `make test` runs it")

    with pytest.MonkeyPatch.context() as patch:
        if request.config.option.quick:
            patch.setattr(subprocess.Popen, "__init__", skip)
        yield

"""Programs that some tests need. Without one they skip and say so; in CI they fail."""

import fcntl
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest


def lacking(what):
    if os.environ.get("CI"):
        pytest.fail(f"CI needs {what}.", pytrace=False)
    pytest.skip(f"needs {what}, which is not installed")


@contextmanager
def alone():
    """For an install that the workers share: one does it, and the others wait."""
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or lacking(names[0])

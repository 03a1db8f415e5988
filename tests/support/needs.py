"""Programs that some tests need. Without one they skip and say so; in CI they fail."""

import os
import shutil

import pytest


def lacking(what):
    if os.environ.get("CI"):
        pytest.fail(f"CI needs {what}.", pytrace=False)
    pytest.skip(f"needs {what}, which is not installed")


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or lacking(names[0])

"""Rate limits for the routes that need no token: by client address and route, counted in each process."""

from typing import Any

from flask import Flask
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address

from handhold.api.resources import RESOURCES

_MONITORS = "service.check_health"


def register(app: Flask, rate: str) -> None:
    limiter = Limiter(get_remote_address, app=app, storage_uri="memory://", headers_enabled=True)
    exempt = {_MONITORS} | {
        f"{resource.name}.{name}"
        for resource in RESOURCES
        for name, operation in resource.operations.items()
        if operation.needs_token
    }
    views: dict[str, Any] = app.view_functions
    for endpoint in views.keys() - exempt:
        views[endpoint] = limiter.limit(rate)(views[endpoint])

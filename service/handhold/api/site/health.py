"""For monitors and container health checks."""

from flask import Response

from handhold import __version__
from handhold.api.plumbing.blueprint import Blueprint
from handhold.api.plumbing.context import service
from handhold.api.plumbing.replies import reply
from handhold.schemas.plumbing.problems import HealthSchema
from handhold.store import health

blp = Blueprint("service", __name__, description="The service itself.")


@blp.get("/healthz")
@blp.response(200, HealthSchema)
@blp.alt_response(503, "Problem503")
def check_health() -> Response:
    """Check the service and its database.

    It answers 503, with the cause, while a turn could not be stored. It is never rate-limited.
    """
    database = service().database
    health.check(database)
    return reply({"status": "ok", "version": __version__, "database": database.kind})

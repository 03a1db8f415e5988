"""For monitors and container health checks."""

from sqlalchemy import select

from handhold import __version__
from handhold.api.context import service
from handhold.api.operations import Resource
from handhold.schemas.documents import Document
from handhold.schemas.problems import HealthSchema
from handhold.store.database import first_read
from handhold.store.tables import campaigns

resource = Resource("service", "The service itself.", "")


@resource.operation("GET", "/healthz", "anyone", HealthSchema, other_statuses=(503,))
def check_health() -> Document:
    """Check the service and its database.

    It is never rate-limited.
    """
    database = service().database
    with database.engine.connect() as connection:
        first_read(connection, select(campaigns.c.id).limit(1), {})
    return {"status": "ok", "version": __version__, "database": database.kind}

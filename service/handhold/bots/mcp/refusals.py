"""The service's refusals, as tool errors that say what to do."""

from collections.abc import Iterator
from contextlib import contextmanager

from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError

from ..service import Refusal, Service

_ADVICE = {
    "down": "The address is in HANDHOLD_URL. A change may have gone through, so look before you repeat it.",
    "unauthorized": "Ask the user to correct HANDHOLD_TOKEN in this server's configuration.",
    "forbidden": "Ask the GM to do it. show_choices lists all that this token may do in a climb.",
    "not_found": "Use an id from list_campaign.",
    "stale_version": "Nothing was played. Call show_choices, and choose again.",
}


@contextmanager
def asking(context: Context[Service]) -> Iterator[Service]:
    try:
        yield context.request_context.lifespan_context
    except Refusal as refusal:
        advice = _ADVICE.get(refusal.code or "", "Put that right, and call again.")
        raise ToolError(f"{refusal} {advice}") from None

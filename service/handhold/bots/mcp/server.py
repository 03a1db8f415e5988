"""Putting the server together, and running it."""

import inspect
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress

from mcp.server import MCPServer
from mcp.types import ToolAnnotations

from .. import settings
from ..service import Service
from . import tools

_INSTRUCTIONS = (
    "Handhold resolves climbing in the tabletop games GURPS and Cairn. It rolls the dice and applies the rules, so "
    "tell the table what it reports and invent no outcome. To run a scene: list_campaign, preview_climb, start_climb, "
    "and then take_choice until nothing is suggested. Let players make their own climbers' choices."
)


def main() -> None:
    server = create_server(*settings.require(settings.SERVICE))
    with suppress(KeyboardInterrupt):
        server.run()


def create_server(url: str, token: str) -> MCPServer[Service]:
    """The service is not asked anything yet, since an assistant may be started before it."""

    @asynccontextmanager
    async def connected(_server: MCPServer[Service]) -> AsyncIterator[Service]:
        async with aclosing(Service(url, token)) as service:
            yield service

    server = MCPServer("handhold", instructions=_INSTRUCTIONS, lifespan=connected, log_level="WARNING")
    for tool in tools.TOOLS:
        hints = ToolAnnotations(
            read_only_hint=tool not in (tools.start_climb, tools.take_choice), open_world_hint=False
        )
        server.add_tool(tool, description=inspect.getdoc(tool), annotations=hints, structured_output=False)
    return server

"""Running the tools. This is the SDK's low-level server, because its other one drops an unknown argument in silence."""

import asyncio
from contextlib import aclosing, suppress
from functools import partial
from importlib.metadata import version

from mcp import MCPError, types
from mcp.server import Server
from mcp.server.stdio import stdio_server
from pydantic import ValidationError
from pydantic.alias_generators import to_snake

from .. import settings
from ..service import MOVED_ON, Refusal, Service
from .tools import TOOLS

_BY_NAME = {to_snake(tool.__name__): tool for tool in TOOLS}
_INSTRUCTIONS = (
    "Handhold resolves climbing in the tabletop games GURPS and Cairn. It rolls the dice and applies the rules, so "
    "tell the table what it reports and invent no outcome. To run a scene: list_campaign, start_climb, and then "
    "take_choice until nothing is suggested. Let players make their own climbers' choices."
)
_ADVICE = {
    "down": "The address is in HANDHOLD_URL. A change may have gone through, so look before you repeat it.",
    "unauthorized": "Ask the user to correct HANDHOLD_TOKEN in this server's configuration.",
    "forbidden": "Ask the GM to do it. show_choices lists all that this token may do in a climb.",
    "not_found": "list_campaign has the ids. A preset is not an id: give it in obstacle, as {preset, height_ft}.",
    **dict.fromkeys(MOVED_ON, "Nothing was played. Call show_choices, and choose again."),
}


def main() -> None:
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(*settings.require(settings.SERVICE)))


def create_server(service: Service) -> Server:
    """The service is not asked anything yet, since an assistant may be started before it."""
    call = partial(_call, service)
    return Server(
        "handhold", version=version("handhold"), instructions=_INSTRUCTIONS, on_list_tools=_list, on_call_tool=call
    )


async def _serve(url: str, token: str) -> None:
    async with aclosing(Service(url, token)) as service, stdio_server() as (reader, writer):
        server = create_server(service)
        await server.run(reader, writer, server.create_initialization_options())


async def _list(_context: object, _page: object) -> types.ListToolsResult:
    listed = [
        types.Tool(name=name, description=tool.__doc__, input_schema=tool.model_json_schema(), annotations=tool.hints)
        for name, tool in _BY_NAME.items()
    ]
    return types.ListToolsResult(tools=listed)


async def _call(service: Service, _context: object, call: types.CallToolRequestParams) -> types.CallToolResult:
    if (tool := _BY_NAME.get(call.name)) is None:
        raise MCPError(types.INVALID_PARAMS, f"There is no tool called {call.name}.")
    try:
        text = await tool.model_validate(call.arguments or {}).run(service)
        return types.CallToolResult(content=[types.TextContent(text=text)])
    except ValidationError as error:
        # An argument has an error for each form that it may take, and the first is for the advertised one.
        faults = {each["loc"][0]: f"{each['loc'][0]}: {each['msg']}." for each in reversed(error.errors())}
        text = (
            f"{' '.join(faults.values())} Nothing was done. It takes {', '.join(tool.model_fields) or 'no arguments'}."
        )
    except Refusal as refusal:
        text = f"{refusal} {_ADVICE.get(refusal.code or '', 'Put that right, and call again.')}"
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=True)

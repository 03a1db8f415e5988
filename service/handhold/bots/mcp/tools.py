"""The tools. An assistant is shown each docstring, and knows nothing else of the API."""

from contextlib import suppress
from typing import Annotated

from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from ..service import Json, Refusal, Service, given
from .menus import form_text, menu_text, one_line
from .refusals import asking
from .setups import CAIRN_CLIMBER, CAIRN_OBSTACLE, Setup

RECENT_CLIMBS = 20
GAMES = {"cp": "GURPS", "tgs": "Cairn"}

Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$")]


async def list_campaign(context: Context[Service]) -> str:
    """List the latest climbs, the saved characters and obstacles, and the GURPS surfaces, with their ids."""
    with asking(context) as service:
        campaign = await service.get("/campaigns/current")
        climbs = (await service.get("/climbs", limit=RECENT_CLIMBS))["items"]
        lists = {"Climbs, newest first": {each["id"]: each["summary"].splitlines()[0] for each in climbs}}
        if campaign["role"] == "gm":
            for kind in ("characters", "obstacles"):
                lists[f"Saved {kind}"] = {each["id"]: _record(each) for each in await service.get_all(f"/{kind}")}
            lists["GURPS presets"] = {
                each["preset"]: each["name"] for each in (await service.get("/cp/presets"))["items"]
            }
    holder = "the GM's" if campaign["role"] == "gm" else "a player's, so it can play in climbs but not start them"
    lines = [f"The campaign is {one_line(campaign['name'])}. This token is {holder}."]
    for heading, items in lists.items():
        lines += [f"{heading}:{'' if items else ' none'}", *(f"- {key}: {text}" for key, text in items.items())]
    return "\n".join(lines)


async def preview_climb(context: Context[Service], setup: Setup) -> str:
    """Give each climber's odds on a climb, and any warnings, without starting it. For the GM."""
    with asking(context) as service:
        return str((await service.post("/climbs/previews", setup.body()))["summary"])


async def start_climb(context: Context[Service], setup: Setup) -> str:
    """Start a climb, and return its menu of choices. It needs character_ids, climbers or after. For the GM."""
    with asking(context) as service:
        climb = await service.post("/climbs", setup.body())
    remarks = [climb.get("design", {}).get("summary"), *(warning["text"] for warning in climb["warnings"])]
    return await _with_menu(context, climb["id"], "\n".join(["The climb has started.", *filter(None, remarks)]))


async def show_choices(
    context: Context[Service],
    climb_id: Id,
    explain: Annotated[str, Field(description="A choice's id, to describe its inputs and dice instead.")] = "",
) -> str:
    """Show where every climber is, the menu of all that you may do now, and the suggested next choice."""
    with asking(context) as service:
        menu = await service.get(f"/climbs/{climb_id}/choices")
    return form_text(_find(climb_id, menu, explain)) if explain else menu_text(climb_id, menu)


async def take_choice(
    context: Context[Service],
    climb_id: Id,
    version: Annotated[int, Field(description="That of the menu you chose from. If it is old, nothing is played.")],
    choice_id: str,
    inputs: Annotated[Json | None, Field(description="Of those that the menu names, only the ones to set.")] = None,
    dice: Annotated[Json | None, Field(description="Dice rolled at the table, as {roll's name: sum of faces}.")] = None,
    confirmed: Annotated[
        bool, Field(description="True once the user has said yes to a choice that asks first.")
    ] = False,
) -> str:
    """Play one choice from a climb's menu. Returns what happened, to tell the table, and the new menu."""
    with asking(context) as service:
        menu = await service.get(f"/climbs/{climb_id}/choices")
        # An id outlives its meaning: `undo` is always there, and takes back whatever was played last.
        if menu["version"] != version:
            raise ToolError(f"The climb has changed, so nothing was played. Choose again.\n{menu_text(climb_id, menu)}")
        choice = _find(climb_id, menu, choice_id)
        form, inputs = choice["inputs"] or {"properties": {}}, inputs or {}
        if not set(form.get("required", ())) <= inputs.keys() <= form["properties"].keys():
            raise ToolError(f"Give the required inputs, and none that are not listed here.\n{form_text(choice)}")
        if choice["confirm"] and not confirmed:
            raise ToolError(f"Ask the user: {choice['confirm']} If they agree, call again with confirmed set to true.")
        body = choice["body"] | inputs | given(dice=dice or None, expected_version=version)
        reply = await service.post(f"/climbs/{climb_id}/{choice['action']}", body)
    return await _with_menu(context, climb_id, reply.get("result", reply)["summary"])


async def cairn_check(
    context: Context[Service],
    climber: Annotated[Id | Json, Field(description=f"A saved character's id, or {CAIRN_CLIMBER}.")],
    obstacle: Annotated[Id | Json, Field(description=f"A saved obstacle's id, or {CAIRN_OBSTACLE}.")],
    hurried: Annotated[bool, Field(description="Chased, or under attack.")] = False,
    tethered: Annotated[bool, Field(description="On a rope that is already fixed.")] = False,
) -> str:
    """Resolve one Cairn character's climb with a single check. Nothing is stored. For GURPS, use start_climb."""
    with asking(context) as service:
        if isinstance(climber, str):
            saved = await _saved_for_cairn(service, "characters", climber)
            climber = saved["tgs"] | {"name": saved["name"]}
        if isinstance(obstacle, str):
            obstacle = (await _saved_for_cairn(service, "obstacles", obstacle))["tgs"]
        body = {"climber": climber, "obstacle": obstacle, "hurried": hurried, "tethered": tethered}
        return str((await service.post("/tgs/checks", body))["summary"])


TOOLS = (list_campaign, preview_climb, start_climb, show_choices, take_choice, cairn_check)


async def _with_menu(context: Context[Service], climb_id: str, news: str) -> str:
    """What was done is never reported as an error, or the assistant would do it again."""
    menu = f"The menu could not be read. Call show_choices with climb_id {climb_id}."
    with suppress(ToolError):
        menu = await show_choices(context, climb_id)
    return f"{news}\n\n{menu}"


def _find(climb_id: str, menu: Json, choice_id: str) -> Json:
    found: Json | None = next((each for each in menu["choices"] if each["id"] == choice_id.strip()), None)
    if found is None:
        raise ToolError(f"This token has no such choice now. Use an id from this menu.\n{menu_text(climb_id, menu)}")
    return found


def _record(record: Json) -> str:
    return f"{one_line(record['name'])} ({', '.join(game for system, game in GAMES.items() if record[system])})"


async def _saved_for_cairn(service: Service, kind: str, record_id: str) -> Json:
    record = await service.get(f"/{kind}/{record_id}")
    if record["tgs"] is None:
        raise Refusal(f"{record['name']} has no Cairn figures, so give them in place of the id.")
    return record

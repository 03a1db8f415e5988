"""The tools. They send only what they are given, so the defaults are the service's."""

from abc import abstractmethod
from contextlib import suppress
from typing import Annotated, ClassVar, Literal

from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field
from pydantic import Json as InString
from pydantic.json_schema import SkipJsonSchema

from ..service import GAMES, RECENT_CLIMBS, Json, Refusal, Service, given
from .menus import form_text, menu_text, one_line

CAIRN_CLIMBER = "{name, strength, dexterity, empty_slots, heavy_armor, climbing_gear, skilled, carries_rope}"
CAIRN_OBSTACLE = "{surface: easy|normal|hard, light: daylight|normal|dark}"

# Some hosts cannot read `$ref` or `anyOf`, so each argument is advertised with one plain type. It also takes what hosts
# are known to send: null for one that is left out, and an object or a list as JSON in a string.
Omitted = SkipJsonSchema[None]
Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-][A-Za-z0-9_.-]*$")]
Object = Json | SkipJsonSchema[InString[Json]]
Objects = list[Json] | SkipJsonSchema[InString[list[Json]]]
Texts = list[str] | SkipJsonSchema[InString[list[str]]]


def _trim(schema: Json) -> None:
    """The titles and the docstring would only be repeats, and a default of null is of the wrong type."""
    del schema["title"], schema["description"]
    for each in schema["properties"].values():
        each.pop("title", None)
        each.pop("default", None)


class Tool(BaseModel, extra="forbid", str_strip_whitespace=True, json_schema_extra=_trim):
    """Its fields are its arguments, and an assistant is shown its docstring."""

    hints: ClassVar = ToolAnnotations(read_only_hint=True, destructive_hint=False, open_world_hint=False)

    @abstractmethod
    async def run(self, service: Service) -> str: ...


class ListCampaign(Tool):
    """List the latest climbs and the saved characters and obstacles, with their ids, and the GURPS presets."""

    async def run(self, service: Service) -> str:
        campaign = await service.get("/campaigns/current")
        climbs = (await service.get("/climbs", limit=RECENT_CLIMBS))["items"]
        lists = {"Climbs, newest first": {each["id"]: each["summary"].splitlines()[0] for each in climbs}}
        if campaign["role"] == "gm":
            for kind in ("characters", "obstacles"):
                lists[f"Saved {kind}"] = {each["id"]: _record(each) for each in await service.get_all(f"/{kind}")}
            presets = {each["preset"]: each["name"] for each in (await service.get("/cp/presets"))["items"]}
            lists["GURPS presets, to give in obstacle as {preset, height_ft}"] = presets
        holder = "the GM's" if campaign["role"] == "gm" else "a player's, so it can play in climbs but not start them"
        lines = [f"The campaign is {one_line(campaign['name'])}. This token is {holder}."]
        for heading, items in lists.items():
            lines += [f"{heading}:{'' if items else ' none'}", *(f"- {key}: {text}" for key, text in items.items())]
        return "\n".join(lines)


class PreviewClimb(Tool):
    """Give each climber's odds on a climb, and any warnings, without starting it. For the GM."""

    obstacle: Object | Omitted = Field(
        None,
        description="GURPS: {preset, height_ft, descending, extra_modifier}, or a route as "
        f"{{sections: [{{preset, height_ft, ledge}}]}}. Cairn: {CAIRN_OBSTACLE}.",
    )
    obstacle_id: str | Omitted = Field(None, description="A saved obstacle, in place of that.")
    climbers: Objects | Omitted = Field(
        None,
        description="GURPS: {name, st, dx, climbing (skill level; omit if untrained), encumbrance (0-4), weight_lb, "
        f"luck (uses)}}. Cairn: {CAIRN_CLIMBER}.",
    )
    character_ids: Texts | Omitted = Field(None, description="Saved characters who climb.")
    after: str | Omitted = Field(None, description="An earlier climb's id. Its party comes, or those in character_ids.")
    system: Literal["cp", "tgs"] | Omitted = Field(None, description="cp is GURPS, and tgs Cairn. Seldom needed.")
    threat: str | Omitted = Field(None, description='What is coming, such as "The guards". Give its deadline too.')
    deadline: int | Omitted = Field(None, description="The rounds until the threat comes.")
    pursuit: int | Omitted = Field(None, description="The rounds that it then takes to climb, if it is not at once.")
    options: Object | Omitted = Field(
        None,
        description="Only those that the GM asks for: name. GURPS: has_rope, uses_luck, combat, safety_line, and "
        "fair ({} or {chance, rounds}), which changes the difficulty to suit the party. Cairn: hurried.",
    )

    def body(self) -> Json:
        return (self.options or {}) | self.model_dump(exclude={"options"}, exclude_none=True)

    async def run(self, service: Service) -> str:
        return str((await service.post("/climbs/previews", self.body()))["summary"])


class StartClimb(PreviewClimb):
    """Start a climb, and return its menu of choices. An obstacle and a party are all that it needs. For the GM."""

    hints: ClassVar = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)

    async def run(self, service: Service) -> str:
        climb = await service.post("/climbs", self.body())
        # A start must not be reported as an error, or the assistant would make another.
        menu = f"The menu could not be read. Call show_choices with climb_id {climb['id']}."
        with suppress(Refusal):
            menu = menu_text(climb["id"], await service.get(f"/climbs/{climb['id']}/choices"))
        return f"The climb has started.\n{climb['summary']}\n\n{menu}"


class ShowChoices(Tool):
    """Show where every climber is, the suggested next choice, and the whole menu of what you may do now."""

    climb_id: Id
    explain: str | Omitted = Field(None, description="A choice's id, to describe its inputs and dice instead.")

    async def run(self, service: Service) -> str:
        menu = await service.get(f"/climbs/{self.climb_id}/choices")
        if not self.explain:
            return menu_text(self.climb_id, menu, whole=True)
        if choice := next((each for each in menu["choices"] if each["id"] == self.explain), None):
            return form_text(choice)
        raise Refusal("This token has no such choice now.", "not_offered")


class TakeChoice(Tool):
    """Play one choice from a climb's menu. Returns what happened, to tell the table, and the new menu."""

    # It can undo play, and overwrite a climber's figures.
    hints: ClassVar = ToolAnnotations(read_only_hint=False, destructive_hint=True, open_world_hint=False)

    climb_id: Id
    choice_id: Id = Field(description="If the menu gives it a question, first get the user's yes.")
    version: int = Field(description="The menu's. If the choice has changed since, nothing is played.")
    inputs: Object | Omitted = Field(None, description="Of those that the menu names, only the ones to set.")
    dice: Object | Omitted = Field(None, description="Dice rolled at the table, as {roll's name: sum of faces}.")

    async def run(self, service: Service) -> str:
        body = (self.inputs or {}) | given(version=self.version, dice=self.dice or None)
        taken = await service.post(f"/climbs/{self.climb_id}/choices/{self.choice_id}", body)
        return f"{taken['result']['summary']}\n\n{menu_text(self.climb_id, taken['menu'])}"


class CairnCheck(Tool):
    """Resolve one Cairn character's climb with a single check. Nothing is stored. For GURPS, use start_climb."""

    character_id: Id | Omitted = Field(None, description="A saved character.")
    climber: Object | Omitted = Field(None, description=f"In place of a saved one's figures: {CAIRN_CLIMBER}.")
    obstacle_id: Id | Omitted = Field(None, description="A saved obstacle.")
    obstacle: Object | Omitted = Field(None, description=f"In place of a saved one's figures: {CAIRN_OBSTACLE}.")
    hurried: bool | Omitted = Field(None, description="Chased, or under attack.")
    tethered: bool | Omitted = Field(None, description="On a rope that is already fixed.")
    dice: Object | Omitted = Field(None, description='The d6, if it was rolled at the table, as {"check": 4}.')

    async def run(self, service: Service) -> str:
        body = self.model_dump(exclude={"character_id", "obstacle_id"}, exclude_none=True)
        if self.character_id:
            saved = await _saved_for_cairn(service, "characters", self.character_id)
            body["climber"] = saved["tgs"] | {"name": saved["name"]} | (self.climber or {})
        if self.obstacle_id:
            saved = await _saved_for_cairn(service, "obstacles", self.obstacle_id)
            body["obstacle"] = saved["tgs"] | (self.obstacle or {})
        return str((await service.post("/tgs/checks", body))["summary"])


TOOLS: tuple[type[Tool], ...] = (ListCampaign, PreviewClimb, StartClimb, ShowChoices, TakeChoice, CairnCheck)


def _record(record: Json) -> str:
    return f"{one_line(record['name'])} ({', '.join(game for system, game in GAMES.items() if record[system])})"


async def _saved_for_cairn(service: Service, kind: str, record_id: str) -> Json:
    record = await service.get(f"/{kind}/{record_id}")
    if record["tgs"] is None:
        raise Refusal(f"{record['name']} has no Cairn figures, so give them in place of the id.")
    return record

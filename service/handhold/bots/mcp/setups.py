"""A new climb as an assistant describes it. The service checks the figures, and names any that it does not know."""

from typing import Literal

from pydantic import BaseModel, Field

from ..service import Json, given

CAIRN_CLIMBER = "{name, strength, dexterity, empty_slots, heavy_armor, climbing_gear, skilled, carries_rope}"
CAIRN_OBSTACLE = "{surface: easy|normal|hard, light: daylight|normal|dark}"


class Setup(BaseModel, extra="forbid"):
    game: Literal["gurps", "cairn"]
    obstacle: str | Json = Field(
        description="A saved obstacle's id, or figures. GURPS: {preset, height_ft, descending, extra_modifier}, with a "
        f"preset from list_campaign, or a route as {{sections: [{{preset, height_ft, ledge}}]}}. "
        f"Cairn: {CAIRN_OBSTACLE}."
    )
    character_ids: list[str] = Field([], description="Saved characters who climb.")
    climbers: list[Json] = Field(
        [],
        description="Climbers who are not saved. GURPS: {name, st, dx, climbing (skill level; omit if untrained), "
        f"encumbrance (0-4), weight_lb, luck (uses)}}. Cairn: {CAIRN_CLIMBER}.",
    )
    after: str = Field("", description="An earlier climb's id. Its party comes along, or those in character_ids.")
    name: str = Field("", description="What to call the climb.")
    chance: float | None = Field(
        0.7,
        description="GURPS: the difficulty is tuned for a tense scene that the best climber finishes this often. "
        "null keeps the obstacle as given.",
    )
    options: Json = Field(
        {}, description="GURPS: has_rope and uses_luck (both true unless set), combat, safety_line. Cairn: hurried."
    )

    def body(self) -> Json:
        body = {"system": "tgs", "obstacle_id" if isinstance(self.obstacle, str) else "obstacle": self.obstacle}
        if self.game == "gurps":
            fair = None if self.chance is None else {"chance": self.chance, "style": "tense"}
            body |= given(system="cp", has_rope=True, uses_luck=True, fair=fair)
        party = self.model_dump(include={"character_ids", "climbers", "after", "name"}, exclude_defaults=True)
        return body | party | self.options

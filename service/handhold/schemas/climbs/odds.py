"""Asking for the odds of a stored climb, and the answer."""

from dataclasses import dataclass

from handhold import limits
from handhold.play.prospects.queries import OddsQuery
from handhold.schemas.climbs.climbs import climber_key
from handhold.schemas.games.odds import Allowance, CpOddsSchema, CpPartyOddsSchema, OutlookSchema, TgsOddsSchema
from handhold.schemas.plumbing.base import Loads, any_of
from handhold.schemas.plumbing.inputs import Flag, Whole
from handhold.schemas.plumbing.outputs import several, string


@dataclass(frozen=True, kw_only=True)
class AskedOdds(OddsQuery):
    for_players: bool = False


class PartyOddsQuery(Loads[AskedOdds], Allowance):
    model = AskedOdds
    rounds = Whole(1, limits.ROUNDS, "How many rounds to allow. By default, as the clock stands, or 60.")
    for_players = Flag("Leaves out the advice that only the GM can act on, for a bot that has the GM's token.")


class ClimbOddsQuery(PartyOddsQuery):
    character_id = climber_key("Whose odds. Without it: the only CP climber, or every TGS climber still climbing.")
    reserve = Whole(1, limits.CP, "By default, that climber's own.")


ClimbOddsSchema = any_of(
    "ClimbOdds", "The CP odds or the TGS odds, by the climb's system.", CpOddsSchema, TgsOddsSchema
)


class ClimberOutlookSchema(OutlookSchema):
    character_id = string("Whose odds these are.")


class ClimbPartyOddsSchema(CpPartyOddsSchema):
    results = several(ClimberOutlookSchema, "For everyone who is climbing or held, in party order.")

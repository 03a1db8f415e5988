"""The terms of a climb that a start may give, and that an obstacle may have saved."""

from handhold import limits
from handhold.play.terms import Terms
from handhold.rules.cp.tactics import Tactic
from handhold.rules.tgs.values import Variant
from handhold.schemas.games.designs import FairSchema
from handhold.schemas.plumbing.base import Loads, Request
from handhold.schemas.plumbing.inputs import Choice, Flag, Part, Text, Whole


class SceneTerms(Request):
    tactic = Choice(Tactic, "CP: what the obstacle does with its points. By default `bank`.")
    combat = Flag("CP: play in combat time.")
    variant = Choice(Variant, "TGS: `simplified` counts a maybe as a yes.")
    hurried = Flag("TGS: chased, or under attack. By default, whether there is a `deadline`.")
    deadline = Whole(0, limits.ROUNDS, "The rounds from now until the threat comes. Without it there is no clock.")
    threat = Text(limits.NAME, "The threat's name, such as `The guards`.", blank=True)
    pursuit = Whole(0, limits.PURSUIT, "The rounds that the threat then takes to cover the route. By default 0.")


class StartingTerms(SceneTerms):
    deadline = Whole(1, limits.ROUNDS, "The rounds until the threat comes. Without it there is no clock.")
    as_written = Flag("Play the article as written: `inflict` at scale 1, with no advice, rope, Luck or `rope_holds`.")
    fair = Part(
        FairSchema,
        "CP: applies one of `/v1/cp/designs` to the climb's copy of the obstacle. It sets `tactic`, and unless you "
        "give one, a `deadline` that leaves the rest of the party time to follow.",
    )


class TermsSchema(Loads[Terms], StartingTerms):
    """A start from this obstacle uses those that suit its system, unless it gives its own."""

    model = Terms

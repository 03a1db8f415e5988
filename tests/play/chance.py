"""Parties and climbs drawn at random, and play that takes their choices at random."""

from dataclasses import replace

from handhold.play.advice import advise
from handhold.play.choices.offers import offers
from handhold.play.fairness import Fair, made_fair
from handhold.rules.climb.party import Member, OwnDefaults
from handhold.rules.climb.scene import Scene
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle, Section
from handhold.rules.rolls import Roller
from handhold.rules.tgs.values import TgsClimber, TgsObstacle
from tests.play.party import GM, Party

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
SURFACES = ("tree", "mountain", "stone_wall", "stone_wall")


def gurps_party(dice, size, advised=0.5, **defaults):
    plan = OwnDefaults(reserve=dice.randint(1, 6), advised=dice.random() < advised)
    members = []
    for name in NAMES[:size]:
        dx = dice.randint(10, 14)
        climbing = dice.choice([None, dx, dx + 1, dx + 2, dx + 2])
        climber = CpClimber(dice.randint(9, 14), name, dx, climbing=climbing, luck=dice.choice([0, 0, 1, 2]))
        members.append(Member(name, replace(climber, weight_lb=dice.choice([140, 200])), defaults=plan))
    sections = [Section(dice.choice([24, 40]), dice.choice(SURFACES), ledge=dice.random() < 0.6) for _ in range(2)]
    obstacle = CpObstacle(sections=tuple(sections[: dice.randint(1, 2)]), descending=dice.random() < 0.3)
    obstacle = replace(obstacle, scale=dice.randint(1, 3), extra_modifier=dice.randint(-1, 3))
    flags = {name: dice.random() < 0.6 for name in ("roped", "has_rope", "uses_luck")}
    tactic = dice.choice(["bank", "bank", "inflict"])
    party = Party(*members, obstacle=obstacle, tactic=tactic, deadline=12, seed=str(dice.random()), **flags | defaults)
    return settled(party, party.record.climb)


def cairn_party(dice, size):
    members = []
    for name in NAMES[:size]:
        figures = dice.randint(5, 16), dice.randint(5, 16), name, dice.randint(0, 8)
        members.append(Member(name, TgsClimber(*figures, *(dice.random() < 0.3 for _ in range(4)))))
    obstacle = TgsObstacle(dice.choice(["easy", "normal", "hard"]), severity=dice.randint(-1, 2))
    return Party(*members, obstacle=obstacle, rope_holds=dice.random() < 0.5, seed=str(dice.random()))


def made_tense(party, chance, rounds):
    return settled(party, made_fair(party.record.climb, Fair(chance=chance, style="tense"), rounds)[0])


def settled(party, climb):
    """With its advice, as a start leaves it."""
    scene = Scene(climb, Roller({}, None))
    advise(scene)
    party.record = replace(party.record, climb=scene.climb)
    return party


def copy_of(party, seed):
    """The same climb as it stands, with other dice to come."""
    climb, copy = party.record.climb, Party()
    copy.record = replace(party.record, climb=replace(climb, defaults=replace(climb.defaults, seed=str(seed))))
    copy.log = list(party.log)
    return copy


def stir(party, dice):
    """One lively step: mostly turns and catches, with now and then a hazard or a leg up. It gives the summary."""
    weights = {"turns": 4, "catches": 30, "lines": 6, "moves": 2, "entries": 6, "rerolls": 2, "checks": 4}
    weights |= {"landings": 1, "releases": 1, "hauls": 1, "undo": 0.5, "hazards": 2, "adjustments": 1.5, "plans": 0.3}
    climb = party.record.climb
    listed = [offer for member in (*climb.members, None) for offer in offers(party.record, member, GM)]
    for member in (
        each for each in climb.members if "turns" in [offer["action"] for offer in party.offers(each.character_id)]
    ):
        gust = {"cp_loss": dice.choice([0, 20]), "skill_modifier": dice.choice([-3, -6]), "rounds": dice.randint(1, 3)}
        leg_up = {"progress_ft": dice.randrange(4, climb.obstacle.height_ft + 1, 4), "cp": dice.randint(0, 4)}
        for action, body in {"hazards": gust, "adjustments": leg_up, "plans": {"reserve": dice.randint(1, 6)}}.items():
            listed.append({"action": action, "body": body | {"character_id": member.character_id}})
    if not listed:
        return ""
    return party.take(*dice.choices(listed, [weights.get(each["action"], 0.05) for each in listed]))

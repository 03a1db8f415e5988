"""Parties and climbs drawn at random, and play that takes their choices at random."""

import re
from dataclasses import replace

from handhold.play.advice import advise
from handhold.play.choices.offers import offers
from handhold.rules.climb.party import Member, OwnDefaults
from handhold.rules.climb.scene import trial
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle, Section
from handhold.rules.tgs.values import TgsClimber, TgsObstacle
from tests.play.party import GM, Party, started

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
SURFACES = ("tree", "mountain", "stone_wall", "stone_wall")
# A field's name, a stray brace or None, a doubled space or stop, or a count of one in the plural.
CLUMSY = re.compile(
    r"[a-z]_[a-z]|[{}\"]|None|  |\.\.| \.|(?<![\d.,])1 (rounds|steps|uses|checks|minutes)|from (\d+) to \2\b"
)


def a_clock(dice):
    """Or, a third of the time, none."""
    clock = {"deadline": dice.randint(4, 24), "pursuit": dice.choice([0, 0, 4, 10])}
    return dice.choice([{}, clock, clock | {"threat": "The guards"}])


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
    party = Party(
        *members, obstacle=obstacle, tactic=tactic, seed=str(dice.random()), **flags | a_clock(dice) | defaults
    )
    return settled(party, party.record.climb)


def cairn_party(dice, size):
    members = []
    for name in NAMES[:size]:
        figures = dice.randint(5, 16), dice.randint(5, 16), name, dice.randint(0, 8)
        members.append(Member(name, TgsClimber(*figures, *(dice.random() < 0.3 for _ in range(4)))))
    obstacle = TgsObstacle(dice.choice(["easy", "normal", "hard"]), severity=dice.randint(-1, 2))
    return Party(*members, obstacle=obstacle, **a_clock(dice), rope_holds=dice.random() < 0.5, seed=str(dice.random()))


def ordinary_scene(dice, game, **terms):
    """What a GM might ask for: a wall, a party, perhaps a threat, and no options."""
    names = NAMES[: dice.choice([1, 2, 3, 4, 4])]
    if game == "cairn":
        climbers = [
            {"name": name, "strength": dice.randint(5, 16), "dexterity": dice.randint(5, 16)}
            | {
                "empty_slots": dice.randint(1, 8),
                "heavy_armor": dice.random() < 0.25,
                "carries_rope": dice.random() < 0.4,
            }
            for name in names
        ]
        obstacle = {"surface": dice.choice(["easy", "normal", "hard"]), "light": dice.choice(["normal", "dark"])}
        obstacle["severity"] = dice.choice([0, 0, 1, 2])
    else:
        climbers = []
        for place, name in enumerate(names):
            dx = dice.randint(10 if place else 12, 14)
            climbing = dice.choice([None, dx, dx + 2] if place else [dx + 1, dx + 2])
            figures = {"st": dice.randint(10, 14), "dx": dx, "climbing": climbing, "luck": dice.choice([0, 0, 0, 1])}
            climbers.append({"name": name, "weight_lb": dice.choice([140, 200, 260]), **figures})
            climbers[-1]["encumbrance"] = dice.choice([0, 0, 1, 2])
        sections = [{"preset": dice.choice(SURFACES), "height_ft": dice.choice([20, 40, 60])} for _ in range(2)]
        sections[0]["ledge"] = dice.random() < 0.6
        obstacle = {"sections": sections[: dice.randint(1, 2)], "descending": dice.random() < 0.25}
        obstacle["drop_ft"] = dice.choice([0, 0, 100])
        terms = {"roped": dice.random() < 0.3} | terms
    return started(climbers=climbers, obstacle=obstacle, seed=str(dice.random()), **a_clock(dice) | terms)


def settled(party, climb):
    """With its advice, as a start leaves it."""
    scene = trial(climb)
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
    weights |= {"preparations": 2}
    climb, version = party.climb, party.record.version
    actions = ("turns", "checks", "catches", "lines", "moves", "entries", "rerolls", "landings", "releases", "hauls")
    actions += ("undo", "withdrawals", "preparations")
    found = [each for who in (*climb.members, None) for name in actions for each in offers(party.record, who, GM, name)]
    listed = [(each.action, each.body(version)) for each in found if not each.button.inputs]
    for own in (body["character_id"] for action, body in listed[:] if action == "turns"):
        gust = {"cp_loss": dice.choice([0, 20]), "skill_modifier": dice.choice([-3, -6]), "rounds": dice.randint(1, 3)}
        leg_up = {"progress_ft": dice.randrange(4, climb.obstacle.height_ft + 1, 4), "cp": dice.randint(0, 4)}
        for action, body in {"hazards": gust, "adjustments": leg_up, "plans": {"reserve": dice.randint(1, 6)}}.items():
            listed.append((action, body | {"character_id": own}))
    if not listed:
        return ""
    [chosen] = dice.choices(listed, [weights.get(action, 0.05) for action, _ in listed])
    return party.post(*chosen)

"""The exact odds against many stored climbs, played through the same orders as the API's."""

import math
from collections import Counter
from dataclasses import replace

import pytest

from handhold.play.fast_forward import FastForward, fast_forward
from handhold.rules.climb.party import OwnDefaults
from handhold.rules.climb.turns import round_for
from handhold.rules.cp.obstacle import CpObstacle, Section
from tests.odds.climbs import odds_of
from tests.play.party import GM, Party, doug

ROUTE = CpObstacle(
    sections=(Section(30, "mountain"), Section(16, "stone_wall", ledge=True), Section(24, "stone_wall")), scale=2
)
TRIES, ROUNDS = 500, 10


@pytest.mark.parametrize(
    ("tactic", "plan", "line_ft"),
    [
        ("bank", OwnDefaults(reserve=3), None),
        ("bank", OwnDefaults(reserve=1, safety_line=True), None),
        ("inflict", OwnDefaults(reserve=1, on_rope=True), 70),
        ("bank", OwnDefaults(reserve=2, on_rope=True), 46),
    ],
)
def test_stored_climbs_end_as_often_as_the_odds_say(tactic, plan, line_ft):
    ends = Counter()
    for seed in range(TRIES):
        party = Party(replace(doug("Ann"), defaults=plan), obstacle=ROUTE, tactic=tactic, seed=str(seed), has_rope=True)
        record = replace(party.record, climb=replace(party.record.climb, line_ft=line_ft))
        played, _ = fast_forward(FastForward(until="end", max_rounds=ROUNDS), record, GM, party)
        ends[played.climb.members[0].status] += 1
    odds = odds_of(round_for(record.climb, party["Ann"]), ROUNDS).outlook
    assert 0.05 < odds.finished < 0.95
    for status, chance in (("finished", odds.finished), ("fallen", odds.fell)):
        assert abs(ends[status] / TRIES - chance) <= 3.5 * math.sqrt(chance * (1 - chance) / TRIES), status

"""A party takes choices at random, and tries things that are not on offer, through the API."""

from collections import Counter
from itertools import product

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support.saga import undo_everything
from tests.support.table import BORIS, CATCH, DOUG, GOOD, MISS, PULLED, Table
from tests.support.table import SLIP as WALL_SLIP

# These sums fit the one die of a rope as well as the two of the wall.
SLIP = WALL_SLIP | {"free_obstacle_cp": 6, "obstacle_cp": 6, "check": 1}
GOOD = GOOD | {"climb": 9, "check": 6}
NAMES = st.sampled_from("ABC")
DICE = st.sampled_from([SLIP | CATCH, SLIP, GOOD | CATCH, GOOD | MISS, GOOD | PULLED, {}])
GOES = ("turns", "checks", "preparations", "hauls")
# These are listed whenever they are legal. The others are listed only when they are worth it.
ALWAYS_LISTED = ["turns", "checks", "catches", "landings", "releases", "withdrawals", "entries", "lines", "hauls"]
ALWAYS_LISTED += ["rerolls"]
PREPARATIONS = ["drop_pack", "shed_armor", "light_lantern", "carry_rope", "stop_hurrying"]
RARE_ACTIONS = [("turns", "catches", "releases"), ("turns", "rerolls"), ("turns", "checks", "lines", "hauls")]
ROUTE = [{"preset": "stone_wall", "height_ft": feet, "ledge": feet == 4} for feet in (4, 8, 4, 4)]
OWN = ("state", "status", "climber", "defaults", "rounds", "seconds", "damage", "fatigue", "hazards", "held_by")
PARTS = ("cp", "obstacle_cp", "progress_ft")
UNDER_WAY = ("climbing", "falling", "held")


def without_versions(climb):
    return climb | {"climbers": [each | {"version": None} for each in climb["climbers"]], "version": None}


class Party(RuleBasedStateMachine):
    def __init__(self, api, seen):
        super().__init__()
        self.table, self.seen, self.standing = Table(api), seen, []

    @initialize(
        system=st.sampled_from(["cp", "tgs", "cp", "cp"]),
        roped=st.booleans(),
        descending=st.booleans(),
        is_scene=st.booleans(),
        clock=st.sampled_from([{"deadline": 3, "pursuit": 4}, {}, {"deadline": 2, "threat": "The tide"}]),
    )
    def start(self, system, roped, descending, is_scene, clock):
        if system == "cp":
            wall = {"preset": "stone_wall", "height_ft": 20, "descending": descending}
            if is_scene:
                wall = {"sections": ROUTE, "descending": descending, "drop_ft": 10}
            party = {"A": DOUG | {"luck": 2}, "B": DOUG | {"encumbrance": 2, "injury": 6, "luck": 1}}
            options = {"obstacle": wall, "roped": roped, "uses_luck": True}
            options |= {"has_rope": True, "advised": roped} if is_scene else {}
        else:
            party, options = {"A": BORIS | {"carries_rope": True, "dexterity": 15}}, {"rope_holds": roped}
        self.climb = self.table.climb(*"ABC", system=system, climbers=party, seed="machine", **options, **clock)
        self.look()
        self.first = self.now
        if system == "cp" and roped:
            assert self.send("preparations", {"character_id": "B", "what": "drop_pack"}) == 201
        for name in "ABC" if system == "cp" else "":
            state = {"progress_ft": (4 if descending else 20) if is_scene and name == "C" else 8, "cp": 9}
            assert self.send("adjustments", {"character_id": self.climb.ids[name], "state": state}) == 201

    def look(self):
        self.menu = self.table.gm.get(f"{self.climb.path}/choices?with_climb=true").json
        self.now = self.menu["climb"]

    def offers(self, *actions, name=None):
        """Those that need nothing filled in."""
        return [
            each
            for each in self.menu["choices"]
            if not each["inputs"] and each["action"] in (actions or [each["action"]])
            if name is None or each["character_id"] == self.climb.ids[name]
        ]

    def take(self, choice, dice=None):
        given = {"dice": dice} if choice["action"] != "rounds" else {}
        before, taken = self.now, self.climb.take(choice["id"], version=self.now["version"], with_climb=True, **given)
        self.look()
        assert taken["menu"] == self.menu
        self.check(choice["action"], before, taken["result"])

    def send(self, action, body):
        before, reply = self.menu, self.climb.act(action, expect=(201, 404, 409, 422), **body)
        self.look()
        if reply.status == 201:
            assert reply["climb"] == self.now
            self.check(action, before["climb"], reply["result"])
        else:
            assert self.menu == before
        return reply.status

    def check(self, action, before, result):
        assert self.now["version"] == before["version"] + result.get("turns", 1)
        if action == "undo":
            assert without_versions(self.now) == without_versions(self.standing.pop())
        else:
            self.standing.append(before)
            self.check_the_clock(action, before)
        self.seen.update([action, f"{self.now['system']} {action}", *(each["status"] for each in self.now["climbers"])])
        self.seen.update(name for each in self.now["climbers"] for name in ("down", "overtaken") if each[name])
        for was, now in zip(before["climbers"], self.now["climbers"], strict=False):
            if action not in ("undo", "rerolls", "adjustments"):
                wounds = [each["damage"] for each in result["wounds"] if each["character_id"] == now["character_id"]]
                assert now["damage"] == was["damage"] + sum(wounds)
            if action != "rounds":
                self.check_the_effects(was, now, result)
        self.the_climb_makes_sense()

    def check_the_clock(self, action, before):
        rounds, deadline = self.now["round"] - before["round"], before["defaults"]["deadline"]
        assert rounds >= 0 if action == "rounds" else rounds in (0, action in GOES)
        if action != "adjustments":
            assert self.now["defaults"]["deadline"] == (deadline and max(0, deadline - rounds))
        for was, now in zip(before["climbers"], self.now["climbers"], strict=False):
            assert now["overtaken"] >= was["overtaken"] or action in ("rerolls", "adjustments")
            if now["overtaken"] > was["overtaken"]:
                assert self.now["threat_ft"] is not None

    def check_the_effects(self, was, now, result):
        effects = [each for each in result["effects"] if each["character_id"] == now["character_id"]]
        if now["state"]:
            assert now["state"] == {part: was["state"][part] + sum(each[part] for each in effects) for part in PARTS}
        # A climber who took part has the new version. So may one who changed with no effect, such as a hauler.
        assert now["version"] in ([self.now["version"]] if effects else [was["version"], self.now["version"]])
        if now["version"] == was["version"]:
            assert [now[name] for name in OWN] == [was[name] for name in OWN]

    @rule(picks=st.lists(st.tuples(st.integers(0, 50), DICE), min_size=1, max_size=4))
    def take_choices(self, picks):
        for pick, dice in picks:
            # A design would change the wall's dice, and takes long to find.
            offers = [each for each in self.offers() if "fair" not in each["body"]]
            if lively := [each for each in offers if each["action"] != "withdrawals"] or offers:
                self.take(lively[pick % len(lively)], dice)

    @precondition(lambda self: self.menu["suggested"])
    @rule()
    def take_the_suggestion(self):
        self.take(next(each for each in self.offers() if each["id"] == self.menu["suggested"]["id"]))

    @rule(wanted=st.sampled_from(RARE_ACTIONS), name=NAMES)
    def work_towards_a_rare_action(self, wanted, name):
        """Chance alone seldom gets as far as a release or a haul."""
        dice = {"turns": GOOD if "lines" in wanted else SLIP, "checks": GOOD, "catches": CATCH}
        for action in wanted:
            offers = self.offers(action)
            if offer := next(iter(offers[ord(name) % 3 * (action != "checks") :] or offers), None):
                self.take(offer, dice.get(action))

    @precondition(lambda self: self.offers("turns", name="A") and self.offers("turns", name="C"))
    @rule(dice=DICE)
    def spend_luck_after_a_comrade_has_played(self, dice):
        self.take(self.offers("turns", name="A")[0], SLIP | {"climb": 17, "hold": 3})
        for turn in self.offers("turns", name="C"):
            self.take(turn, dice)
        for reroll in self.offers("rerolls", name="A")[:1]:
            comrade = self.now["climbers"][2]
            self.take(reroll)
            assert [self.now["climbers"][2][name] for name in OWN] == [comrade[name] for name in OWN]
            self.seen["late luck"] += 1

    @rule(action=st.sampled_from(ALWAYS_LISTED), name=NAMES, faller=NAMES, grip=st.sampled_from(["one_hand", "rope"]))
    def try_anything(self, action, name, faller, grip):
        body = {"character_id": self.climb.ids[name]}
        body |= {"faller_id": self.climb.ids[faller], "grip": grip} if action == "catches" else {}
        body |= {"roll": "hold" if grip == "rope" else "climb"} if action == "rerolls" else {}
        is_offered = any(body.items() <= each["body"].items() for each in self.offers(action))
        assert self.send(action, body) == (201 if is_offered else 409)

    @rule(name=NAMES, what=st.sampled_from(PREPARATIONS))
    def prepare(self, name, what):
        is_offered = any(each["body"]["what"] == what for each in self.offers("preparations", name=name))
        assert self.send("preparations", {"character_id": name, "what": what}) in (201, 201 if is_offered else 409)

    @precondition(lambda self: self.offers("turns"))
    @rule()
    def hold_back_and_then_move(self):
        who = {"character_id": self.offers("turns")[0]["character_id"]}
        assert self.send("turns", who | {"dice": GOOD, "max_steps": 0}) == 201
        assert self.send("moves", who | {"steps": 1}) in (201, 409)

    @rule(
        name=NAMES,
        change=st.one_of(
            st.sampled_from([0, 4, 12, 20, 25]).map(lambda feet: {"state": {"progress_ft": feet}}),
            st.sampled_from([0, 16, 30]).map(lambda cp: {"state": {"cp": cp}}),
            st.sampled_from([8, 20, 30]).map(lambda feet: {"obstacle": {"height_ft": feet}}),
            st.sampled_from([5, 16]).map(lambda level: {"climber": {"climbing": level}}),
            st.sampled_from([0, 20]).map(lambda damage: {"damage": damage}),
            st.sampled_from([None, 0, 2]).map(lambda rounds: {"character_id": None, "deadline": rounds}),
        ),
    )
    def overrule(self, name, change):
        status = self.send("adjustments", {"character_id": self.climb.ids[name], **change})
        assert status in (201, 422)
        self.seen[f"overruled: {status}"] += 1

    @rule(
        name=NAMES,
        hazard=st.sampled_from([{"cp_loss": 20}, {"skill_modifier": -2, "rounds": 2}, {"hold": True}, {"damage": 8}]),
        dice=DICE,
    )
    def throw_a_hazard(self, name, hazard, dice):
        expected = 201 if self.offers("turns", name=name) else 409
        assert self.send("hazards", {"character_id": name, **hazard, "dice": dice}) == expected

    @rule(name=NAMES, plan=st.sampled_from([{"reserve": 3}, {"on_rope": False}, {"advised": True}]))
    def make_a_plan(self, name, plan):
        assert self.send("plans", {"character_id": name, **plan}) == (201 if self.now["system"] == "cp" else 409)

    @rule(until=st.sampled_from(["round", "news", "arrival", "end"]))
    def fast_forward(self, until):
        allowed = (201, 201 if self.offers("rounds") else 409)
        assert self.send("rounds", {"until": until, "max_rounds": 3}) in allowed

    @precondition(lambda self: len(self.standing) > 2)
    @rule()
    def go_back_three(self):
        back_to = self.standing[-3]["version"]
        del self.standing[-2:]
        assert self.send("undo", {"back_to": back_to}) == 201

    @precondition(lambda self: len(self.now["climbers"]) < 4)
    @rule()
    def add_a_newcomer(self):
        assert self.send("entries", {"character_id": self.table.character("D")}) == 201

    @rule()
    def undo(self):
        expected = 201 if self.standing else 409
        assert bool(self.offers("undo")) == bool(self.standing)
        assert self.send("undo", {"whole": True}) == expected

    @precondition(lambda self: self.offers("rerolls") or self.now["threat_ft"] is not None)
    @rule()
    def move_house(self):
        file, menu = self.table.gm.get("/v1/campaigns/current/export").content, self.menu
        self.table.gm.delete(f"/v1/campaigns/current?confirm={self.table.id}")
        self.table = self.climb.table = Table(self.table.gm, self.table.gm.post("/v1/campaigns/imports", file).json)
        self.look()
        assert self.menu == menu

    @invariant()
    def the_climb_makes_sense(self):
        climbers = {each["character_id"]: each for each in self.now["climbers"]}
        under_way = [each for each in climbers.values() if each["status"] in UNDER_WAY]
        assert (self.now["status"] == "active") == bool(under_way)
        assert not under_way or self.offers("turns", "checks", "landings")
        assert [own for own, times in Counter(each["id"] for each in self.menu["choices"]).items() if times > 1] == []
        assert self.now["line_ft"] in (None, 0, *(each["end_ft"] for each in self.now["sections"]))
        assert (self.now["threat_ft"] is not None) == (self.now["defaults"]["deadline"] == 0)
        for each in climbers.values():
            assert (each["status"] == "held") == bool(each["held_by"])
            if each["held_by"]:
                rescuer = climbers[each["held_by"]["rescuer_id"]]
                assert rescuer["holding"] == each["character_id"]
                assert rescuer["status"] in ("climbing", "finished")
                assert each["held_by"]["grip"] == "rope" or each["altitude_ft"] == rescuer["altitude_ft"]
            if each["status"] == "falling":
                assert any(offer["body"]["faller_id"] == each["character_id"] for offer in self.offers("catches"))
            assert each["down"] == (each["health_left"] <= 0)
            assert 0 <= each["luck_left"] <= each["climber"].get("luck", 0)
            if each["state"]:
                left_ft = self.now["obstacle"]["height_ft"] - each["state"]["progress_ft"]
                assert 0 <= each["state"]["cp"] <= each["figures"]["cp_cap"]
                assert left_ft == 0 if each["status"] == "finished" else left_ft >= (each in under_way)

    def teardown(self):
        if hasattr(self, "first"):
            self.look()
            assert [event["version"] for event in self.climb.events()] == list(range(1, self.now["version"] + 1))
            self.move_house()
            # Whatever has happened, the closing choices are enough to end the climb.
            while self.now["status"] == "active":
                self.take(self.offers("releases", "landings", "withdrawals")[0])
            assert without_versions(undo_everything(self.table, self.climb.path)) == without_versions(self.first)


def test_a_party_playing_at_random(api):
    seen = Counter()
    # Any change to the source sends Hypothesis another way, so the rarest actions are not left to chance.
    for system, wanted in product(("cp", "tgs"), RARE_ACTIONS):
        party = Party(api, seen)
        party.start(system, roped=True, descending=False, is_scene=True, clock={})
        party.prepare("C", "light_lantern")
        party.work_towards_a_rare_action(wanted, "B")
        party.fast_forward("round")
        party.teardown()
    assert seen.keys() >= {"cp hauls", "tgs hauls", "tgs preparations", "tgs rounds", "releases", "rerolls"}
    # Shrinking a failure would take many minutes.
    plays = settings(max_examples=30, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Party(api, seen), settings=plays)
    actions = [*ALWAYS_LISTED, "moves", "hazards", "plans", "undo", "overruled: 201", "overruled: 422", "late luck"]
    in_both = [f"{system} {action}" for system in ("cp", "tgs") for action in ("hauls", "preparations", "rounds")]
    states = ["falling", "held", "fallen", "finished", "withdrawn", "down", "overtaken"]
    assert [each for each in (*actions, *in_both, *states) if not seen[each]] == []

"""Random legal and illegal actions for a party, through the API."""

from collections import Counter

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
SLIP = WALL_SLIP | {"free_obstacle_cp": 6, "obstacle_cp": 6}
NAMES = st.sampled_from("ABC")
DICE = st.sampled_from([SLIP | CATCH, SLIP, GOOD | CATCH, GOOD | MISS, GOOD | PULLED, {}])
ACTIONS = ["turns", "checks", "moves", "catches", "landings", "releases", "withdrawals", "entries", "lines", "hauls"]
ACTIONS += ["rerolls"]
ROUTE = [{"preset": "stone_wall", "height_ft": feet, "ledge": feet == 4} for feet in (4, 8, 4, 4)]
OWN = ("state", "status", "climber", "defaults", "rounds", "seconds", "damage", "hazards", "held_by")
PARTS = ("cp", "obstacle_cp", "progress_ft")


def without_versions(climb):
    climbers = [
        {key: value for key, value in each.items() if key not in ("version", "actions")} for each in climb["climbers"]
    ]
    return climb | {"climbers": climbers, "version": None, "actions": None, "fast_forward": None, "warnings": None}


class Party(RuleBasedStateMachine):
    def __init__(self, api, seen):
        super().__init__()
        self.table, self.seen, self.standing = Table(api), seen, []

    @initialize(
        system=st.sampled_from(["cp", "cp", "cp", "tgs"]),
        roped=st.booleans(),
        descending=st.booleans(),
        is_scene=st.booleans(),
    )
    def start(self, system, roped, descending, is_scene):
        if system == "cp":
            wall = {"preset": "stone_wall", "height_ft": 20, "descending": descending}
            if is_scene:
                wall = {"sections": ROUTE, "descending": descending, "drop_ft": 10}
            scene = {"has_rope": True, "advised": roped, "deadline": 5} if is_scene else {}
            self.climb = self.table.climb(
                *"ABC",
                obstacle=wall,
                roped=roped,
                seed="machine",
                uses_luck=True,
                climbers={"A": DOUG | {"luck": 2}},
                **scene,
            )
        else:
            self.climb = self.table.climb(
                *"ABC", system="tgs", climbers={"A": BORIS | {"carries_rope": True}}, seed="machine"
            )
        self.first = self.now = self.climb.read()
        for name in "ABC" if system == "cp" else "":
            state = {"progress_ft": (4 if descending else 20) if is_scene and name == "C" else 8, "cp": 9}
            assert self.send("adjustments", {"character_id": self.climb.ids[name], "state": state}) == 201

    def offers(self):
        return [offer for climber in self.now["climbers"] for offer in climber["actions"]]

    def send(self, action, body):
        before, reply = self.now, self.climb.act(action, expect=(201, 404, 409, 422), **body)
        self.now = self.climb.read()
        if reply.status != 201:
            assert self.now == before
            return reply.status
        assert (self.now, self.now["version"]) == (reply["climb"], before["version"] + 1)
        if action == "undo":
            assert without_versions(self.now) == without_versions(self.standing.pop())
        else:
            self.standing.append(before)
        self.seen.update([action, *(climber["status"] for climber in self.now["climbers"])])
        for was, now in zip(before["climbers"], self.now["climbers"], strict=False):
            effects = [each for each in reply["result"]["effects"] if each["character_id"] == now["character_id"]]
            if now["state"]:
                assert now["state"] == {
                    part: was["state"][part] + sum(each[part] for each in effects) for part in PARTS
                }
            # A climber who took part has the new version. So may one who changed with no effect, such as a hauler.
            assert now["version"] in ([self.now["version"]] if effects else [was["version"], self.now["version"]])
            if now["version"] == was["version"]:
                assert [now[name] for name in OWN] == [was[name] for name in OWN]
        return 201

    @precondition(lambda self: self.offers())
    @rule(picks=st.lists(st.tuples(st.integers(0, 50), DICE), min_size=1, max_size=4))
    def press_buttons(self, picks):
        for pick, dice in picks:
            lively = [offer for offer in self.offers() if offer["action"] != "withdrawals"] or self.offers()
            if lively:
                offer = lively[pick % len(lively)]
                holding_back = {"max_steps": pick % 2} if offer["action"] == "turns" else {}
                assert self.send(offer["action"], offer["body"] | holding_back | {"dice": dice}) == 201

    @rule(
        wanted=st.sampled_from([("turns", "catches", "releases"), ("turns", "rerolls"), ("turns", "lines", "hauls")]),
        name=NAMES,
    )
    def work_towards_a_rare_action(self, wanted, name):
        """Chance alone seldom gets as far as a release or a haul."""
        dice = {"turns": GOOD if "lines" in wanted else SLIP, "catches": CATCH}
        for action in wanted:
            offers = [each for each in self.offers() if each["action"] == action]
            if offer := next(iter(offers[ord(name) % 3 :] or offers), None):
                assert self.send(action, offer["body"] | {"dice": dice.get(action, {})}) == 201

    @rule(action=st.sampled_from(ACTIONS), name=NAMES, faller=NAMES, grip=st.sampled_from(["one_hand", "rope"]))
    def try_anything(self, action, name, faller, grip):
        body = {"character_id": self.climb.ids[name]}
        body |= {"catches": {"faller_id": self.climb.ids[faller], "grip": grip}, "moves": {"steps": 1}}.get(action, {})
        body |= {"roll": "hold" if grip == "rope" else "climb"} if action == "rerolls" else {}
        is_offered = any(each["action"] == action and body.items() <= each["body"].items() for each in self.offers())
        assert self.send(action, body) == (201 if is_offered else 409)

    @rule(
        name=NAMES,
        change=st.one_of(
            st.sampled_from([0, 4, 12, 20, 25]).map(lambda feet: {"state": {"progress_ft": feet}}),
            st.sampled_from([0, 16, 30]).map(lambda cp: {"state": {"cp": cp}}),
            st.sampled_from([8, 20, 30]).map(lambda feet: {"obstacle": {"height_ft": feet}}),
            st.sampled_from([5, 16]).map(lambda level: {"climber": {"climbing": level}}),
        ),
    )
    def overrule(self, name, change):
        status = self.send("adjustments", {"character_id": self.climb.ids[name], **change})
        assert status in (201, 422)
        self.seen[f"overruled: {status}"] += 1

    @rule(
        name=NAMES,
        hazard=st.sampled_from([{"cp_loss": 20}, {"skill_modifier": -2, "rounds": 2}, {"hold": True}]),
        dice=DICE,
    )
    def throw_a_hazard(self, name, hazard, dice):
        own = next(each for each in self.now["climbers"] if each["character_id"] == self.climb.ids[name])
        can_play = any(offer["action"] == "turns" for offer in own["actions"])
        assert self.send("hazards", {"character_id": name, **hazard, "dice": dice}) == (201 if can_play else 409)

    @rule(name=NAMES, plan=st.sampled_from([{"reserve": 3}, {"on_rope": False}, {"advised": True}]))
    def make_a_plan(self, name, plan):
        assert self.send("plans", {"character_id": name, **plan}) == (201 if self.now["system"] == "cp" else 409)

    @rule(until=st.sampled_from(["round", "news", "end"]))
    def fast_forward_and_go_back(self, until):
        before = self.now
        played = self.climb.act("rounds", until=until, max_rounds=3, expect=201 if before["fast_forward"] else 409)
        if played.status == 201:
            self.seen["rounds"] += 1
            self.now = played["climb"]
            self.the_climb_makes_sense()
            self.standing.append(before)
            assert self.send("undo", {"back_to": before["version"]}) == 201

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
        assert self.send("undo", {}) == expected

    @invariant()
    def the_climb_makes_sense(self):
        climbers = {each["character_id"]: each for each in self.now["climbers"]}
        under_way = [each for each in climbers.values() if each["status"] in ("climbing", "falling", "held")]
        assert (self.now["status"] == "active") == bool(under_way)
        assert not under_way or any(offer["action"] in ("turns", "checks", "landings") for offer in self.offers())
        assert self.now["line_ft"] in (None, 0, *(each["end_ft"] for each in self.now["sections"]))
        for each in climbers.values():
            assert (each["status"] == "held") == bool(each["held_by"])
            if each["held_by"]:
                rescuer = climbers[each["held_by"]["rescuer_id"]]
                assert (rescuer["holding"], rescuer["status"] in ("climbing", "finished")) == (
                    each["character_id"],
                    True,
                )
                assert each["held_by"]["grip"] == "rope" or each["altitude_ft"] == rescuer["altitude_ft"]
            if each["status"] == "falling":
                assert any(offer["body"].get("faller_id") == each["character_id"] for offer in self.offers())
            assert each["damage"] >= ((each["last_fall"] or each["last_consequence"] or {}).get("damage") or 0)
            assert 0 <= each["luck_left"] <= each["climber"].get("luck", 0)
            if each["state"]:
                left_ft = self.now["obstacle"]["height_ft"] - each["state"]["progress_ft"]
                assert 0 <= each["state"]["cp"] <= each["figures"]["cp_cap"]
                assert left_ft == 0 if each["status"] == "finished" else left_ft >= (each in under_way)

    def teardown(self):
        if hasattr(self, "climb"):
            assert [event["version"] for event in self.climb.events()] == list(range(1, self.now["version"] + 1))
            self.move_house()
            self.end_it()
            assert without_versions(undo_everything(self.table, self.climb.path)) == without_versions(self.first)

    def end_it(self):
        """Whatever has happened, the closing actions are enough to end the climb."""
        now, closing = self.now, ("releases", "landings", "withdrawals")
        while now["status"] == "active":
            offer = next(offer for each in now["climbers"] for offer in each["actions"] if offer["action"] in closing)
            now = self.table.gm.post(f"{self.climb.path}/{offer['action']}", offer["body"])["climb"]

    def move_house(self):
        file = self.table.gm.get("/v1/campaigns/current/export").content
        self.table.gm.delete(f"/v1/campaigns/current?confirm={self.table.id}")
        self.table = Table(self.table.gm, self.table.gm.post("/v1/campaigns/imports", file).json)
        assert self.table.gm.get(self.climb.path).json == self.now


def test_a_party_playing_at_random(api):
    seen = Counter()
    # Shrinking a failure would take many minutes.
    plays = settings(max_examples=40, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Party(api, seen), settings=plays)
    assert seen.keys() >= {
        *ACTIONS,
        "hazards",
        "plans",
        "rounds",
        "undo",
        "adjustments",
        "overruled: 201",
        "overruled: 422",
        "falling",
        "held",
        "fallen",
        "finished",
        "withdrawn",
    }

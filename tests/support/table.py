"""A campaign to play in, and the characters and rolls that many tests share."""

DOUG = {"st": 14, "climbing": 16, "climbing_based_on": "st"}
BORIS = {"strength": 16, "dexterity": 12, "heavy_armor": True, "empty_slots": 1}
WALL = {"preset": "stone_wall", "height_ft": 20}
CLIFF = {"surface": "hard", "light": "dark"}

# For Doug on the wall: gain 7 CP net; lose hold; make a catch; miss one; be pulled off by one.
GOOD = {"climb": 14, "cp": 6, "obstacle": 17}
SLIP = {"climb": 18, "free_obstacle_cp": 12, "obstacle": 10, "obstacle_cp": 12, "hold": 18, "obstacle_hold": 10}
CATCH = {"catch": 5, "hold": 5, "obstacle_hold": 16}
MISS = {"catch": 18, "hold": 5, "obstacle_hold": 16}
PULLED = {"catch": 5, "hold": 18, "obstacle_hold": 10}


class Table:
    def __init__(self, client, opened=None):
        opened = opened or client.post("/v1/campaigns", {"name": "The Goblin Fortress"}).json
        self.id = opened["id"]
        self.gm, self.player = client.using(opened["gm_token"]), client.using(opened["player_token"])

    def character(self, name="Doug", **systems):
        return self.gm.post("/v1/characters", {"name": name, **(systems or {"cp": DOUG, "tgs": BORIS})})["id"]

    def climb(self, *names, system="cp", obstacle=None, climbers=None, **options):
        """`climbers` gives some of the names values other than Doug's or Boris's.

        It is played as the articles have it unless the options say otherwise, since the shared rolls suppose that.
        """
        usual, surface = (DOUG, WALL) if system == "cp" else (BORIS, CLIFF)
        ids = {name: self.character(name, **{system: (climbers or {}).get(name, usual)}) for name in names or ["Doug"]}
        obstacle_id = self.gm.post(
            "/v1/obstacles", {"name": "The wall", system: surface if obstacle is None else obstacle}
        )["id"]
        order = {
            "system": system,
            "obstacle_id": obstacle_id,
            "character_ids": list(ids.values()),
            "as_written": True,
        } | options
        return Climb(self, self.gm.post("/v1/climbs", order)["id"], ids)

    def start(self, **order):
        """With the request as it is given. The reply is kept as `started`."""
        started = self.gm.post("/v1/climbs", order, 201).json
        climb = Climb(self, started["id"], {each["name"]: each["character_id"] for each in started["climbers"]})
        climb.started = started
        return climb

    def bound(self, *ids, name=None):
        token = self.gm.post("/v1/campaigns/current/tokens", {"role": "player", "name": name, "character_ids": ids})
        return self.gm.using(token["token"])


class Climb:
    def __init__(self, table, climb_id, ids):
        self.table, self.id, self.ids = table, climb_id, ids
        self.path = f"/v1/climbs/{climb_id}"

    def act(self, action, name=None, *, by=None, expect=201, headers=None, **order):
        who = {"character_id": self.ids[name]} if name else {}
        return (by or self.table.gm).post(f"{self.path}/{action}", who | order, expect, headers=headers)

    def menu(self, by=None):
        return (by or self.table.gm).get(f"{self.path}/choices").json

    def take(self, choice_id="next", *, by=None, expect=201, headers=None, **body):
        return (by or self.table.gm).post(f"{self.path}/choices/{choice_id}", body, expect, headers=headers)

    def put(self, name, progress_ft, cp=8):
        self.act("adjustments", name, state={"progress_ft": progress_ft, "cp": cp})

    def read(self, by=None):
        return (by or self.table.gm).get(self.path).json

    def climber(self, name="Doug", by=None):
        return next(each for each in self.read(by)["climbers"] if each["character_id"] == self.ids[name])

    def statuses(self):
        return [climber["status"] for climber in self.read()["climbers"]]

    def events(self, by=None):
        events, cursor = [], "0"
        while cursor is not None:
            page = (by or self.table.gm).get(f"{self.path}/events?limit=200&cursor={cursor}").json
            events, cursor = events + page["items"], page["next"]
        return events


PARTY = [
    {"name": "Thief", "st": 11, "dx": 14, "climbing": 16},
    {"name": "Scout", "st": 13, "dx": 14, "climbing": 13, "encumbrance": 1},
    {"name": "Fighter", "st": 14, "dx": 14, "encumbrance": 1},
    {"name": "Wizard", "st": 10, "dx": 12, "weight_lb": 150},
]
CASTLE = {
    "sections": [
        {"preset": "mountain", "height_ft": 40, "ledge": True},
        {"preset": "stone_wall", "height_ft": 60, "ledge": True},
        {"preset": "stone_wall", "height_ft": 20, "extra_modifier": -1},
    ]
}

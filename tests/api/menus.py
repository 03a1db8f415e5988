"""Finding choices in a climb's menu."""


def offered(climb, action=None, name=None, by=None):
    """The choices of one action, of one climber, or both. The GM's second copies, on special terms, are left out."""
    return [
        each
        for each in climb.menu(by)["choices"]
        if action in (None, each["action"]) and not each["id"].endswith(".gm")
        if name is None or each["character_id"] == climb.ids[name]
    ]


def actions(climb, name=None, by=None):
    return {each["action"] for each in offered(climb, name=name, by=by)}


def standing(climb, name, by=None):
    return next(each for each in climb.menu(by)["climbers"] if each["character_id"] == climb.ids[name])

"""Rolls in words."""

from handhold.rules.rolls import Roll

# Past this, a list of faces is noise.
MOST_FACES_SHOWN = 8


def shown(roll: Roll) -> str:
    """`14 (4+5+5)` for a success roll."""
    return f"{roll.sum} ({_faces(roll)})" if roll.count > 1 and roll.faces else str(roll.sum)


def graded(roll: Roll) -> str:
    return f"{shown(roll)} against skill {roll.target}: a {str(roll.result).replace('_', ' ')}"


def margin(roll: Roll) -> str:
    """`succeeds by 3`. A 4 succeeds and a 17 fails whatever the skill, so the margin can run the other way."""
    spare = (roll.target or 0) - roll.sum
    if roll.succeeded:
        return f"succeeds by {spare}" if spare > 0 else f"succeeds though {-spare} over" if spare else "just succeeds"
    return f"fails by {-spare}" if spare < 0 else f"fails with {spare} to spare" if spare else "just fails"


def scored(roll: Roll) -> str:
    """`8 on 1d+2 (rolled 6)` for a roll of points or damage."""
    working = f" (rolled {_faces(roll)})" if roll.total != roll.sum or (roll.count > 1 and roll.faces) else ""
    return f"{roll.total} on {roll.dice}{working}"


def _faces(roll: Roll) -> str:
    return "+".join(map(str, roll.faces)) if roll.faces and roll.count <= MOST_FACES_SHOWN else str(roll.sum)

"""`handhold`, with a watch on the requests that ask for one by a `Watch` header. Its files are in its own folder.

Each hold roll of such a request is added to `rolled`. Its advice takes a while, and waits while there is a `gate`.
"""

import time
from pathlib import Path

from flask import request

from handhold.cli import main
from handhold.play.actions import turns
from handhold.play.prospects.gurps import GurpsProspects

take_turn, advised = turns.take_turn, GurpsProspects._advised


def noted_turn(scene, *given):
    result = take_turn(scene, *given)
    if "Watch" in request.headers:
        with Path("rolled").open("a") as file:
            print(*(roll.sum for roll in scene.roller.rolls if roll.name == "hold"), file=file)
    return result


def slow_advice(*given):
    if "Watch" in request.headers:
        Path("advising").touch()
        time.sleep(0.05)
        while Path("gate").exists():
            time.sleep(0.01)
    return advised(*given)


if __name__ == "__main__":
    turns.take_turn, GurpsProspects._advised = noted_turn, slow_advice
    main()

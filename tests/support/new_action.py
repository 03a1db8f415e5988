"""A server with one more action than the real one, to show that every client draws an action that it has never met.

Run as a module, it adds the action as its three files would, and is then the `handhold` command.
"""

from dataclasses import dataclass

import pytest

from tests.support.server import Server


@pytest.fixture(scope="session")
def extended(new_url, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("extended") / "server.log", new_url("sqlite"), module=__name__).wait()
    yield server
    server.kill()


def add_rallies():
    from handhold.play import actions
    from handhold.play.order import AnyOrder, Button, Input, Narration

    @dataclass(kw_only=True)
    class Rally(AnyOrder):
        """Rally a climber."""

        action, operation_id, for_gm = "rallies", "rally", True

        cry: str | None = None

        def hindrance(self, climb):
            return None if self.member(climb).status == "climbing" else "not_climbing"

        def button(self, climb):
            return Button("Rally", inputs={"cry": Input("Battle cry")})

        def play(self, scene, context):
            return Narration((f"{self.member(scene.climb).climber.name} is rallied.", *filter(None, [self.cry])))

    actions.ACTIONS += (Rally,)
    actions.ACTION_NAMES += (Rally.action,)

    from handhold.schemas.climbs import actions as schemas
    from handhold.schemas.plumbing.inputs import Text

    class RallyOrderSchema(schemas.GmOrder):
        model = Rally

        cry = Text(100, "What the GM shouts.", blank=True)

    schemas.ORDER_SCHEMAS += (RallyOrderSchema(),)


if __name__ == "__main__":
    add_rallies()

    from handhold.cli import main

    main()

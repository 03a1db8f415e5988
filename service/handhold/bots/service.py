"""Calls to Handhold's HTTP API."""

from contextlib import suppress
from typing import Any

import aiohttp

Json = dict[str, Any]

GAMES = {"cp": "GURPS", "tgs": "Cairn"}
# The refusals of a choice that was made from an old menu.
MOVED_ON = ("stale_version", "not_offered")
PAGE = 200
RECENT_CLIMBS = 20
# The feed holds its reply for up to 30 seconds.
_TIMEOUT = aiohttp.ClientTimeout(total=40, connect=5)


class Refusal(Exception):
    """Why something was not done, in plain text for the user who asked. `code` is the service's, if it refused."""

    def __init__(self, detail: str, code: str | None = None, errors: Json | None = None) -> None:
        super().__init__(detail)
        self.code, self.errors = code, errors or {}


class Service:
    def __init__(self, url: str, token: str) -> None:
        self._url = url.rstrip("/")
        # A kept connection may have been closed by a restart, and aiohttp does not retry a POST on a fresh one.
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(force_close=True),
            headers={"Authorization": f"Bearer {token}"},
            timeout=_TIMEOUT,
        )

    async def aclose(self) -> None:
        await self._session.close()

    async def get(self, path: str, **query: str | int) -> Json:
        return await self._call("GET", path, params=query)

    async def get_all(self, path: str) -> list[Json]:
        page = await self.get(path, limit=PAGE)
        items: list[Json] = page["items"]
        while page["next"]:
            page = await self.get(path, limit=PAGE, cursor=page["next"])
            items += page["items"]
        return items

    async def post(self, path: str, body: Json, *, key: int | None = None) -> Json:
        """A request that repeats a `key` is played only once."""
        return await self._call("POST", path, json=body, headers={"Idempotency-Key": str(key)} if key else {})

    async def patch(self, path: str, body: Json) -> Json:
        return await self._call("PATCH", path, json=body)

    async def upload(self, path: str, file: bytes) -> Json:
        return await self._call("POST", path, data=aiohttp.BytesPayload(file))

    async def _call(self, method: str, path: str, **options: Any) -> Json:
        with suppress(aiohttp.ClientError, TimeoutError, ValueError):
            async with self._session.request(method, f"{self._url}/v1{path}", **options) as response:
                reply: Json = await response.json()
            if response.ok:
                return reply
            # An error with no code comes from something in between, such as a proxy.
            if "code" in reply and "detail" in reply:
                raise Refusal(reply["detail"], reply["code"], reply.get("errors"))
        raise Refusal("The Handhold service is not answering. Try again soon, or tell whoever runs it.", "down")


def given(**fields: object) -> Json:
    """Leaves out the options that a user did not fill in, so that the service's defaults apply."""
    return {name: value for name, value in fields.items() if value is not None}

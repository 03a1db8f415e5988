"""A request's body, as it arrives on the event loop and as the app's thread reads it."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from flask import request
from werkzeug.exceptions import ClientDisconnected, HTTPException, RequestEntityTooLarge, RequestTimeout

# How long a client may send nothing, or take nothing, in the middle of a body.
STALL_SECONDS = 30
_PAUSE_SECONDS = 1

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]


class Body(io.RawIOBase):
    def __init__(self, receive: Receive, length: int | None) -> None:
        self.length, self.is_arriving = length, length != 0
        self.failure: HTTPException | None = None
        self.unread = bytearray()
        self.received_bytes = 0
        self._receive, self._loop = receive, asyncio.get_running_loop()

    async def read_ahead(self, size: int) -> None:
        """Wait until more than `size` bytes are unread, or the body has ended or failed."""
        while self.is_arriving and len(self.unread) <= size:
            try:
                async with asyncio.timeout(STALL_SECONDS):
                    message = await self._receive()
            except TimeoutError:
                self.is_arriving = False
                self.failure = RequestTimeout(f"No more of the body came for {STALL_SECONDS} seconds. Send it again.")
                return
            if message["type"] == "http.disconnect":
                self.failure = ClientDisconnected("The body broke off before its end.")
            self.unread += (piece := message.get("body", b""))
            self.received_bytes += len(piece)
            # Granian tells of the end in a message of its own, which a known length saves waiting for.
            self.is_arriving = message.get("more_body", False) and self.received_bytes != self.length

    async def discard(self) -> None:
        """Many clients hear no reply until they have finished sending, so let them finish, as long as they keep on."""
        with suppress(TimeoutError):
            async with asyncio.timeout(STALL_SECONDS):
                while self.is_arriving:
                    self.unread.clear()
                    await asyncio.wait_for(self.read_ahead(0), _PAUSE_SECONDS)

    def on_disconnect(self, act: Callable[[], None]) -> None:
        """For the app's thread. ASGI also counts a reply that has been sent as a disconnect, so this always ends."""

        async def listen() -> None:
            while (await self._receive())["type"] != "http.disconnect":
                pass
            act()

        asyncio.run_coroutine_threadsafe(listen(), self._loop)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if len(self.unread) <= len(buffer):
            asyncio.run_coroutine_threadsafe(self.read_ahead(len(buffer)), self._loop).result()
        if self.failure:
            raise self.failure
        # Werkzeug cuts a chunked body off at the route's limit without a word, so it is refused here.
        if request.max_content_length and self.received_bytes > request.max_content_length:
            raise RequestEntityTooLarge
        size = min(len(buffer), len(self.unread))
        buffer[:size] = self.unread[:size]
        del self.unread[:size]
        return size

"""Read a request's JSON, and refuse early what is too large or too slow."""

import asyncio
import json
import math
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request

SHORT_BYTES = 2_000  # so few are always taken, and can be parsed at once

_MOST_ARRIVING = 32  # of the largest bodies; more are too many to hold half read


class BodyReader:
    def __init__(self, max_bytes: int, timeout: float) -> None:
        self._max_bytes = max_bytes
        self._timeout = timeout
        self._arriving = 0  # bytes, of all the bodies that are not yet whole

    async def read(self, request: Request) -> bytes:
        self._check_size(int(request.headers.get("content-length", 0)))
        try:
            return await asyncio.wait_for(self._read(request), self._timeout)
        except asyncio.TimeoutError:
            raise HTTPException(408, f"the body took over {self._timeout:g} s to arrive") from None

    async def _read(self, request: Request) -> bytes:
        body = bytearray()
        try:
            async for chunk in request.stream():  # a chunked body declares no length
                body += chunk
                self._arriving += len(chunk)
                self._check_size(len(body))
                if len(body) > SHORT_BYTES and self._arriving > _MOST_ARRIVING * self._max_bytes:
                    raise HTTPException(503, "too many requests are arriving; try again shortly")
            return bytes(body)
        finally:
            self._arriving -= len(body)
            body.clear()  # an error's traceback would keep it

    def _check_size(self, size: int) -> None:
        if size > self._max_bytes:
            limit = f"the body is larger than {self._max_bytes:,} bytes"
            raise HTTPException(413, f"{limit}; send it in parts, or raise --max-bytes")


def parse_json(body: bytes) -> Any:
    """Whatever the Content-Type says, since `curl -d` calls everything a form."""
    try:
        text = body.decode("utf-8-sig")
        return json.loads(text, strict=False, parse_float=_finite, parse_constant=_finite)
    except UnicodeDecodeError as error:
        raise HTTPException(400, f"the body is not UTF-8, at byte {error.start}") from None
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"the body is not valid JSON: {error}") from None


def _finite(number: str) -> float:
    """An `id` comes back in the answer, which NaN would turn into invalid JSON."""
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number[:20]} is not a finite number")
    return value

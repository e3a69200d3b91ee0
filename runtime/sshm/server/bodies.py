"""Read a request's JSON, and refuse early what is too large."""

import json
import math
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request


async def read_body(request: Request, max_bytes: int) -> bytes:
    refusal = f"the body is larger than {max_bytes:,} bytes; send it in parts, or raise --max-bytes"
    if int(request.headers.get("content-length", 0)) > max_bytes:
        raise HTTPException(413, refusal)
    body = bytearray()
    async for chunk in request.stream():  # a chunked body declares no length
        body += chunk
        if len(body) > max_bytes:
            raise HTTPException(413, refusal)
    return bytes(body)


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

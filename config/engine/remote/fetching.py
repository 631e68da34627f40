"""The only code that uses the network for updates. Each file has a deadline and a cap on its size.

httpx times each read and not the whole request, so a server that drips would never run out of
time. Its asynchronous client can be cancelled at any point, even in the middle of the headers.
"""

import asyncio
import ssl
from contextlib import aclosing
from urllib.parse import urlsplit

import httpx

from config.engine.remote.failure import UpdateError

DEADLINE_SECONDS = 10
SLOWEST_BYTES_A_SECOND = 32 << 10
"""A large file gets as much more time as it would take at this speed."""
MOST_REDIRECTS = 5

_HEADERS = {"Accept-Encoding": "identity", "Cache-Control": "no-cache"}


def fetch(site: str, file: str, most_bytes: int) -> bytes:
    seconds = DEADLINE_SECONDS + most_bytes // SLOWEST_BYTES_A_SECOND
    host = urlsplit(site).netloc
    try:
        return asyncio.run(asyncio.wait_for(_fetch(site, file, most_bytes), seconds))
    except TimeoutError:
        raise UpdateError("slow", host=host, file=file, seconds=seconds) from None
    except (httpx.ReadError, httpx.WriteError, httpx.RemoteProtocolError):
        raise UpdateError("cut", file=file) from None
    except httpx.ProxyError as error:
        raise UpdateError("proxy", reason=error) from None
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
        if reason := _tls_fault_behind(error):
            raise UpdateError("insecure", host=host, reason=reason) from None
        raise UpdateError("unreachable", host=host) from None


async def _fetch(site: str, file: str, most_bytes: int) -> bytes:
    """Follow redirects by hand, since httpx would read each one's body, however long."""
    async with _client() as client:
        request = client.build_request("GET", site + file)
        for _ in range(MOST_REDIRECTS + 1):
            async with aclosing(await client.send(request, stream=True)) as response:
                if not response.next_request:
                    return await _body(response, site, file, most_bytes)
                request = response.next_request
    raise UpdateError("redirects", file=file)


def _client() -> httpx.AsyncClient:
    try:
        return httpx.AsyncClient(headers=_HEADERS, timeout=None)
    except (httpx.InvalidURL, ImportError, OSError, ValueError) as error:  # bad proxy settings
        raise UpdateError("proxy", reason=error) from None


async def _body(response: httpx.Response, site: str, file: str, most_bytes: int) -> bytes:
    """The body as it was sent. Compression is refused, since unpacking could take any memory."""
    if response.status_code != httpx.codes.OK:
        status = f"{response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}"
        raise UpdateError("status", address=site + file, status=status)
    if response.headers.get("Content-Encoding", "identity").lower() != "identity":
        raise UpdateError("packed", file=file)
    data = bytearray()
    async with aclosing(response.aiter_raw()) as chunks:  # type: ignore[type-var]
        async for chunk in chunks:
            data += chunk
            if len(data) > most_bytes:
                raise UpdateError("too_large", file=file, bytes=f"{most_bytes:,}")
    return bytes(data)


def _tls_fault_behind(error: BaseException | None) -> str | None:
    """The TLS fault that caused an error, such as "certificate has expired", if there was one."""
    while error and not isinstance(error, ssl.SSLError):
        error = error.__cause__ or error.__context__
    code = getattr(error, "reason", None) or ""
    return getattr(error, "verify_message", None) or code.replace("_", " ").lower()

"""One download: bounded, paced, and checked against private networks at every hop."""

import asyncio
import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cache
from http import HTTPStatus

import httpx2

from liasse import __version__, clock
from liasse.errors import LiasseError, RetryableError
from liasse.intake.links import validate_url
from liasse.intake.private_networks import is_allowed
from liasse.intake.rate_limit import request_slot
from liasse.store.paths import DataDir

USER_AGENT = f"Liasse/{__version__} (self-hosted document reader)"

_MOST_REDIRECTS = 10
_CONNECT_SECONDS = 15.0
_RETRYABLE = frozenset({408, 425, 429, 500, 502, 503, 504})
_PAUSE_SECONDS = 2.0
_SLOW_DOWN = frozenset({429, 503})


@cache
def tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


async def _no_delay(_: httpx2.URL) -> float:
    return 0


@dataclass(frozen=True)
class Downloader:
    data: DataDir
    delays: Mapping[str, float]
    timeout: float
    allow_hosts: str | None
    """None for someone at the command line, who may reach whatever their machine can."""
    permission: Callable[[httpx2.URL], Awaitable[float]] = field(default=_no_delay)
    """Asked before each hop. It may refuse, or give a gap to keep."""

    async def get(
        self,
        address: str,
        write: Callable[[bytes], object],
        headers: Mapping[str, str] | None = None,
    ) -> tuple[httpx2.URL, httpx2.Response]:
        """The last URL and its reply, a success or a 304. `write` bounds the size by raising."""
        url, cookies = httpx2.URL(address), httpx2.Cookies()
        for _ in range(_MOST_REDIRECTS + 1):
            gap = await self.permission(url)
            async with request_slot(self.data, url.netloc.decode(), self.delays, gap) as host:
                # Cookies go by the URL's own name, not by the address that it resolves to.
                cookies.set_cookie_header(request := httpx2.Request("GET", url))
                jar = {"Cookie": request.headers["cookie"]} if "cookie" in request.headers else {}
                reply = await self._exchange(url, write, {**(headers or {}), **jar})
                reply.request = request
                cookies.extract_cookies(reply)
                wait = clock.retry_after(reply.headers.get("retry-after"))
                if reply.status_code in _SLOW_DOWN:
                    host.pause(_PAUSE_SECONDS if wait is None else wait)
            if not reply.has_redirect_location:
                _require_success(reply, wait)
                return url, reply
            url = _followed(url, reply.headers["location"])
        raise LiasseError("fetch-failed.redirect-loop")

    async def read(
        self, address: str, limit: int, headers: Mapping[str, str] | None = None
    ) -> tuple[httpx2.URL, httpx2.Response, bytes]:
        content = bytearray()

        def write(chunk: bytes) -> None:
            content.extend(chunk)
            if len(content) > limit:
                raise LiasseError("too-large.reply", limit=limit // 2**20)

        return *await self.get(address, write, headers), bytes(content)

    async def _exchange(
        self, url: httpx2.URL, write: Callable[[bytes], object], headers: Mapping[str, str]
    ) -> httpx2.Response:
        try:
            async with asyncio.timeout(self.timeout), self._opened(url, headers) as reply:
                if reply.is_success:
                    async for chunk in reply.aiter_bytes():
                        write(chunk)
                return reply
        except (TimeoutError, httpx2.TimeoutException):
            raise RetryableError(
                "fetch-timeout.request", host=url.host, seconds=self.timeout
            ) from None
        except (httpx2.HTTPError, ssl.SSLError) as error:
            if "CERTIFICATE" in str(error).upper():
                raise LiasseError("fetch-failed.certificate", host=url.host) from None
            cause = type(error).__name__
            raise RetryableError("fetch-failed.broken", host=url.host, cause=cause) from None

    @asynccontextmanager
    async def _opened(
        self, url: httpx2.URL, headers: Mapping[str, str]
    ) -> AsyncIterator[httpx2.Response]:
        """Connects to the very address that was checked, so that DNS cannot change its mind."""
        sent = {
            "Host": url.netloc.decode(),
            "User-Agent": USER_AGENT,
            "Accept": "*/*",
            "Accept-Encoding": "gzip, deflate",
            **headers,
        }
        extensions = {
            "sni_hostname": url.raw_host.decode(),
            "timeout": {"connect": _CONNECT_SECONDS},
        }
        addresses = await self._addresses(url)
        # A transport of its own: one that is shared would reuse a connection for another name.
        async with httpx2.AsyncHTTPTransport(verify=tls(), trust_env=False) as transport:
            for address in addresses:
                request = httpx2.Request(
                    "GET", url.copy_with(host=address), headers=sent, extensions=extensions
                )
                try:
                    reply = await transport.handle_async_request(request)
                    break
                except (httpx2.ConnectError, httpx2.ConnectTimeout):
                    if address == addresses[-1]:
                        raise
            try:
                yield reply
            finally:
                await reply.aclose()

    async def _addresses(self, url: httpx2.URL) -> list[str]:
        host, port = url.raw_host.decode(), url.port or (443 if url.scheme == "https" else 80)
        try:
            found = await asyncio.get_running_loop().getaddrinfo(
                host, port, type=socket.SOCK_STREAM
            )
        except (socket.gaierror, UnicodeError):
            raise RetryableError("fetch-failed.name", host=url.host) from None
        addresses = list(dict.fromkeys(str(each[4][0]) for each in found))
        if self.allow_hosts is not None:
            addresses = [
                each for each in addresses if is_allowed(host, port, each, self.allow_hosts)
            ]
        if not addresses:
            raise LiasseError("forbidden-host.private", host=url.host)
        return addresses


def _followed(url: httpx2.URL, location: str) -> httpx2.URL:
    try:
        return httpx2.URL(validate_url(str(url.join(location))))
    except (LiasseError, httpx2.InvalidURL, ValueError):
        raise LiasseError("fetch-failed.redirect-scheme") from None


def _require_success(reply: httpx2.Response, wait: float | None) -> None:
    if reply.is_success or reply.status_code == HTTPStatus.NOT_MODIFIED:
        return
    phrase = httpx2.codes.get_reason_phrase(reply.status_code)
    status = f"{reply.status_code} {phrase}".strip()
    if reply.status_code in _RETRYABLE:
        raise RetryableError("fetch-failed.passing-status", wait, status=status)
    raise LiasseError("fetch-failed.status", status=status)

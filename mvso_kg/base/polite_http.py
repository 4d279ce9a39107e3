"""Requests to other people's servers: spaced out, named, and patient when told to wait."""

import ipaddress
import socket
import threading
import time
from collections import defaultdict
from dataclasses import dataclass
from importlib.metadata import version
from urllib.robotparser import RobotFileParser

import httpx

from mvso_kg.base.errors import one_line
from mvso_kg.base.redaction import without_secrets

AGENT = "mvso-kg"
_TRIES, _REDIRECTS, _LONGEST_WAIT, _SECONDS_A_REPLY = 4, 5, 300.0, 120.0


class Refused(Exception):
    """A request that we would not make, or whose answer we would not take."""


class Unavailable(Exception):
    """A failure that may pass."""


@dataclass(frozen=True)
class Reply:
    status: int
    url: httpx.URL
    content: bytes


def reach(addresses: list[str]) -> str:
    """`public`, `private`, or `forbidden`: the link-local range, where clouds keep credentials."""
    parsed = [ipaddress.ip_address(address) for address in addresses]
    parsed = [getattr(one, "ipv4_mapped", None) or one for one in parsed]
    if any(one.is_link_local for one in parsed):
        return "forbidden"
    return "public" if all(one.is_global for one in parsed) else "private"


class PoliteClient:
    def __init__(self, delay: float, most_bytes: int) -> None:
        self._delay, self._most_bytes = delay, most_bytes
        self._client = httpx.Client(
            headers={"User-Agent": f"{AGENT}/{version('mvso-kg')}"}, timeout=30
        )
        self._turns: dict[bytes, threading.Lock] = defaultdict(threading.Lock)
        self._next: dict[bytes, float] = defaultdict(float)
        self._robots: dict[bytes, RobotFileParser] = {}
        self._robots_lock = threading.Lock()

    def close(self) -> None:
        self._client.close()

    def get(self, url: str | httpx.URL, obey_robots: bool = False) -> Reply:
        """Follow redirects, though never from the internet into a private network."""
        try:
            target, was_public = httpx.URL(url), False
            for _ in range(_REDIRECTS):
                if target.scheme not in ("http", "https") or not target.host:
                    raise Refused("not a web address")
                kind = reach([str(found[4][0]) for found in socket.getaddrinfo(target.host, None)])
                if kind == "forbidden" or (was_public and kind != "public"):
                    raise Refused("it leads to an internal address")
                if obey_robots and not self._allowed(target):
                    raise Refused("robots.txt forbids it")
                reply, onward = self._patiently(target)
                if not onward:
                    return reply
                target, was_public = target.join(onward), kind == "public"
        except (httpx.InvalidURL, UnicodeError):  # their words quote a part of the address
            raise Refused("not a web address") from None
        except (httpx.HTTPError, OSError) as error:
            cause = one_line(without_secrets(str(error), str(url)))
            raise Unavailable(cause or type(error).__name__) from None
        raise Refused("too many redirects")

    def _allowed(self, url: httpx.URL) -> bool:
        with self._robots_lock:
            if url.netloc not in self._robots:
                reply, rules = self.get(url.join("/robots.txt")), RobotFileParser()
                rules.parse(
                    reply.content.decode(errors="replace").splitlines()
                    if reply.status == 200
                    else []
                )
                self._robots[url.netloc] = rules
        return self._robots[url.netloc].can_fetch(AGENT, str(url))

    def _patiently(self, url: httpx.URL) -> tuple[Reply, str | None]:
        """One request to a host at a time."""
        with self._turns[url.netloc]:
            for attempt in range(_TRIES):
                time.sleep(max(0, self._next[url.netloc] - time.monotonic()))
                start = time.monotonic()
                self._next[url.netloc] = start + self._delay
                with self._client.stream("GET", url) as response:
                    if response.status_code == 429 or response.is_server_error:
                        asked = response.headers.get("retry-after", "")
                        wait = (
                            float(asked) if asked.isdecimal() else self._delay * 2 ** (attempt + 1)
                        )
                        self._next[url.netloc] = time.monotonic() + min(
                            max(wait, self._delay), _LONGEST_WAIT
                        )
                        continue
                    content = bytearray()
                    for piece in response.iter_bytes():
                        content += piece
                        if len(content) > self._most_bytes:
                            raise Refused(f"larger than {self._most_bytes // 2**20} MB")
                        if time.monotonic() - start > _SECONDS_A_REPLY:
                            raise Unavailable("the reply takes too long")
                    onward = (
                        response.headers["location"] if response.has_redirect_location else None
                    )
                    return Reply(response.status_code, url, bytes(content)), onward
        raise Unavailable(f"the server answered {response.status_code}")

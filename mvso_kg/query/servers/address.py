"""A server's URL, and the credentials for it, which never appear in a message."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from urllib.parse import SplitResult, urlsplit

from mvso_kg.base.errors import InputError, ServerError
from mvso_kg.base.redaction import shown_url

AskPassword = Callable[[str], str]
"""Given a prompt, returns a password."""

_BOLT = {scheme + security for scheme in ("neo4j", "bolt") for security in ("", "+s", "+ssc")}


@dataclass(frozen=True)
class Address:
    url: SplitResult
    ask_password: AskPassword | None = None

    @classmethod
    def parse(cls, text: str, ask_password: AskPassword | None = None) -> "Address":
        try:
            url = urlsplit(text.strip())
            is_whole = bool(url.hostname) and url.port != 0
        except ValueError:
            is_whole = False
        if "@" in text.partition("?")[0] or re.search(r"://[^/?]*:\d*\?[^=]*@", text):
            raise InputError(
                "leave the user and password out of the URL. Set NEO4J_USERNAME and NEO4J_PASSWORD,"
                " or SPARQL_USERNAME and SPARQL_PASSWORD"
            )
        if not is_whole or url.scheme not in {*_BOLT, "http", "https"}:
            raise InputError("a server's URL looks like neo4j://localhost:7687 or http://host/path")
        return cls(url, ask_password)

    def __str__(self) -> str:
        """Without the query string, where some stores take a token."""
        url = self.url._replace(query="", fragment="")
        return url.geturl() if self.is_neo4j else shown_url(url.geturl())

    @property
    def is_neo4j(self) -> bool:
        return self.url.scheme in _BOLT

    def credentials(self) -> Iterator[tuple[str, str] | None]:
        """What to try in turn. Asking for more than there is raises the refusal."""
        prefix = "NEO4J" if self.is_neo4j else "SPARQL"
        user = os.environ.get(f"{prefix}_USERNAME") or os.environ.get(f"{prefix}_USER")
        user = user or ("neo4j" if self.is_neo4j else "admin")
        if password := os.environ.get(f"{prefix}_PASSWORD"):
            yield user, password
        else:
            yield None
            if not self.ask_password:
                raise ServerError(f"{self} needs a password: set {prefix}_PASSWORD")
            yield user, self.ask_password(f"Password of {user} at {self}: ")
        raise ServerError(f"{self} refused the user name or password")

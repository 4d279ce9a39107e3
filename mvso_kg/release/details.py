"""What a curator says about a release. Nothing here has an invented default."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from pyoxigraph import Literal, NamedNode

from mvso_kg.base.errors import InputError

_ORCID = re.compile(
    r"(?:(?:https?://)?(?:www\.)?orcid\.org/|orcid: ?)?((?:[0-9]{4}-){3}[0-9]{3}[0-9X])/?", re.I
)


def creator_term(creator: str) -> NamedNode | Literal:
    """An ORCID or a web address is an IRI, and a name is text.

    >>> print(creator_term("0000-0002-1825-0097"), creator_term("Our lab"))
    <https://orcid.org/0000-0002-1825-0097> "Our lab"
    """
    text = creator.strip()
    if orcid := _ORCID.fullmatch(text):
        return NamedNode(f"https://orcid.org/{orcid[1].upper()}")
    if not re.fullmatch(r"https?://\S+", text):
        return Literal(creator)
    try:
        return NamedNode(text)
    except ValueError as error:
        raise InputError(f"the creator {creator!r} is not a valid IRI ({error})") from error


@dataclass(frozen=True)
class Details:
    version: str
    title: str | None = None
    creators: tuple[str, ...] = ()
    license: str | None = None
    date: str | None = None

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._+-]{0,99}", self.version):
            raise InputError(
                f"a version is letters, digits and . _ + -, such as 1.0.0, not {self.version!r}"
            )
        for creator in self.creators:
            creator_term(creator)
        try:
            if self.license:
                NamedNode(self.license)
        except ValueError as error:
            raise InputError(
                f"give the licence as the URL of its text, not {self.license!r}"
            ) from error
        try:
            if (
                self.date is not None
                and datetime.date.fromisoformat(self.date).isoformat() != self.date
            ):
                raise ValueError
        except ValueError as error:
            raise InputError(f"give the date as YYYY-MM-DD, not {self.date!r}") from error

    def following(self, earlier: Mapping[str, Any]) -> "Details":
        """With the title, creators and licence of an earlier release, where none were given.

        `earlier` is that release's description. Empty text stands for none, and so drops one.
        """
        title = earlier.get("title") if self.title is None else self.title
        license = earlier.get("license") if self.license is None else self.license
        creators = self.creators or earlier.get("creators") or ()
        return replace(
            self,
            title=title or None,
            creators=tuple(name for name in creators if name),
            license=license or None,
        )

    def version_iri(self, base_iri: str) -> str:
        return f"{base_iri}release/{self.version}"

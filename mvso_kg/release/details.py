"""What a curator says about a release. Nothing here has an invented default."""

import datetime
import re
from dataclasses import dataclass

from pyoxigraph import NamedNode

from mvso_kg.base.errors import InputError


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
        try:
            if self.license is not None:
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

    def version_iri(self, base_iri: str) -> str:
        return f"{base_iri}release/{self.version}"

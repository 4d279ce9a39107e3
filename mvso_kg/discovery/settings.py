"""What a discovery can be told. The defaults are the 2015 paper's."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from mvso_kg.base import defaults
from mvso_kg.base.errors import InputError
from mvso_kg.base.languages import language_code

MVSO_LANGUAGES = ("ar", "de", "en", "es", "fa", "fr", "it", "nl", "pl", "ru", "tr", "zh")
FILTERS = (
    "frequency",
    "uploaders",
    "language",
    "term",
    "part_of_speech",
    "name",
    "sentiment",
    "blocked",
    "stem",
    "per_adjective",
)
"""In the order in which they run. Counting comes first, so that models see few candidates."""
OPTIONAL_FILTERS = ("language", "term", "name", "sentiment", "stem")


@dataclass(frozen=True)
class Settings:
    languages: tuple[str, ...] = MVSO_LANGUAGES
    skip: tuple[str, ...] = ()
    select: bool = False
    """Whether a language uses only the photos that have one of its emotion keywords."""
    text: bool = False
    """Whether adjacent words in titles, descriptions and longer tags count as tags do."""
    min_frequency: int | None = None
    min_uploaders: int = defaults.MIN_UPLOADERS
    per_adjective: int = defaults.PER_ADJECTIVE
    images: int = defaults.PHOTOS_PER_ANP
    per_uploader: int = defaults.PER_UPLOADER
    smoothing: float = defaults.SMOOTHING
    tagger: str = defaults.TAGGER
    encoder: str = defaults.ENCODER
    seed: int = defaults.SEED

    @classmethod
    def of(cls, languages: Collection[str], skip: Collection[str], **rest: Any) -> "Settings":
        codes = sorted(set(map(language_code, languages))) or MVSO_LANGUAGES
        return cls(tuple(codes), tuple(sorted({name.lower() for name in skip})), **rest)

    def __post_init__(self) -> None:
        for name in set(self.skip) - set(OPTIONAL_FILTERS):
            raise InputError(f"cannot skip {name!r}. Choose from {', '.join(OPTIONAL_FILTERS)}")
        counts = (self.min_uploaders, self.per_adjective, self.images, self.per_uploader)
        if min(counts) < 1 or not 0 < self.smoothing < 1e6:
            raise InputError("every count is 1 or more, and the smoothing is above 0")

    def frequency(self, language: str | None) -> int:
        """The fewest photos that an ANP must have."""
        return self.min_frequency or (defaults.ENGLISH_FREQUENCY if language == "en" else 1)

"""What one visitor may cost."""

from dataclasses import dataclass

from mvso_kg.base import defaults
from mvso_kg.base.errors import InputError, MvsoError


@dataclass(frozen=True)
class Limits:
    seconds: float = defaults.QUERY_SECONDS
    rows: int = defaults.QUERY_ROWS
    megabytes: int = defaults.QUERY_MEGABYTES
    """The memory of the process that runs a query."""
    workers: int = defaults.QUERY_WORKERS
    upload_megabytes: int = defaults.UPLOAD_MEGABYTES

    def __post_init__(self) -> None:
        if min(self.seconds, self.rows, self.megabytes, self.workers, self.upload_megabytes) <= 0:
            raise InputError("every limit is above 0")


QUERY_BYTES = 100_000
RESULT_BYTES = 64 * 2**20


class Refusal(MvsoError):
    """An error with an HTTP status other than 400."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status

"""What one visitor may cost."""

from dataclasses import dataclass

from mvso_kg.base.errors import InputError, MvsoError


@dataclass(frozen=True)
class Limits:
    seconds: float = 30
    rows: int = 100_000
    megabytes: int = 1024
    """The memory of the process that runs a query."""
    workers: int = 4
    upload_megabytes: int = 25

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

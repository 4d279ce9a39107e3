"""The one error family. The command line prints these without a traceback and exits with 2."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike


class MvsoError(Exception):
    """Something that the user can put right."""


class InputError(MvsoError):
    """A file or an argument is wrong. The message starts with the file and line, where known."""

    def __init__(
        self, message: str, file: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        unit = "row" if str(file).lower().endswith(".xlsx") else "line"
        place = f"{file}, {unit} {line}: " if line else f"{file}: " if file else ""
        super().__init__(place + message)
        self.file = file


class GraphError(MvsoError):
    """A graph folder cannot be read or written."""


class ModelError(MvsoError):
    """A model cannot be downloaded or loaded."""


class QueryError(MvsoError):
    """A query or one of its parameters is wrong, or the graph lacks what the query needs."""


class ServerError(MvsoError):
    """A server cannot be reached, or refuses a request."""


def one_line(error: BaseException | str) -> str:
    """Another library's message, folded to fit in one of ours."""
    return " ".join(str(error).split())[:400]


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around the imports of packages that a plain install leaves out."""
    try:
        yield
    except ModuleNotFoundError as error:
        from mvso_kg.base.extras import how_to_install

        raise MvsoError(
            f"this needs {error.name}, from the extra `{extra}`. {how_to_install(extra)}"
        ) from error

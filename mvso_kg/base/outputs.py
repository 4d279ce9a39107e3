"""Files that a user names with `-o`. One is overwritten only if it is our own, untouched.

The checksum of what we write goes into an extended attribute, which follows the file when it is
moved, and into the user's cache, which serves where there are no such attributes. So the file's
bytes and its folder hold nothing extra.
"""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import drafting, require_outside_graphs, sha256
from mvso_kg.base.user_cache import recall, remember

_ATTRIBUTE = "user.mvso-kg.sha256"
_WRITTEN = "written"


@contextmanager
def output_file(target: Path, replace: bool = False) -> Iterator[Path]:
    """Yield a path to write at. It takes the target's place, unless that would lose something."""
    require_outside_graphs(target)
    with drafting(target) as draft:
        yield draft
        if draft != target:  # it is not a pipe
            if not replace:
                require_replaceable(target, draft)
            record(draft, target)


def write_outputs(contents: Mapping[Path, bytes], replace: bool = False) -> None:
    """Write all of these files, or none if one is refused."""
    for target, content in contents.items():
        require_outside_graphs(target)
        if target.is_dir():
            raise InputError("this is a folder; give the name of a file to write", target)
        if not replace and target.is_file() and target.read_bytes() != content:
            require_replaceable(target)
    with ExitStack() as drafts:
        for target, content in contents.items():
            drafts.enter_context(output_file(target, replace)).write_bytes(content)


def require_replaceable(target: Path, draft: Path | None = None) -> None:
    if not is_replaceable(target, draft):
        raise InputError(
            "mvso-kg did not write this file, or it has been edited since, so it was left alone."
            " Choose another name, or give --replace",
            target,
        )


def is_replaceable(target: Path, draft: Path | None = None) -> bool:
    """Whether it is absent, empty, as we wrote it, or the same as what would replace it."""
    if not target.is_file() or not target.stat().st_size:
        return True
    checksum = sha256(target)
    if checksum in (_attribute(target), *recall(_WRITTEN, target.resolve()).split()):
        return True
    return draft is not None and draft.is_file() and checksum == sha256(draft)


def record(draft: Path, target: Path) -> None:
    """Note the draft as ours, before it takes the target's name."""
    checksum = sha256(draft)
    if sys.platform == "linux":
        with suppress(OSError):
            os.setxattr(draft, _ATTRIBUTE, checksum.encode())
    # The checksum before stays too, since a kill may come before the renaming.
    earlier = [one for one in recall(_WRITTEN, target.resolve()).split() if one != checksum]
    remember(_WRITTEN, target.resolve(), " ".join([checksum, *earlier[:1]]))


def _attribute(path: Path) -> str:
    if sys.platform == "linux":
        with suppress(OSError):
            return os.getxattr(path, _ATTRIBUTE).decode(errors="replace")
    return ""

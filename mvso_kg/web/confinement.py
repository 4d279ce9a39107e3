"""Has the operating system take files and the network away from this process, for good."""

import ctypes
import os
import struct
import sys
from pathlib import Path

if sys.platform != "win32":
    import resource

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION, _PATH_BENEATH, _NO_NEW_PRIVILEGES = 1, 1, 38
_READ_FILE, _READ_FOLDER = 1 << 2, 1 << 3
_FILE_RIGHTS = {1: 13, 2: 14, 3: 15, 4: 15}
"""How many rights each version of Landlock has. Later ones have 16."""


def _call(number: int, *arguments: bytes | int | None) -> int:
    typed = (ctypes.c_long(one) if isinstance(one, int) else one for one in (number, *arguments))
    if (result := ctypes.CDLL(None, use_errno=True).syscall(*typed)) < 0:
        raise OSError(ctypes.get_errno(), "Landlock refused")
    return int(result)


def landlock_version() -> int:
    """0 where there is none: off Linux, before kernel 5.13, and in some containers."""
    try:
        return _call(_CREATE_RULESET, None, 0, _ASK_VERSION) if sys.platform == "linux" else 0
    except OSError:
        return 0


def confine_to_reading(folder: Path) -> None:
    """It binds this thread and those that it starts, so it must come before an engine's."""
    version = landlock_version()
    handled = struct.pack("=QQ", (1 << _FILE_RIGHTS.get(version, 16)) - 1, 3 * (version >= 4))
    rules, place = _call(_CREATE_RULESET, handled, len(handled), 0), os.open(folder, os.O_RDONLY)
    _call(_ADD_RULE, rules, _PATH_BENEATH, struct.pack("=Qi", _READ_FILE | _READ_FOLDER, place), 0)
    ctypes.CDLL(None).prctl(*map(ctypes.c_ulong, (_NO_NEW_PRIVILEGES, 1, 0, 0, 0)))
    _call(_RESTRICT_SELF, rules, 0)
    os.close(rules)
    os.close(place)


def open_nothing_more() -> None:
    """With no descriptor to spare, no thread can open a file or a socket."""
    if sys.platform != "win32":
        for limit in (resource.RLIMIT_NOFILE, resource.RLIMIT_CORE):
            resource.setrlimit(limit, (0, 0))

"""Linux's own guards: Landlock for files and signals, and a seccomp filter for sockets and processes.

The numbers are from the kernel's landlock.h, seccomp.h and system-call tables. A guard that the kernel
or a container lacks is left out, and the audit hook then stands alone.
"""

import ctypes
import errno
import os
import platform
import signal
import struct
from collections.abc import Iterable
from contextlib import suppress

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1, 2, 4, 8
RIGHTS_IN_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}  # how many there are; 16 from then on
SET_PDEATHSIG, SET_SECCOMP, SET_NO_NEW_PRIVS = 1, 22, 38
CLONE_THREAD, CLONE3, X32_CALLS = 0x10000, 435, 0x40000000
# For each processor: its audit number, clone, and then socket, execve, execveat, ptrace, setsid, setpgid,
# io_uring_setup and, where they exist, fork and vfork.
CALLS = {
    "x86_64": (0xC000003E, 56, [41, 59, 322, 101, 112, 109, 425, 57, 58]),
    "aarch64": (0xC00000B7, 220, [198, 221, 281, 117, 157, 154, 425]),
}
_libc = ctypes.CDLL(None, use_errno=True)


def _call(function: str, *arguments: int | bytes | None) -> int:
    return int(getattr(_libc, function)(*[ctypes.c_long(a) if isinstance(a, int) else a for a in arguments]))


def die_with_parent() -> None:
    _call("prctl", SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)


def _landlock(readable: Iterable[str], writable: str) -> None:
    if (version := _call("syscall", CREATE_RULESET, None, 0, 1)) < 1:
        return
    everything = 2 ** RIGHTS_IN_VERSION.get(version, 16) - 1
    handled = struct.pack("QQQ", everything, 3 * (version >= 4), 3 * (version >= 6))  # files, TCP, signals
    ruleset = _call("syscall", CREATE_RULESET, handled, len(handled), 0)
    rules = {path: READ_FILE | READ_DIR * os.path.isdir(path) for path in readable}
    for path, rights in (
        rules | {writable: everything - EXECUTE, os.devnull: READ_FILE | WRITE_FILE}
    ).items():
        with suppress(OSError):
            place = os.open(path, os.O_PATH)
            _call("syscall", ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, place), 0)
            os.close(place)
    _call("syscall", RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _seccomp() -> None:
    if platform.machine() not in CALLS or struct.calcsize("P") != 8:
        return
    processor, clone, refused = CALLS[platform.machine()]
    load, if_equal, if_at_least, if_set, answer = 0x20, 0x15, 0x35, 0x45, 0x06
    allow, refuse = (answer, 0, 0, 0x7FFF0000), (answer, 0, 0, 0x50000 | errno.EPERM)
    program = [(load, 0, 0, 4), (if_equal, 1, 0, processor), refuse, (load, 0, 0, 0)]
    program += [(if_at_least, 0, 1, X32_CALLS), refuse]
    for number in refused:
        program += [(if_equal, 0, 1, number), refuse]
    # A filter cannot read clone3's flags. Told that there is none, the C library uses clone.
    program += [(if_equal, 0, 1, CLONE3), (answer, 0, 0, 0x50000 | errno.ENOSYS)]
    program += [(if_equal, 0, 3, clone), (load, 0, 0, 16), (if_set, 1, 0, CLONE_THREAD), refuse, allow]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *line) for line in program))
    _call("prctl", SET_SECCOMP, 2, struct.pack("HP", len(program), ctypes.addressof(code)), 0, 0)


def restrict(readable: Iterable[str], writable: str) -> None:
    """For this thread and all that it starts later."""
    _call("prctl", SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    _landlock(readable, writable)
    _seccomp()

"""What the worker gives up, for good, before it runs anybody's code."""

import ctypes
import errno
import os
import platform
import struct
import sys
from collections.abc import Iterable
from contextlib import suppress

MAX_FILE_BYTES = 64 * 2**20

# System calls by processor: its audit number, clone's number, and the calls to refuse. Those are
# fork, vfork, socket, and the ways to signal, trace or limit another process.
_PROCESSORS = {
    "x86_64": (0xC000003E, 56, (57, 58, 41, 62, 200, 234, 129, 297, 101, 310, 311)),
    "aarch64": (0xC00000B7, 220, (198, 129, 130, 131, 138, 240, 117, 270, 271)),
}
_PIDFD_SEND_SIGNAL, _IO_URING_SETUP, _CLONE3 = 424, 425, 435
_LANDLOCK_CREATE, _LANDLOCK_ADD, _LANDLOCK_RESTRICT = 444, 445, 446
_CLONE_THREAD, _X32 = 0x10000, 0x40000000


def lock_down(memory: int, visible: Iterable[str]) -> list[str]:
    """Apply every limit that this system has, and name those that took effect."""
    if sys.platform == "win32":
        return []
    import resource

    def limit(kind: int, most: int) -> bool:
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (most, most))
            return True
        return False

    limit(resource.RLIMIT_CORE, 0)
    limit(resource.RLIMIT_FSIZE, MAX_FILE_BYTES)
    if sys.platform != "linux":  # where threads are not processes, and memory limits are ignored
        return ["processes"] if limit(resource.RLIMIT_NPROC, 0) else []
    held = ["memory"] if limit(resource.RLIMIT_DATA, memory) else []
    libc = ctypes.CDLL(None)
    _call(libc.prctl, 38, 1, 0, 0, 0)  # PR_SET_NO_NEW_PRIVS, which the next two require
    libc.capset(struct.pack("Ii", 0x20080522, 0), bytes(24))  # root would be exempt from limits
    held += ["files"] if _hide_files(libc, visible) else []
    return held + (["processes", "network"] if _refuse_calls(libc) else [])


def _call(function: "ctypes._NamedFuncPointer", *arguments: int | bytes | None) -> int:
    return int(function(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments)))


def _hide_files(libc: ctypes.CDLL, visible: Iterable[str]) -> bool:
    """Landlock: read what is `visible`, write in the current folder, and open nothing else."""
    version = _call(libc.syscall, _LANDLOCK_CREATE, None, 0, 1)
    if version < 1:
        return False
    everything = (1 << {1: 13, 2: 14}.get(version, 15)) - 1
    write, read, list_folder = 2, 4, 8
    rules = _call(libc.syscall, _LANDLOCK_CREATE, struct.pack("Q", everything), 8, 0)
    rights = {path: read | list_folder * os.path.isdir(path) for path in visible}
    rights |= {".": everything, os.devnull: read | write, "/dev/urandom": read}
    for path, allowed in rights.items():
        with suppress(OSError):
            place = os.open(path, getattr(os, "O_PATH", 0))
            _call(libc.syscall, _LANDLOCK_ADD, rules, 1, struct.pack("=Qi", allowed, place), 0)
            os.close(place)
    return _call(libc.syscall, _LANDLOCK_RESTRICT, rules, 0) == 0


def _refuse_calls(libc: ctypes.CDLL) -> bool:
    """A seccomp filter. A limit on the number of processes would not bind root."""
    if platform.machine() not in _PROCESSORS or sys.maxsize < 2**32:
        return False
    processor, clone, refused = _PROCESSORS[platform.machine()]
    load, if_equal, if_any_bit, answer = 0x20, 0x15, 0x45, 0x06
    allow = (answer, 0, 0, 0x7FFF0000)
    refuse, absent = ((answer, 0, 0, 0x50000 | code) for code in (errno.EPERM, errno.ENOSYS))
    steps = [(load, 0, 0, 4), (if_equal, 1, 0, processor), refuse]
    steps += [(load, 0, 0, 0), (if_any_bit, 0, 1, _X32), refuse]
    for number in (*refused, _PIDFD_SEND_SIGNAL, _IO_URING_SETUP):
        steps += [(if_equal, 0, 1, number), refuse]
    # A filter cannot read clone3's flags. Told that it is absent, the C library uses clone.
    steps += [(if_equal, 0, 1, _CLONE3), absent, (if_equal, 1, 0, clone), allow]
    steps += [(load, 0, 0, 16), (if_any_bit, 0, 1, _CLONE_THREAD), allow, refuse]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    return _call(libc.prctl, 22, 2, program, 0, 0) == 0  # PR_SET_SECCOMP, with a filter

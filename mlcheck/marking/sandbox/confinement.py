"""Keeps a hand-in to its scratch folder: an audit hook on every system, and the kernel's guards on Linux."""

import inspect
import os
import site
import sys
import sysconfig
from collections.abc import Callable, Iterable
from contextlib import suppress
from glob import escape, glob
from pathlib import Path
from typing import Any, NoReturn

# Events from Python's "Audit events table", each with the places of its arguments that are paths.
READS = {"os.listdir": [0], "os.scandir": [0], "os.chdir": [0], "os.getxattr": [0], "os.listxattr": [0]}
WRITES = {
    **{f"os.{name}": [0] for name in ("remove", "rmdir", "mkdir", "truncate", "utime", "chmod", "chown")},
    **{f"os.{name}": [0] for name in ("chflags", "setxattr", "removexattr")},
    **{name: [0, 1] for name in ("os.rename", "os.link", "os.symlink", "_winapi.CreateJunction")},
    **{"sqlite3.connect": [0], "_winapi.CreateFile": [0], "_winapi.CopyFile2": [1]},
}
FORBIDDEN = {
    "start a process": (
        *("subprocess.Popen", "os.system", "os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn"),
        *("os.startfile", "_winapi.CreateProcess", "webbrowser.open"),
    ),
    "use the network": (
        *("socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg", "socket.getaddrinfo"),
        *("socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo", "socket.sethostname"),
    ),
    "interfere with a process": (
        *("os.kill", "os.killpg", "resource.prlimit", "_winapi.OpenProcess", "_winapi.TerminateProcess"),
    ),
    "change the registry": ("winreg.CreateKey", "winreg.DeleteKey", "winreg.DeleteValue", "winreg.SetValue"),
}
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# What Python and its libraries read for themselves: fonts, time zones and random numbers.
SYSTEM_DATA = ["/usr/share/fonts", "/usr/share/zoneinfo", "/etc/localtime", "/dev/urandom", "/proc/self/maps"]
SYSTEM_DATA += ["/System/Library/Fonts", "/Library/Fonts", os.path.expandvars(r"%WINDIR%\Fonts")]
SYSTEM_LIBRARIES = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/etc/ld.so.cache",
    "/nix/store",
]
SYSTEM_LIBRARIES += [
    "/sys/devices/system/cpu",
    "/proc/cpuinfo",
    "/proc/meminfo",
    os.path.join(sys.base_prefix, "lib"),
]


def _refuse(what: str) -> NoReturn:
    raise PermissionError(f"a hand-in may not {what} while it is being marked")


def _pythons_own_files() -> list[str]:
    """Not every folder on the import path, where PYTHONPATH may have put the teacher's own."""
    standard = [sysconfig.get_path("stdlib"), os.path.join(sys.base_prefix, "DLLs")]
    installed = [folder for folder in sys.path if glob(os.path.join(escape(folder), "*.dist-info"))]
    return [*standard, *site.getsitepackages(), *installed, str(Path(__file__).parents[2])]


def _inside(folders: Iterable[str]) -> Callable[[str], bool]:
    prefixes = tuple(os.path.join(os.path.normcase(os.path.realpath(folder)), "") for folder in folders)
    return lambda path: os.path.join(os.path.normcase(os.path.realpath(path)), "").startswith(prefixes)


def _guards(readable: list[str], scratch: str) -> dict[str, Callable[[tuple[Any, ...]], None]]:
    may_read, may_write = _inside([*readable, scratch, os.devnull]), _inside([scratch, os.devnull])

    def check(path: Any, is_writing: bool) -> None:
        if not isinstance(path, int):  # a file that is already open
            name = os.fsdecode(path or ".")
            if is_writing and not may_write(name.removeprefix("file:")):
                _refuse(f"change {name}, which is outside its own folder,")
            if not is_writing and not may_read(name):
                _refuse(f"read {name}, which is outside its own folder,")

    def opening(arguments: tuple[Any, ...]) -> None:
        # An open folder would let later calls name files inside it that this hook could not place.
        check(
            arguments[0],
            bool(arguments[2] & WRITING) or (arguments[1] is None and os.path.isdir(arguments[0])),
        )

    def paths(places: list[int], is_writing: bool) -> Callable[[tuple[Any, ...]], Any]:
        def guard(arguments: tuple[Any, ...]) -> None:
            for place in places:
                check(arguments[place], is_writing)

        return guard

    def always(what: str) -> Callable[[tuple[Any, ...]], None]:
        return lambda arguments: _refuse(what)

    def new_socket(arguments: tuple[Any, ...]) -> None:
        if arguments[1] != 1:  # asyncio makes itself a connected pair of AF_UNIX sockets
            _refuse("use the network")

    def foreign_function(arguments: tuple[Any, ...]) -> None:
        """NumPy and others use ctypes for themselves, so this goes by who is asking."""
        frame = inspect.currentframe()
        while frame and frame.f_globals.get("__name__", "").partition(".")[0] in ("mlcheck", "ctypes"):
            frame = frame.f_back
        if frame and frame.f_code.co_filename.startswith(scratch):
            _refuse("call the system through ctypes")

    return {
        **{event: paths(places, is_writing=False) for event, places in READS.items()},
        **{event: paths(places, is_writing=True) for event, places in WRITES.items()},
        **{event: always(what) for what, events in FORBIDDEN.items() for event in events},
        **{"open": opening, "socket.__new__": new_socket},
        **{"ctypes.dlopen": foreign_function, "ctypes.dlsym": foreign_function},
    }


def _limit_resources() -> None:
    """For sudden demands. The supervisor watches gradual growth, on every system."""
    if sys.platform != "win32":
        import _posixsubprocess
        import resource

        # multiprocessing starts its processes with this, which raises no audit event.
        vars(_posixsubprocess)["fork_exec"] = lambda *arguments: _refuse("start a process")
        for limit, size in [
            (resource.RLIMIT_DATA, 1500),
            (resource.RLIMIT_FSIZE, 100),
            (resource.RLIMIT_CORE, 0),
        ]:
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (size * 2**20, size * 2**20))


def confine(scratch: Path, also_readable: Iterable[Path]) -> None:
    """There is no way back."""
    readable = [*_pythons_own_files(), *SYSTEM_DATA, *map(str, also_readable)]
    guards = _guards(readable, str(scratch))
    _limit_resources()
    if sys.platform == "linux":
        from mlcheck.marking.sandbox import kernel

        library_path = filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep))
        kernel.restrict([*readable, *SYSTEM_LIBRARIES, *library_path], str(scratch))

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in guards:
            guards[event](arguments)

    sys.addaudithook(hook)

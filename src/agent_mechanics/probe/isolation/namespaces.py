"""The Linux calls that give the supervisor a world of its own. They need no privileges."""

import ctypes
import errno
import fcntl
import os
import platform
import re
import socket
import struct
from pathlib import Path

INSIDE = Path("/probe")  # where the trial's folder appears, so that no record names the machine
USER_ID = 1000  # some agents act differently as root

_NEW_MOUNT, _NEW_HOST, _NEW_IPC = 0x20000, 0x4000000, 0x8000000
_NEW_USER, _NEW_PID, _NEW_NETWORK = 0x10000000, 0x20000000, 0x40000000
_READ_ONLY, _REMOUNT, _BIND, _RECURSIVE, _PRIVATE = 1, 0x20, 0x1000, 0x4000, 0x40000
_NO_SUID_DEV_EXEC = 0xE
_DETACH = 2
_SET_CHILD_SUBREAPER = 36
_SET_INTERFACE_FLAGS, _UP_LOOPBACK_RUNNING = 0x8914, 0x49
_PIVOT_ROOT = {"x86_64": 155, "aarch64": 41, "riscv64": 41, "ppc64le": 203, "s390x": 217}

_SYSTEM_FOLDERS = ("usr", "bin", "sbin", "lib", "lib32", "lib64", "nix/store")
# Only these, since /etc can also hold an agent's machine-wide settings.
_FROM_ETC = (
    "alternatives", "ld.so.cache", "ld.so.conf", "ld.so.conf.d", "os-release", "ssl/certs",
    "pki/tls/certs", "pki/ca-trust", "protocols", "services",
)  # fmt: skip
_OWN_ETC = {
    "passwd": f"probe:x:{USER_ID}:{USER_ID}::{INSIDE}/home:/bin/bash\n",
    "group": f"probe:x:{USER_ID}:\n",
    "hosts": "127.0.0.1 localhost probe\n",
    "nsswitch.conf": "passwd: files\ngroup: files\nhosts: files\n",
}
_DEVICES = ("null", "zero", "full", "random", "urandom", "tty")
_DEVICE_LINKS = {
    "fd": "/proc/self/fd", "stdin": "fd/0", "stdout": "fd/1", "stderr": "fd/2", "ptmx": "pts/ptmx",
}  # fmt: skip


def leave_user_and_process_namespaces() -> None:
    """The caller's next child is process 1 of a new tree."""
    user, group = os.geteuid(), os.getegid()
    _call("unshare", _NEW_USER | _NEW_PID)
    Path("/proc/self/setgroups").write_text("deny")
    Path("/proc/self/uid_map").write_text(f"{USER_ID} {user} 1")
    Path("/proc/self/gid_map").write_text(f"{USER_ID} {group} 1")


def enter_own_world(folder: Path, shown: list[str], hidden: list[str], writable: list[str]) -> None:
    """Leaves loopback, the system's programs, `shown` read-only and `folder`/world writable."""
    _call("unshare", _NEW_MOUNT | _NEW_NETWORK | _NEW_HOST | _NEW_IPC)
    socket.sethostname("probe")
    with socket.socket() as handle:
        request = struct.pack("16sh22x", b"lo", _UP_LOOPBACK_RUNNING)
        fcntl.ioctl(handle, _SET_INTERFACE_FLAGS, request)

    _mount("", "/", flags=_RECURSIVE | _PRIVATE)
    root = folder / "root"
    _mount_new("tmpfs", root)
    _mount_new("tmpfs", root / "tmp")
    _mount_new("proc", root / "proc", _NO_SUID_DEV_EXEC)
    _make_devices(root / "dev")
    _make_etc(root)
    for path in [*(f"/{name}" for name in _SYSTEM_FOLDERS), *sorted(shown)]:
        _show(Path(path), root)
    _make_read_only(root)
    for path in hidden:
        _hide(root / path.lstrip("/"), root / "etc" / "empty")
    for real in (Path(path).resolve() for path in writable):
        _bind(real, root / real.relative_to("/"))
    _bind(folder / "world", root / INSIDE.name)
    _mount("", root, flags=_REMOUNT | _BIND | _READ_ONLY)

    os.chdir(root)
    _call("syscall", _PIVOT_ROOT.get(platform.machine(), -1), b".", b".")
    _call("umount2", b".", _DETACH)
    os.chdir("/")


def adopt_orphans() -> None:
    """Without a namespace, this keeps a daemon that the agent starts among our descendants."""
    _call("prctl", _SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _make_devices(dev: Path) -> None:
    for name in _DEVICES:
        if Path("/dev", name).exists():
            _bind(Path("/dev", name), dev / name)
    _mount_new("devpts", dev / "pts", options="newinstance,ptmxmode=0666")
    _mount_new("tmpfs", dev / "shm")
    for name, target in _DEVICE_LINKS.items():
        (dev / name).symlink_to(target)


def _make_etc(root: Path) -> None:
    (root / "etc").mkdir()
    for name, text in {**_OWN_ETC, "empty": ""}.items():
        (root / "etc" / name).write_text(text)
    for name in _FROM_ETC:
        if Path("/etc", name).exists():
            _bind(Path("/etc", name), root / "etc" / name)


def _show(path: Path, root: Path) -> None:
    """Makes `path` work under `root` as it does outside, through any symbolic links on the way."""
    if not os.access(path, os.R_OK):
        return
    for step in [*reversed(path.parents), path]:
        if step.is_symlink():
            twin = root / step.relative_to("/")
            if not twin.is_symlink():
                twin.parent.mkdir(parents=True, exist_ok=True)
                twin.symlink_to(step.readlink())
            onward = step.parent / step.readlink() / path.relative_to(step)
            _show(Path(os.path.normpath(onward)), root)
            return
    twin = root / path.relative_to("/")
    if not (twin.exists() and twin.samefile(path)):
        _bind(path, twin)


def _hide(path: Path, empty_file: Path) -> None:
    if path.is_symlink():
        return
    if path.is_dir():
        _mount("tmpfs", path, "tmpfs", _READ_ONLY)
    elif path.exists():
        _mount(empty_file, path, flags=_BIND)


def _make_read_only(root: Path) -> None:
    """Every mount under `root` that came from outside. A remount does not reach those below it."""
    own = (root, root / "tmp", root / "proc")
    for line in Path("/proc/self/mountinfo").read_bytes().splitlines():
        unescaped = re.sub(rb"\\(\d{3})", lambda m: bytes([int(m[1], 8)]), line.split()[4])
        point = Path(os.fsdecode(unescaped))
        outside_ours = point not in own and not point.is_relative_to(root / "dev")
        if point.is_relative_to(root) and outside_ours and os.access(point, os.F_OK):
            # The kernel refuses a remount that would drop one of these.
            kept = os.statvfs(point).f_flag & _NO_SUID_DEV_EXEC
            try:
                _mount("", point, flags=_REMOUNT | _BIND | _READ_ONLY | kept)
            except OSError as error:
                if error.errno != errno.EINVAL:  # a later mount covers this one
                    raise


def _bind(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if not target.exists():
        target.mkdir() if source.is_dir() else target.touch()
    _mount(source, target, flags=_BIND | _RECURSIVE)


def _mount_new(kind: str, target: Path, flags: int = 0, options: str = "") -> None:
    target.mkdir(parents=True)
    _mount(kind, target, kind, flags, options)


def _mount(
    source: Path | str, target: Path | str, kind: str = "", flags: int = 0, options: str = ""
) -> None:
    names = (os.fsencode(source), os.fsencode(target), kind.encode())
    _call("mount", *names, ctypes.c_ulong(flags), options.encode() or None)


def _call(name: str, *arguments: object) -> None:
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments) != 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{name}: {os.strerror(number)}")

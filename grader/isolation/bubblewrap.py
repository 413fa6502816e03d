"""Bubblewrap's command line: new namespaces, and a file system of only what is named."""

from collections.abc import Sequence
from pathlib import Path

PROGRAM_ID = 2  # the confined process's id in its namespace, after bubblewrap's own

_FILTER_DESCRIPTOR = 9


def command(
    bwrap: str,
    *,
    system: Sequence[Path],
    read: Sequence[Path],
    write: Sequence[Path],
    devices: Sequence[Path],
    hidden: Sequence[Path],
    folder: Path,
    seccomp_filter: Path | None,
) -> list[str]:
    """The words to put before the command to confine."""
    words = [bwrap, "--unshare-all", "--die-with-parent", "--new-session"]
    if seccomp_filter:  # bubblewrap takes it only as an open file
        opener = ["/bin/sh", "-c", f'exec "$@" {_FILTER_DESCRIPTOR}<"$0"', str(seccomp_filter)]
        words = [*opener, *words, "--seccomp", str(_FILTER_DESCRIPTOR)]
    words += ["--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"]
    for path in system:
        if path.is_symlink():
            words += ["--symlink", str(path.readlink()), str(path)]
        else:
            words += ["--ro-bind-try", str(path), str(path)]
    for option, paths in (("--ro-bind-try", read), ("--bind", write), ("--dev-bind", devices)):
        words += [word for path in paths for word in (option, str(path), str(path))]
    for path in hidden:
        words += ["--tmpfs", str(path), "--remount-ro", str(path)]
    words += ["--remount-ro", "/", *([] if devices else ["--remount-ro", "/dev"])]
    return [*words, "--chdir", str(folder), "--"]

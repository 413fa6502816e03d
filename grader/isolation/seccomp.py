"""Seccomp: allows the system calls that computing needs, and none that reach another process.

Every kind of sandbox puts the student's program under this filter.
"""

import ctypes
import errno
import os
from typing import Literal

# A tool is a trusted program, such as the compiler, that works on untrusted input.
Role = Literal["tool", "program", "gpu-program"]

# The sandbox's walls decide which files these may touch.
_FILES = """
    access chdir close close_range creat dup dup2 dup3 faccessat faccessat2 fadvise64 fallocate
    fchdir fdatasync fstat fstatfs fsync ftruncate getcwd getdents getdents64 lseek lstat mkdir
    mkdirat newfstatat pread64 preadv pwrite64 pwritev read readlink readlinkat readv rename
    renameat rmdir stat statfs statx umask unlink unlinkat write writev execve"""
_MEMORY = """
    brk get_mempolicy madvise mbind membarrier mincore mlock mprotect mremap msync munlock munmap
    set_mempolicy"""
_ITSELF = """
    alarm arch_prctl clock_getres clock_gettime clock_nanosleep exit exit_group futex getcpu getegid
    geteuid getgid getgroups getitimer getpgrp getpid getppid getpriority getrandom getresgid
    getresuid getrlimit getrusage gettid gettimeofday getuid nanosleep pause personality prctl
    restart_syscall rseq rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait
    sched_get_priority_max sched_get_priority_min sched_getaffinity sched_getparam
    sched_getscheduler sched_yield set_robust_list set_tid_address setitimer setrlimit sigaltstack
    sysinfo time timer_create timer_delete timer_settime times uname wait4 waitid"""
# For the descriptors that it is given, such as its connection to the judge.
_CHANNELS = """
    epoll_create1 epoll_ctl epoll_pwait epoll_wait eventfd2 pipe pipe2 poll ppoll pselect6 recvfrom
    recvmsg select sendmsg sendto shutdown"""
# The CUDA driver listens on a local socket. Without `connect`, nothing can be reached from one.
_LOCAL_SOCKETS = "bind getsockname getsockopt listen setsockopt"
# These can make shared memory, which outlives its mapping and so escapes the limits on memory.
_SHARED_MEMORY = "memfd_create mmap open openat"
_TRUSTED_TOOLS = "chmod clone fchmod fchmodat fcntl fork ioctl kill tgkill vfork"

_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000
_CLONE_THREAD = 0x10000
_MAP_SHARED, _MAP_ANONYMOUS = 0x1, 0x20
_AF_UNIX, _SOCK_STREAM, _SOCK_SEQPACKET, _SOCK_TYPE = 1, 1, 5, 0xF
# Those that duplicate, flag, lock or seal a descriptor. F_SETOWN could signal another process.
_FCNTL_COMMANDS = (*range(8), 1030, 1031, 1032, 1033, 1034)
# An ioctl's second byte is its family. That of sockets has an equal of F_SETOWN.
_IOCTL_FAMILY, _NVIDIA_MEMORY, _NVIDIA, _WSL = 0xFF00, 0, ord("F") << 8, ord("G") << 8


class _Condition(ctypes.Structure):
    """libseccomp's scmp_arg_cmp."""

    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operation", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    )


def _is(argument: int, value: int, mask: int = 0xFFFFFFFF) -> _Condition:
    masked_equal = 7
    return _Condition(argument, masked_equal, mask, value)


Rule = tuple[str, list[_Condition]]


def _always(*groups: str) -> list[Rule]:
    return [(name, []) for group in groups for name in group.split()]


def _rules(role: Role, process_id: int) -> list[Rule]:
    rules = _always(_FILES, _MEMORY, _ITSELF, _CHANNELS)
    rules += [(name, [_is(0, 0)]) for name in ("prlimit64", "sched_setaffinity")]
    if role == "tool":
        return rules + _always(_SHARED_MEMORY, _TRUSTED_TOOLS)
    # Threads, but no processes: so its own id is the only one that it may signal.
    rules += [("clone", [_is(0, _CLONE_THREAD, _CLONE_THREAD)])]
    rules += [(name, [_is(0, process_id)]) for name in ("kill", "tgkill")]
    rules += [("fcntl", [_is(1, command)]) for command in _FCNTL_COMMANDS]
    return rules + (_for_the_cuda_driver() if role == "gpu-program" else _private_memory_only())


def _for_the_cuda_driver() -> list[Rule]:
    rules = _always(_SHARED_MEMORY, _LOCAL_SOCKETS)
    rules += [("ioctl", [_is(1, each, _IOCTL_FAMILY)]) for each in (_NVIDIA_MEMORY, _NVIDIA, _WSL)]
    return rules + [
        (name, [_is(0, _AF_UNIX), _is(1, kind, _SOCK_TYPE)])
        for name in ("socket", "socketpair")
        for kind in (_SOCK_STREAM, _SOCK_SEQPACKET)
    ]


def _private_memory_only() -> list[Rule]:
    """Only a file open for both reading and writing, such as /dev/zero, maps as shared memory."""
    rules = [("mmap", [_is(3, 0, flag)]) for flag in (_MAP_SHARED, _MAP_ANONYMOUS)]
    return [*rules, ("open", [_is(1, 0, os.O_RDWR)]), ("openat", [_is(2, 0, os.O_RDWR)])]


def restrict(role: Role) -> None:
    """Binds this process for good. Other calls fail as if the kernel were too old to have them."""
    library, context = _filter(role, os.getpid())
    _check(library.seccomp_load(context))


def export(role: Role, process_id: int, descriptor: int) -> None:
    """Writes the filter to an open file, for another program to load."""
    library, context = _filter(role, process_id)
    _check(library.seccomp_export_bpf(context, descriptor))
    library.seccomp_release(context)


def _filter(role: Role, process_id: int) -> tuple[ctypes.CDLL, ctypes.c_void_p]:
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(_FAIL_WITH | errno.ENOSYS))
    for name, conditions in _rules(role, process_id):
        number = library.seccomp_syscall_resolve_name(name.encode())
        if number >= 0:  # otherwise this architecture has no such call
            array = (_Condition * len(conditions))(*conditions)
            _check(library.seccomp_rule_add_array(context, _ALLOW, number, len(array), array))
    return library, context


def _check(result: int) -> None:
    if result < 0:
        raise OSError(f"seccomp failed: {os.strerror(-result)}")

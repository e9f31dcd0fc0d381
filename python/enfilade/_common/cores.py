"""How many threads this process can keep busy."""

import os
from functools import cache

CGROUPS = "/sys/fs/cgroup"


def usable() -> int:
    cores = (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()) or 1
    return min(cores, _quota(CGROUPS) or cores)


@cache
def _quota(folder: str) -> int | None:
    """A container's CPU quota in cores, rounded up, under either version of cgroups."""
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        try:
            quota, period = (int(word) for name in names for word in _words(f"{folder}/{name}"))
        except (OSError, ValueError):  # no such file, or a quota of "max"
            continue
        if quota > 0 and period > 0:
            return -(-quota // period)
    return None


def _words(path: str) -> list[bytes]:
    with open(path, "rb") as file:
        return file.read().split()

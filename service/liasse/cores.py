"""How many cores this process may keep busy."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def usable_cores(root: Path = Path("/")) -> int:
    """A container sees all of its host's cores, however small its quota."""
    has_affinity = hasattr(os, "sched_getaffinity")
    visible = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    return min([visible, *(math.ceil(quota) for quota in _quotas(root) if quota > 0)])


def _quotas(root: Path) -> Iterator[float]:
    """In cores, of this process's control group and of those above it."""
    groups, own = root / "sys/fs/cgroup", Path()
    with suppress(OSError, IndexError):
        own = Path((root / "proc/self/cgroup").read_text().split("0::/")[1].partition("\n")[0])
    second_version = [[groups / each / "cpu.max"] for each in (own, *own.parents)]
    first_version = [groups / "cpu/cpu.cfs_quota_us", groups / "cpu/cpu.cfs_period_us"]
    for files in (*second_version, first_version):
        with suppress(OSError, ValueError):  # "max" stands for no quota.
            quota, period = " ".join(file.read_text() for file in files).split()
            yield int(quota) / int(period)

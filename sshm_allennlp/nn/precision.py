"""Whether bfloat16 pays on this processor."""

from functools import cache
from pathlib import Path


@cache
def has_fast_bfloat16() -> bool:
    try:
        return _is_fast(Path("/proc/cpuinfo").read_text())
    except OSError:
        return False


def _is_fast(cpuinfo: str) -> bool:
    # Without AMX, Intel's bfloat16 instructions are slower than its float32 ones.
    return "amx_bf16" in cpuinfo or ("avx512_bf16" in cpuinfo and "AuthenticAMD" in cpuinfo)

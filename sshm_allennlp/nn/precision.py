"""Whether bfloat16 pays on this processor."""

import os
from functools import cache
from pathlib import Path

# oneDNN, which does torch's bfloat16 and LSTM arithmetic, keeps a kernel for each of the last 1,024
# shapes. Nearly every batch has new ones, so that takes a gigabyte and saves nothing. One batch's
# worth is enough. It reads these when it first runs.
for _cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_cache, "64")


@cache
def has_fast_bfloat16() -> bool:
    try:
        return _is_fast(Path("/proc/cpuinfo").read_text())
    except OSError:
        return False


def _is_fast(cpuinfo: str) -> bool:
    # Without AMX, Intel's bfloat16 instructions are slower than its float32 ones.
    return "amx_bf16" in cpuinfo or ("avx512_bf16" in cpuinfo and "AuthenticAMD" in cpuinfo)

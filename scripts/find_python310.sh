#!/usr/bin/env bash
# Print the path of a Python 3.10: from PATH, else from pyenv, else installed with micromamba.
set -euo pipefail

# Being on PATH is not enough: pyenv leaves a python3.10 there that may refuse to run.
try() {
    "$1" -c 'import sys, ensurepip; assert sys.version_info[:2] == (3, 10); print(sys.executable)' \
        2>/dev/null
}

try python3.10 && exit

if command -v pyenv >/dev/null; then
    for python in "$(pyenv root)"/versions/3.10*/bin/python; do
        try "$python" && exit
    done
fi

if command -v micromamba >/dev/null; then
    prefix="$(cd "$(dirname "$0")/.." && pwd)/.venv-python310"
    try "$prefix/bin/python" && exit
    micromamba create --yes --prefix "$prefix" --override-channels -c conda-forge python=3.10 >&2
    try "$prefix/bin/python" && exit
fi

echo "Found no Python 3.10. Put python3.10 on PATH, or install pyenv's 3.10 or micromamba." >&2
exit 1

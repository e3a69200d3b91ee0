#!/usr/bin/env bash
# Bring the two lists of pins in line with setup.cfg and runtime/pyproject.toml. Needs uv.
# Pins that still fit are kept; further options, such as --upgrade, go to `uv pip compile`.
set -euo pipefail
cd "$(dirname "$0")/.."

compile() {
    uv pip compile setup.cfg --quiet --no-header --no-annotate --python-version 3.10 \
        --extra test --extra vectors --extra plots "$@"
}

compile --universal --extra models --extra dev --extra spark --excludes requirements/allennlp.txt \
    --output-file requirements/current.txt "$@"
compile requirements/allennlp.txt --python-platform linux \
    --output-file requirements/legacy.txt "$@"

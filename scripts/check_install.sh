#!/usr/bin/env bash
# Install the last commit as a user would, into an empty environment outside the checkout: first
# from a wheel, then from a git URL. Each time, train on the shipped demo and predict.
#
# Usage: scripts/check_install.sh [PYTHON]
set -euo pipefail

checkout="$(cd "$(dirname "$0")/.." && pwd)"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT

step() { printf '\n== %s\n' "$*"; }
fail() { echo "$*" >&2; exit 1; }
# Show a command's output only if it fails.
quietly() { "$@" >output.log 2>&1 || { tail -n 50 output.log >&2; fail "Failed: $*"; }; }

train_and_predict() {
    quietly allennlp train "$(sshm path training_configs/demo.jsonnet)" -s run --force \
        --include-package sshm_allennlp \
        --overrides '{"trainer.num_epochs": 1, "data_loader.batches_per_epoch": 3}'
    quietly allennlp predict run/model.tar.gz "$(sshm path fixtures/demo/sentences.jsonl)" \
        --output-file predictions.jsonl --silent --include-package sshm_allennlp
    python - <<'PYTHON'
import json
import sys

from sshm_allennlp.resources import shipped_path

sentences = shipped_path("fixtures/demo/sentences.jsonl")
assert sentences.is_relative_to(sys.prefix), f"{sentences} is not the installed copy"
results = [json.loads(line) for line in open("predictions.jsonl")]
assert len(results) == len(sentences.read_text().splitlines()), results
for result in results:
    assert {"words", "pos", "heads", "deprels", "frames"} <= result.keys(), result
print(f"Trained, and predicted {len(results)} sentences.")
PYTHON
    quietly sshm export run/model.tar.gz demo.sshm
    echo 猫吃了鱼。 >in.txt
    quietly sshm annotate demo.sshm in.txt demo.jsonl
    quietly sshm annotate zh in.txt ready.jsonl
    grep -q '"A1"' ready.jsonl || fail "The ready model found no role."
    quietly allennlp predict "$(sshm path zh)" in.txt --output-file ready.jsonl --silent \
        --include-package sshm_allennlp
    grep -q '"A1"' ready.jsonl || fail "The ready archive found no role."
}

"${1:-python3}" -m venv "$scratch/venv"
cd "$scratch"
unset PYTHONPATH
export PATH="$(pwd -P)/venv/bin:$PATH" PYTHONUTF8=1

# The pins only choose versions. What gets installed is what the package asks for.
stack=$(python -c 'import sys; print("legacy" if sys.version_info < (3, 11) else "current")')
install() { quietly pip install --no-compile -c "$checkout/requirements/$stack.txt" "$@"; }

step "From a wheel, on $(python --version)"
git clone --quiet "$checkout" source
quietly pip wheel --no-deps --wheel-dir dist ./source
rm -rf source
install dist/*.whl

if [ "$stack" = current ]; then
    step "Without AllenNLP, the import says how to add it"
    python -c 'import sshm_allennlp' 2>import.log && fail "The import succeeded."
    grep -F 'pip install --no-deps allennlp==2.10.1' import.log || fail "$(cat import.log)"
    install --no-deps allennlp==2.10.1
fi
train_and_predict

step "Beside the runtime, and after that is uninstalled, we say how to mend it"
install --no-deps "git+file://$checkout#subdirectory=runtime"
sshm annotate zh in.txt ready.jsonl 2>warning.log
grep -F 'are both installed' warning.log || fail "$(cat warning.log)"
quietly pip uninstall --yes sshm-runtime
python -c 'import sshm_allennlp' 2>import.log && fail "The import succeeded."
grep -F 'pip install --force-reinstall --no-deps' import.log || fail "$(cat import.log)"

step "From a git URL"
quietly pip uninstall --yes sshm-allennlp
install "git+file://$checkout"
train_and_predict

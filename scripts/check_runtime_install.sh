#!/usr/bin/env bash
# Install the last commit's runtime as a user would, into an empty environment outside the
# checkout: from its folder, from a wheel and from a git URL. Each time, use it.
#
# Usage: scripts/check_runtime_install.sh [PYTHON]
set -euo pipefail

checkout="$(cd "$(dirname "$0")/.." && pwd)"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT

fail() { echo "$*" >&2; exit 1; }
quietly() { "$@" >output.log 2>&1 || { tail -n 50 output.log >&2; fail "Failed: $*"; }; }

install_and_use() {
    printf '\n== The runtime from %s, on %s\n' "$1" "$(python --version)"
    quietly pip uninstall --yes sshm-runtime
    quietly pip install "$2"
    for heavy in torch allennlp spacy sshm_allennlp; do
        if python -c "import $heavy" 2>/dev/null; then fail "$heavy was installed."; fi
    done
    echo 猫吃了鱼。 >in.txt
    quietly sshm annotate zh in.txt out.csv
    grep -q 鱼 out.csv || fail "The ready model found no role."
    echo 'The cat ate the fish.' >english.txt
    quietly sshm annotate en english.txt english.csv
    grep -q 'the fish' english.csv || fail "The English model found no role."
    quietly sshm annotate zh in.txt out.html
    quietly sshm annotate "$checkout/fixtures/exported/pairs.sshm" in.txt out.conllu
    quietly sshm convert out.conllu out.conll09 --to conll09
    quietly sshm score out.conll09 out.conll09
    if sshm annotate "$checkout/fixtures/archive/pairs.tar.gz" in.txt - 2>error.log; then
        fail "An archive ran without the plugin."
    fi
    grep -qF 'pip install .' error.log || fail "$(cat error.log)"
}

"${1:-python3}" -m venv "$scratch/venv"
cd "$scratch"
unset PYTHONPATH
export PATH="$(pwd -P)/venv/bin:$PATH"

git clone --quiet "$checkout" source
install_and_use "its folder" ./source/runtime
[ -z "$(git -C source status --short --ignored)" ] || fail "The install left files in the clone."
megabytes=$(du -sm --apparent-size venv | cut -f1)
echo "The environment takes $megabytes MiB."
[ "$megabytes" -le 314 ] || fail "That is over 330 MB."
ls venv/lib/*/site-packages/sshm_runtime-*/licenses/LICENSE >/dev/null

printf '\n== The large model\n'
if sshm annotate zh-large in.txt - 2>error.log; then fail "zh-large ran before it was added."; fi
grep -qF 'pip install ./models/zh-large' error.log || fail "$(cat error.log)"
quietly pip install ./source/models/zh-large
quietly sshm annotate zh-large in.txt large.csv
grep -q 鱼 large.csv || fail "The large model found no role."

# Once is enough: on Python 3.10, `make test-legacy` runs them.
if python -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    printf '\n== Its tests, without torch\n'
    python -m venv --without-pip tested
    quietly python -m pip --python tested install --no-compile "./source/runtime[test]"
    (cd source && ../tested/bin/python -m pytest -q -p no:cacheprovider runtime/tests)
fi

quietly pip wheel --no-deps --wheel-dir dist ./source/runtime
rm -rf source
install_and_use "a wheel" dist/*.whl
install_and_use "a git URL" "git+file://$checkout#subdirectory=runtime"

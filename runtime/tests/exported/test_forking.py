import os
import subprocess
import sys

import pytest

PROGRAM = """
import os, signal, sys, sshm
analyser, text = sshm.load(threads=2), "Tom" + chr(0x6765) * 40
expected = analyser(text).to_json()
for is_used in (False, True):
    if not (child := os.fork()):
        signal.alarm(120)  # so that one which hangs does not outlive the test
        sys.exit(is_used and analyser(text).to_json() != expected)
    assert os.waitpid(child, 0)[1] == 0
assert analyser(text).to_json() == expected
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
def test_a_forked_child_of_a_model_with_threads_works_and_exits():
    subprocess.run([sys.executable, "-c", PROGRAM], check=True)

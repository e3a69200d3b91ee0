import io
import sys

import pytest

from sshm.cli import main


@pytest.mark.parametrize("encoding, errors", [("cp1252", "strict"), ("ascii", "surrogateescape")])
def test_help_is_shown_on_a_console_that_lacks_chinese(monkeypatch, encoding, errors):
    console = io.TextIOWrapper(io.BytesIO(), encoding, errors, write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    with pytest.raises(SystemExit) as ending:
        main(["annotate", "--help"])
    assert ending.value.code == 0 and b"--column" in console.buffer.getvalue()

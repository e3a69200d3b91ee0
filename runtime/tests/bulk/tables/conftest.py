import pytest

from sshm.bulk.opening import Reading, open_input


@pytest.fixture
def rows(tmp_path):
    """By number, each row's cells, or else why it fails. No model is needed for that."""

    def rows(content, name="table", column="内容", **reading):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        with open_input(path, Reading(column=column, **reading)) as opened:
            return {each.number: each.record.get("error", each.cells) for each in opened.items()}

    return rows

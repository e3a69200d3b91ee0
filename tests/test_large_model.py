"""The file of zh-large, which the install check opens by its name."""

from pathlib import Path

import sshm

FILE = Path(__file__).parents[1] / "models/zh-large/sshm_zh_large/zh-large.sshm"


def test_it_finds_names_roles_and_status_in_either_script():
    for sentence in sshm.load(FILE)("枫桥控股拟并购蓝湾药业。楓橋控股擬並購藍灣藥業。"):
        buyer, target = sentence.text[:4], sentence.text[7:11]
        assert [(each.type, each.text) for each in sentence.entities] == [
            ("ORG", buyer),
            ("ORG", target),
        ]
        frame = sentence.frames[-1]
        assert {each.role: each.text for each in frame.arguments} == {"A0": buyer, "A1": target}
        assert frame.status == "planned"


def test_it_fits_in_80_megabytes():
    assert FILE.stat().st_size <= 80e6

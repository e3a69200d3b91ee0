import pytest

import sshm
from sshm.words.dictionary_file import read_dictionary


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "青禾科技\r\n\r\n Blue Lake \u200b\r\n"),
        ("a.txt", "青禾科技 5 nz\nBlue Lake 3 ORG\n"),
        ("a.txt", "青禾科技\u30005\nBlue Lake nz 3"),
        ("a.txt", "青禾科技\t5\tnz\nBlue Lake\t\t\n"),
        ("a.txt", '"青禾科技",5,nz\nBlue Lake,5,nz\n'),
        ("a.txt", '青禾科技，5，nz\n"Blue Lake"\n'),
        ("a.CSV", '词语,备注\n青禾科技,"客户, 北京"\n"Blue Lake",供应商\n,\n'),
        ("a.csv", 'word;count\n"青禾科技";5\nBlue Lake;7\n'),
        ("a.csv", "青禾科技 5 nz\nBlue Lake\n"),
    ],
)
def test_a_dictionary_file_as_people_save_it(tmp_path, name, content, encoding):
    (tmp_path / name).write_bytes(content.encode(encoding))
    assert read_dictionary(tmp_path / name) == ["青禾科技", "Blue Lake"]


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("iPhone 15", "iPhone 15"),
        ("kWh 15", "kWh"),
        ("青禾科技 nz", "青禾科技"),
        ("machine learning", "machine learning"),
        ("Acme, Inc.", "Acme, Inc."),
        ("1,350", "1,350"),
        ('"5"" 屏, 大",3', '5" 屏, 大'),
        ("名称", "名称"),
    ],
)
def test_a_line_that_could_be_misread(tmp_path, line, entry):
    (tmp_path / "a.txt").write_text(line, encoding="utf-8")
    assert entry in read_dictionary(tmp_path / "a.txt")


@pytest.mark.parametrize("line", ['"青禾,5', "青\u200b禾"])
def test_a_bad_line_is_named(tmp_path, line):
    (tmp_path / "a.csv").write_text(f"好\n{line}\n", encoding="utf-8")
    with pytest.raises(sshm.InputError, match=r"a\.csv, line 2"):
        read_dictionary(tmp_path / "a.csv")


@pytest.mark.parametrize(
    "settings", [{"wrapped": "no"}, {"language": 5}, {"user_dictionary": 5}, {"dictionary": []}]
)
def test_a_wrong_setting_is_named(settings):
    with pytest.raises(sshm.InputError, match=f"segmenter.{next(iter(settings))}"):
        sshm.load(segmenter=settings)


def test_the_ready_model_keeps_entries_and_whole_tokens():
    analyser = sshm.load(segmenter={"user_dictionary": ["Blue Lake", "kWh", "Yahoo!"]})
    first, second = analyser("Blue Lake和Yahoo!用电300kWh。他于2024-03-15学了C++。")
    assert {"Blue Lake", "Yahoo!", "kWh"} <= set(first.words)
    assert {"2024-03-15", "C++"} <= set(second.words)


def test_radicals_get_the_analysis_of_ordinary_characters():
    analyser = sshm.load()
    (given,), (ordinary,) = analyser(["他们\u2f63产汽\u2ecb。", "他们生产汽车。"])
    assert given.text == "他们\u2f63产汽\u2ecb。"
    assert (given.offsets, given.tags, given.heads) == (
        ordinary.offsets,
        ordinary.tags,
        ordinary.heads,
    )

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
        ("a.csv", "序号,词语\n1,青禾科技\n2,Blue Lake\n3,\n"),
        ("a.csv", "\n编号;公司;备注\n17;青禾科技;客户\n5;Blue Lake\n"),
        ("a.csv", ",word\n0,青禾科技\n1,Blue Lake\n"),
        ("a.tsv", "类别\t关键词\n客户\t青禾科技\n\tBlue Lake\n"),
        ("a.csv", "青禾科技,名称\nBlue Lake,地点\n"),
        ("a.csv", "sep=,\n客户名单,\n\n序号,词语\n1,青禾科技\n2,Blue Lake\n"),
        ("a.csv", "1,青禾科技,5\n2,Blue Lake,7\n"),
        ("a.txt", "1. 青禾科技\n2、Blue Lake\n"),
        ("a.txt", "青禾科技、Blue Lake、\n"),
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
        ("1.5倍\n2.0版", "1.5倍"),
        ("360,5,nt\n12306,5,nt", "360"),
        ("走私、贩卖毒品罪\n盗窃罪", "走私、贩卖毒品罪"),
        ('"走私、贩卖毒品罪"', "走私、贩卖毒品罪"),
    ],
)
def test_a_line_that_could_be_misread(tmp_path, line, entry):
    (tmp_path / "a.txt").write_text(line, encoding="utf-8")
    assert entry in read_dictionary(tmp_path / "a.txt")


def test_a_dictionary_without_words_gets_a_warning(tmp_path, caplog):
    (tmp_path / "a.csv").write_text("词语,词频\n", encoding="utf-8")
    assert read_dictionary(tmp_path / "a.csv") == [] and "has no words" in caplog.text


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize("separator", "、，,；\t ")
def test_a_dictionary_on_one_line(tmp_path, name, separator):
    (tmp_path / name).write_text(separator.join("甲乙丙"), encoding="utf-8")
    assert read_dictionary(tmp_path / name) == ["甲", "乙", "丙"]


@pytest.mark.parametrize("content", ["序号,类型,词语\n1,LOC,一点点", "1,一点点,LOC\n2,奔驰,ORG"])
def test_a_numbered_entry_keeps_its_type(tmp_path, content):
    (tmp_path / "a.csv").write_text(content, encoding="utf-8")
    (sentence,) = sshm.load(segmenter={"user_dictionary": tmp_path / "a.csv"})("一点点很好。")
    assert [(each.text, each.type) for each in sentence.entities] == [("一点点", "LOC")]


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

import json
from pathlib import Path

import pytest

from sshm.formats import read_corpus
from sshm.formats.ctb.split import FILE_NUMBERS
from sshm.io import CorpusError

FOLDER = Path(__file__).parents[3] / "fixtures" / "ctb"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))
GOOD = "( (IP (NP-SBJ (NN 雨))\n      (VP (VV 停))) )\n"


def as_expected(sentences):
    return [
        {
            "words": " ".join(sentence.words),
            "tags": " ".join(sentence.tags["pos"]),
            "heads": " ".join(map(str, sentence.heads)),
        }
        for sentence in sentences
    ]


@pytest.mark.parametrize("name", EXPECTED)
def test_every_genre(name, caplog):
    assert as_expected(read_corpus(FOLDER / name)) == EXPECTED[name]["sentences"]
    assert ("dropped 1 tree" in caplog.text) == bool(EXPECTED[name]["empty_trees_dropped"])


@pytest.mark.parametrize("split", ["train", "dev", "test", "all"])
def test_a_split_of_the_distribution(save, tmp_path, split):
    for name in EXPECTED:
        for copy in ("utf-8", "gbk"):
            save((FOLDER / name).read_bytes(), f"data/{copy}/bracketed/{name}")
        save("雨 停", f"data/utf-8/segmented/{name}.seg")
    save("The Chinese Treebank", "docs/index.txt")
    files = [file for file in EXPECTED.values() if split in (file["split"], "all")]
    expected = [sentence for file in files for sentence in file["sentences"]]
    assert as_expected(read_corpus(tmp_path, split=split)) == expected
    assert as_expected(read_corpus(f"{tmp_path}#{split}", split="dev")) == expected


def test_a_misspelt_split():
    with pytest.raises(CorpusError, match="no split is called 'valid'"):
        list(read_corpus(f"{FOLDER}#valid"))


def test_the_parts_are_disjoint_and_have_the_published_sizes():
    train, dev, test = (FILE_NUMBERS[name] for name in ("train", "dev", "test"))
    assert sorted([*train, *dev, *test]) == list(range(1, 4412))
    assert (len(dev), len(test)) == (488, 532)
    # Where the authors' script departs from the published lists.
    assert {2311, 2330, 4087} <= test and {401, 409} <= dev and {618, 4262} <= train


@pytest.mark.parametrize(
    "tree, zhang_clark, penn2malt",
    [
        ("(CP (IP (VP (VV 买))) (DEC 的))", (0, 1), (2, 0)),
        ("(NP (NN 首都) (NR 北京))", (0, 1), (2, 0)),
        ("(VRD (VV 修) (VA 好))", (0, 1), (2, 0)),
        ("(XYZ (NN 甲) (NN 乙))", (2, 0), (2, 0)),
    ],
)
def test_both_tables_of_head_rules(save, tree, zhang_clark, penn2malt):
    assert next(read_corpus(save(tree))).heads == list(zhang_clark)
    assert next(read_corpus(save(tree), head_rules="penn2malt")).heads == list(penn2malt)


def test_relations():
    relations = [" ".join(sentence.relations) for sentence in read_corpus(FOLDER)]
    assert relations[2:5] == [
        "SUB NMOD VMOD SUB VMOD ROOT AMOD OBJ P",  # 居民 捐赠 的 图书 已经 超过 三千 册 。
        "SUB ROOT VMOD DEP PMOD OBJ OBJ P",  # 馆长 打算 在 春节 前 举办 书展 。
        "SUB ROOT DEP NMOD PRD P",  # 周堃 是 山村 的 木匠 。
    ]
    assert relations[7] == "VMOD SUB ROOT VC P"  # 明天 山区 会 下雪 。


@pytest.mark.parametrize(
    "text",
    [
        f"<S ID=1>{GOOD.strip()}</S>\n",
        f"<HEADER>\n(never closed)\n{GOOD}",
        f"<DATE>\n(1996)\n</DATE>\n{GOOD}",
        GOOD.replace(" ", "\n"),
    ],
)
def test_other_layouts(save, text):
    assert [s.words for s in read_corpus(save(text), format="ctb")] == [["雨", "停"]]


@pytest.mark.parametrize(
    "broken, line, cause",
    [
        ("( (IP (NN 猫)\n</S>\n", 3, "2 open bracket"),
        ("( (IP (NN 猫)\n", 3, "2 open bracket"),
        ("( (IP (NN 猫)))\n   (VP (VV 叫))) )\n", 4, "outside any tree"),
        ("( (IP ((NP) (NN 猫))) )\n", 3, "'NP' has no word"),
        ("( (IP (NN 小 猫)) )\n", 3, "of its own"),
    ],
)
def test_a_broken_tree_costs_only_itself(save, broken, line, cause):
    path = save(GOOD + broken + GOOD)
    with pytest.raises(CorpusError, match=f":{line}: .*{cause}"):
        list(read_corpus(path))
    assert [s.words for s in read_corpus(path, skip_bad=True)] == [["雨", "停"]] * 2


def test_bad_bytes_after_the_trees_are_reported(save, caplog):
    assert len(list(read_corpus(save(GOOD.encode() + b"\xff")))) == 1
    assert ":3: ignored undecodable bytes" in caplog.text

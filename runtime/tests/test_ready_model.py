"""What the shipped model says of sentences that it was not trained on."""

from pathlib import Path

import pytest

import sshm

ROOT = Path(__file__).parents[2]

# A sentence, a predicate of it, that frame's core roles, and whether it is negated.
MEANINGS = {
    "把": ("小赵把花瓶摔碎了。", "摔碎", {"A0": "小赵", "A1": "花瓶"}, False),
    "被": ("那把伞被邻居借走了。", "借走", {"A0": "邻居", "A1": "那把伞"}, False),
    "control, outer verb": ("她不想学钢琴。", "想", {"A0": "她", "A1": "学钢琴"}, True),
    "control, inner verb": ("她不想学钢琴。", "学", {"A0": "她", "A1": "钢琴"}, False),
    "尚未": ("医院尚未公布检查结果。", "公布", {"A0": "医院", "A1": "检查结果"}, True),
    "没 before 收到": ("他们还没收到钱。", "收到", {"A0": "他们", "A1": "钱"}, True),
    "不得不": ("她不得不辞掉工作。", "辞掉", {"A0": "她", "A1": "工作"}, False),
    "one phrase": ("海关扣留了五名旅客。", "扣留", {"A0": "海关", "A1": "五名旅客"}, False),
    "a speaker": ("他说学校将修建新的食堂。", "修建", {"A0": "学校", "A1": "新的食堂"}, False),
    "a relative clause": ("爷爷种的西瓜很甜。", "种", {"A0": "爷爷", "A1": "西瓜"}, False),
    "Traditional": ("銀行沒有批准這筆貸款。", "批准", {"A0": "銀行", "A1": "這筆貸款"}, True),
}


@pytest.fixture(scope="module")
def analyser():
    return sshm.load()


@pytest.mark.parametrize("kind", MEANINGS)
def test_who_did_what_to_whom(analyser, kind):
    text, predicate, roles, negated = MEANINGS[kind]
    (sentence,) = analyser(text)
    frame = {sentence.predicate_text(each): each for each in sentence.frames}[predicate]
    core = [(each.role, each.text) for each in frame.arguments if not each.role.startswith("AM")]
    assert (sorted(core), frame.negated) == (sorted(roles.items()), negated)


def test_those_sentences_are_not_training_text():
    files = [*ROOT.glob("recipes/zh/labels/*.jsonl"), *ROOT.glob("recipes/zh/text/*.txt")]
    training = "".join(file.read_text("utf-8") for file in files).replace(" ", "")
    assert "没收到" in training
    assert [text for text, *_ in MEANINGS.values() if text[:-1] in training] == []


def test_names_and_todays_universal_dependencies(analyser):
    (sentence,) = analyser("王建华在上海参观了复旦大学。")
    assert [(each.type, each.text) for each in sentence.entities][:2] == [
        ("PER", "王建华"),
        ("LOC", "上海"),
    ]
    verb = sentence.words.index("参观")
    assert (sentence.upos[verb], sentence.pos[verb], sentence.heads[verb]) == ("VERB", "VV", 0)
    assert "obj" in sentence.deprels  # release 1 called it dobj


def test_a_verb_that_the_treebank_cuts_in_two_is_shown_whole(analyser):
    (sentence,) = analyser("这座桥位于城东。")
    assert [sentence.predicate_text(frame) for frame in sentence.frames] == ["位于"]


def test_both_shipped_files_fit_in_40_megabytes():
    files = ["runtime/sshm/models/zh.sshm", "sshm_allennlp/models/zh.tar.gz"]
    assert sum((ROOT / file).stat().st_size for file in files) <= 40e6

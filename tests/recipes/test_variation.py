from random import Random

from recipes.common.names import NameSwapper
from recipes.zh.variation import carelessly_typed, with_commas
from sshm.document import NAMES, Argument, Frame, Sentence


def sentence(surname, given):
    words = ["昨天", "，", surname, given, "走", "。"]
    tags = {
        "pos": ["NT", ",", "NNP", "NNP", "VV", "."],
        NAMES: ["O", "O", "B-PER", "I-PER", "O", "O"],
    }
    frames = [Frame(5, arguments=[Argument(4, "A0", (3, 4))])]
    return Sentence(words, tags, [5, 5, 4, 5, 0, 5], ["dep"] * 6, frames)


def test_careless_typing_drops_punctuation_and_keeps_the_roles():
    typed = [carelessly_typed(sentence("李", "四"), Random(seed)) for seed in range(20)]
    assert {each.text for each in typed} == {"昨天，李四走", "昨天李四走"}
    assert {each.phrase(each.frames[0].arguments[0].span) for each in typed} == {"李四"}


def test_swapping_changes_names_alone():
    swap = NameSwapper([sentence("李", "四"), sentence("王", "小明")], Random(0))
    swapped = {swap(sentence("李", "四")).text for _ in range(50)}
    assert swapped == {f"昨天，{name}走。" for name in ("李四", "王小明", "李小明", "王四")}


def test_a_model_sees_a_comma_for_a_pause():
    assert with_commas("东西收到了 质量不错") == "东西收到了，质量不错"

import numpy as np

from sshm.exported.inputs import Dictionary
from sshm.features.lookups import bigrams, dictionary_slots, spelt_out


def test_a_dictionary_word_marks_each_of_its_characters():
    assert dictionary_slots("大学生们", {"大学": 1, "学生": 2, "大学生": 3}).tolist() == [
        [1, 0, 3, 0, 0, 0, 0, 0, 0],
        [2, 1, 0, 3, 0, 0, 0, 0, 0],
        [0, 2, 0, 0, 3, 0, 0, 0, 0],
        [0] * 9,
    ]


def test_no_dictionary_word_runs_from_one_sentence_into_the_next():
    slots = Dictionary([["大学"]])(["很大", "学"], np.array([[True, True], [True, False]]))["slots"]
    assert not slots.any()


def test_characters_and_their_neighbours():
    assert spelt_out(["Blue Lake", "的", " "]) == ("BlueLake的 ", [1, 0, 0, 0, 0, 0, 0, 0, 1, 1])
    assert bigrams("猫吃") == ["猫吃", "吃$"]

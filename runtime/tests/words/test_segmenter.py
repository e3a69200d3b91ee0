import random
import subprocess
import sys
import unicodedata

import pytest
import spacy

from sshm.errors import InputError
from sshm.words.segmenter import Segmenter

FAMILY = "👨\u200d👩\u200d👧"


@pytest.fixture(scope="module")
def chinese():
    return Segmenter()


@pytest.fixture(scope="module")
def english():
    return Segmenter(language="en")


def words(segmenter, text):
    return [text[start:end] for start, end in segmenter.words(text)]


def sentences(segmenter, text):
    return [text[each[0][0] : each[-1][1]] for each in segmenter.sentences(text)]


def test_offsets_survive_wide_spaces_emoji_and_rare_characters(chinese):
    text = f" 小林\u3000买了 ３ 本书{FAMILY}，送给𠮷田。"
    found = words(chinese, text)
    assert "".join(found) == "".join(text.split())
    assert {"小林", "３", FAMILY, "，"} <= set(found)


@pytest.mark.parametrize(
    "word",
    [
        "……",
        "——",
        "3.5",
        "３．５",
        "1,200",
        "12:30",
        "45%",
        "3.5亿",
        "第3",
        "iPhone15",
        "F-16",
        "2.5kg",
        "cafe\u0301",
        "J.K.",
        "https://example.org/a?b=1",
        "li@example.org",
        "🇨🇳",
        "👍🏽",
        "1\ufe0f\u20e3",
    ],
)
def test_stays_whole(chinese, word):
    assert words(chinese, f"我们喜欢{word}的样子") == ["我们", "喜欢", word, "的", "样子"]


def test_chinese_punctuation_between_digits_is_not_a_number(chinese):
    assert words(chinese, "3，500。2") == ["3", "，", "500", "。", "2"]


def test_zero_width_spaces_and_controls_are_no_words(chinese):
    assert words(chinese, "\ufeff她\u200b笑\x00\x1b") == ["她", "笑"]


@pytest.mark.parametrize("text", ["", " \u3000\n", "\u200b"])
def test_blank_text_has_no_sentences(chinese, english, text):
    assert chinese.sentences(text) == english.sentences(text) == chinese.words(text) == []


def test_other_languages_use_their_spacy_rules():
    german = Segmenter(language="de")
    assert words(german, f"Hunde usw. {FAMILY}!") == ["Hunde", "usw.", FAMILY, "!"]


def test_a_pipeline_brings_its_own_tokens_and_boundaries(tmp_path):
    nlp = spacy.blank("en")
    nlp.tokenizer.add_special_case("gimme", [{"ORTH": "gim"}, {"ORTH": "me"}])
    nlp.add_pipe("sentencizer", config={"punct_chars": [";"]})
    nlp.to_disk(tmp_path)
    segmenter = Segmenter(pipeline=str(tmp_path))
    assert words(segmenter, "gimme that") == ["gim", "me", "that"]
    assert sentences(segmenter, "One. Two; three") == ["One. Two;", "three"]


def test_a_long_stream_of_new_words_is_forgotten(monkeypatch):
    monkeypatch.setattr("sshm.words.segmenter._MOST_REMEMBERED_WORDS", 50)
    segmenter = Segmenter(language="de")
    for number in range(200):
        assert segmenter.sentences(f"room {number:03}") == [[(0, 4), (5, 8)]]
    assert len(segmenter._find_words._nlp.vocab) < len(spacy.blank("de").vocab) + 60


def test_user_dictionary():
    segmenter = Segmenter(user_dictionary=["青禾科技", "20台", "C++", "台电"])
    assert words(segmenter, "青禾科技用C++了") == ["青禾科技", "用", "C++", "了"]
    assert words(segmenter, "仓库有20台电脑")[2:] == ["20台", "电脑"]
    in_a_number = words(Segmenter(user_dictionary=["20台"]), "仓库有520台电脑。")
    assert in_a_number == ["仓库", "有", "520", "台", "电脑", "。"]


def test_corpus_words_set_the_standard_in_either_script(chinese):
    rng = random.Random(0)
    filler = ["".join(chr(rng.randrange(0x3400, 0x4D00)) for _ in "ab") for _ in range(5000)]
    tuned = Segmenter(["圖書", "館", *filler])
    assert words(chinese, "图书馆") == ["图书馆"]
    assert words(tuned, "图书馆") == ["图书", "馆"]
    assert words(tuned, "圖書館") == ["圖書", "館"]


@pytest.mark.parametrize(
    ("settings", "key"),
    [
        ({"language": "klingon"}, "language"),
        ({"pipeline": "no_such_pipeline"}, "pipeline"),
        ({"pipeline": "pytest"}, "pipeline: the package 'pytest' is no spaCy pipeline"),
        ({"language": "de", "user_dictionary": ["a"]}, "user_dictionary"),
        ({"user_dictionary": ["two\tcells"]}, "user_dictionary"),
    ],
)
def test_a_wrong_setting_is_named(settings, key):
    with pytest.raises(InputError, match=f"segmenter.{key}"):
        Segmenter(**settings)


@pytest.mark.parametrize("language", ["chinese", "english"])
def test_no_visible_character_is_lost(request, language):
    segmenter = request.getfixturevalue(language)
    rng = random.Random(1)
    tricky = '猫吃了鱼。！“”《》（）" \n\r\t.,-@/1a第万\u200d\u200b\u0301\ufe0f\x00\x1c\ud800👨🇨'
    for _ in range(500):
        text = "".join(
            rng.choice(tricky) if rng.random() < 0.8 else chr(rng.randrange(0x110000))
            for _ in range(rng.randrange(40))
        )
        offsets = [pair for sentence in segmenter.sentences(text) for pair in sentence]
        assert offsets == segmenter.words(text)
        covered = [index for start, end in offsets for index in range(start, end)]
        assert covered == sorted(set(covered))
        for index, character in enumerate(text):
            if character.isspace():
                assert index not in covered
            elif unicodedata.category(character) not in ("Cc", "Cf"):
                assert index in covered


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("他参观了十三陵", "十三陵"),
        ("他等了三十年", "三十"),
        ("他十分高兴", "十分"),
        ("万一下雨呢", "万一"),
    ],
)
def test_a_numeral_is_a_word_unless_a_listed_name_holds_it(chinese, text, word):
    assert word in words(chinese, text)


def test_radicals_are_cut_like_the_characters_they_stand_for(chinese):
    assert chinese.words("他们\u2f63产汽\u2ecb。") == chinese.words("他们生产汽车。")


def test_chinese_needs_neither_spacy_nor_the_state_of_jieba(chinese, tmp_path):
    (tmp_path / "tiny.txt").write_text("了苹 9 n\n", encoding="utf-8")
    program = """
import sys
sys.modules["spacy"] = None
import sshm
assert "jieba" not in sys.modules
import jieba
jieba.dt.tmp_dir = "."
jieba.set_dictionary("tiny.txt")
jieba.add_word("们吃", 10**9)
jieba.del_word("苹果")
from sshm.words.segmenter import Segmenter
print(Segmenter().sentences("我们吃了苹果。很甜。"))
assert len(Segmenter(language="en").sentences("It rained. We can't go.")) == 2
try:
    Segmenter(language="de")
except sshm.InputError as error:
    print(error)
"""
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    found, message = run.stdout.splitlines()
    assert found == str(chinese.sentences("我们吃了苹果。很甜。"))
    assert "segmenter.language" in message and "pip install spacy" in message

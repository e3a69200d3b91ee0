import pytest

from sshm.languages import CHINESE, ENGLISH, language_of
from sshm.text.scripts import is_foreign

ENGLISH_TEXT = ["The firm did not pay its staff.", "Zoë wrote 你好 on the wall of the café."]
CHINESE_TEXT = [
    "公司没有支付工资。",
    "我的iPhone 15 Pro Max坏了",
    "他在奈雪の茶买了一杯奶茶。",
    "这首歌在日本以「さくら」为名发行，当年卖出了三十万张唱片。",
]
OTHER_TEXT = [
    "東京都は新しい計画を発表した。",
    "회사는 임금을 지급하지 않았다.",
    "Компания не выплатила зарплату.",
]


@pytest.mark.parametrize("text", ENGLISH_TEXT + CHINESE_TEXT + OTHER_TEXT)
def test_text_in_another_script_is_foreign(text):
    assert is_foreign(text, CHINESE) == (text not in CHINESE_TEXT)
    assert not is_foreign(text, language_of("ru"))


def test_what_is_foreign_to_english():
    assert not any(is_foreign(text, ENGLISH) for text in ENGLISH_TEXT)
    assert all(is_foreign(text, ENGLISH) for text in [CHINESE_TEXT[0], *OTHER_TEXT])


@pytest.mark.parametrize(
    "text", ["OK", "iPhone Pro", "2024-03-15", "https://example.org/a/b", "😡"]
)
def test_a_name_or_a_code_is_in_no_language(text):
    assert not is_foreign(text, CHINESE)

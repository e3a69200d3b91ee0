import pytest

from sshm.text.pauses import pauses


@pytest.mark.parametrize(
    "marked",
    [
        "东西收到了|质量不错",
        "松岳集团收购物流公司|交易金额3亿元",
        "我买的是iPhone|他买的是安卓",
        "一共花了 300 元才修好这台机器",
        "我们用 Python 写了这个程序",
        "他说，这家店 The Blue Door 很好",
        "公 司 没 有 支 付 工 资",
        "公司 没有 支付 工资",
        "他来了， 我就走了",
    ],
)
def test_only_some_spaces_stand_for_commas(marked):
    expected = [(at, at + 1) for at, each in enumerate(marked) if each == "|"]
    assert pauses(marked.replace("|", " ")) == expected

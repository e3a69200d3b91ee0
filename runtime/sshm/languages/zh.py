"""Chinese, in either script."""

from sshm.languages.base import Language

CHINESE = Language(
    "zh",
    "Chinese",
    "Han",
    example="小王昨天在北京把窗户打破了。公司尚未支付员工工资。",
    by_dictionary=True,
    inflects=False,
    plain_names=(("PER", "王芳"), ("LOC", "上海"), ("ORG", "新华社")),
    role_markers=("把", "将", "將", "被", "由"),
    place_words=("在",),
    split_modals=("不得不", "不能不"),
    commas_end_clauses=True,
    names_end_in_head=True,
)

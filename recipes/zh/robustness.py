"""Whether a model's frames survive changes that a reader would hardly notice."""

from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

import sshm
from recipes.zh.measures import characters
from sshm.document import Sentence

_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯"
    "邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈"
)
_GIVEN = (
    "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉萍红玲"
    "芬燕彬辉鹏宇浩凯健俊帆琳雪婷欣怡晨轩梓涵建国志文海波"
)
_SENTENCES = (
    "{other}打了{name}。",
    "公司解雇了{name}。",
    "警方昨天逮捕了{name}。",
    "老师在课上表扬了{name}",
    "{other}在车站遇到了{name}。",
    "这家银行起诉了{name}。",
    "大家都很喜欢{name}。",
    "{other}骗了{name}，然后离开了。",
    "记者采访了{name}。",
    "我们找{name}",
)


def names_as_objects(model: sshm.Analyser, known_text: str, count: int = 200) -> float:
    """The percentage of made-up full names, none in `known_text`, that are exactly an `A1`."""
    random, names = Random(0), list[str]()
    while len(names) <= count:
        name = random.choice(_SURNAMES) + "".join(random.sample(_GIVEN, random.choice((1, 2))))
        if name not in known_text and name not in names:
            names.append(name)
    forms = islice(cycle(_SENTENCES), count)
    texts = [form.format(name=a, other=b) for form, a, b in zip(forms, names, names[1:])]
    results = model([{"sentence": text} for text in texts])
    found = (
        any((a.role, a.text) == ("A1", name) for frame in result.frames for a in frame.arguments)
        for name, result in zip(names, results)
    )
    return 100 * sum(found) / count


def kept_without_commas(model: sshm.Analyser, texts: Sequence[str]) -> float:
    """The percentage of frames, in texts with a comma, whose roles and phrases stay the same."""
    texts = [text for text in texts if "，" in text]
    before = model([{"sentence": text} for text in texts])
    after = model([{"sentence": text.replace("，", " ")} for text in texts])
    kept = sum(len(_frames(one) & _frames(other)) for one, other in zip(before, after))
    return 100 * kept / sum(len(each.frames) for each in before)


def _frames(sentence: Sentence) -> set[tuple]:
    return {
        (
            characters(sentence, (frame.predicate, frame.predicate)),
            *((each.role, characters(sentence, each.extent)) for each in frame.arguments or ()),
        )
        for frame in sentence.frames or ()
    }

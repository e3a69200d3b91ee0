"""Whether a dot is a full stop, or part of a name, an abbreviation or a list number."""

import regex

_HAN = regex.compile(r"\s*\p{Han}")
_LETTER_OR_DIGIT = r"[[\p{L}\p{Nd}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]]"
# 3.5, example.org, .txt
_IN_WORD = regex.compile(
    rf"(?V1)(?<={_LETTER_OR_DIGIT}).{_LETTER_OR_DIGIT}|.(?:[a-z]|NET)|(?<![\w\p{{Pe}}\p{{Pf}}]).\d"
)
_MISSING_SPACE = regex.compile(r"(?<= \p{Ll}{2,20}).\p{Lu}\p{Ll}")

_TITLES = "Mr Mrs Ms Dr Prof Sr Jr St Mt Gen Gov Sen Rev Capt Col Lt Sgt Messrs"
_FIRMS = "Inc Ltd Co Corp Bros Pty Pte Dept Univ Ave Blvd Rd INC LTD CO CORP inc ltd co corp"
_OTHERS = "etc v vs Vs VS cf al approx feat ft Ph"
_BEFORE_NUMBERS = "No NO Nos Vol vol Fig fig Eq Ch Sec Art Ver ver Tel p pp"
_MONTHS = "Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec"
_ABBREVIATION = regex.compile(
    rf"""(?V1x)
      (?<= (?<!{_LETTER_OR_DIGIT}) (?: \L<always> | \p{{Lu}} | [A-Za-z]{{1,2}}\.[A-Za-z] ) )
    | (?<= (?<!{_LETTER_OR_DIGIT}) \L<numbered> ) .\s*\d
    """,
    always=f"{_TITLES} {_FIRMS} {_OTHERS}".split(),
    numbered=f"{_BEFORE_NUMBERS} {_MONTHS}".split(),
)
_LATIN_WORD = regex.compile(r"(?<=[A-Za-z])")
_SHORT_NAME = regex.compile(r"(?<=(?<![A-Za-z])[A-Z][A-Za-z]{1,5})")

_ORDINAL = (
    r"(?:\d{1,3}(?:[.．]\d{1,3}){0,4}|[一二三四五六七八九十]{1,3}|[a-z]|[ivxIVX]{1,4}|[Ⅰ-ⅻ①-⑳])"
)
_FIRST_ITEM = regex.compile(rf"[-*#>•(（ ]{{0,8}}{_ORDINAL}")
_LATER_ITEM = regex.compile(rf"(?<=[：；] ?{_ORDINAL})|(?<=[:;，\s]{_ORDINAL}).\s*\p{{Han}}")

# The characters in which foreign names are usually spelt.
_SOUND = (
    "[阿埃艾爱愛安昂奥奧巴芭白拜班邦保鲍鮑贝貝本比彼毕畢宾賓波伯勃博卜布查茨达達戴黛丹道德登邓鄧迪"
    "狄蒂丁顿頓多朵杜厄恩尔爾法凡范菲费費芬冯馮佛夫弗福芙盖蓋甘冈岡高戈哥格根贡貢古哈海汉漢翰豪赫"
    "黑亨洪胡华華怀懷惠霍基吉加贾賈杰傑捷金卡凯凱坎康考柯科克肯库庫夸昆拉莱萊赖賴兰蘭朗劳勞勒雷蕾"
    "里理利莉丽麗列烈林琳隆卢盧鲁魯路露伦倫罗羅洛马馬玛瑪迈邁麦麥曼梅门門蒙米密缪繆摩莫默姆穆纳納"
    "娜奈南内內尼妮涅宁寧纽紐努诺諾欧歐帕潘庞龐培佩彭皮珀普齐齊奇契恰钱錢乔喬切琴琼瓊丘让讓热熱荣"
    "榮茹瑞若撒萨薩塞赛賽桑瑟森沙莎珊舍圣聖施诗詩什史士舒司丝絲斯松苏蘇索塔泰坦汤湯唐特提廷通图圖"
    "托妥瓦万萬旺威韦韋维維卫衛温溫文翁沃乌烏伍西希锡錫席夏肖谢謝辛欣休修逊遜雅亚亞扬揚耶叶葉伊依"
    "易因英尤约約泽澤扎詹珍芝治兹茲朱卓佐得廉]"
)
_IN_NAME = regex.compile(rf"(?<={_SOUND}).(?:{_SOUND}{{2}}|[A-Z][.．])|(?<={_SOUND}{{2}}).{_SOUND}")
_BETWEEN_CLAUSES = regex.compile(r"(?<=[了的吧呢啊吗嗎呀啦]).\D|.\s*[我你您他她它这這但]|.\s+[A-Z]")


def is_full_stop(line: str, at: int, sentence_start: int, has_circles: bool) -> bool:
    """Whether the dot at `at` ends a sentence. With `has_circles`, the line uses 。 for that."""
    if _IN_WORD.match(line, at):
        return not has_circles and bool(_MISSING_SPACE.match(line, at))
    if (
        _FIRST_ITEM.fullmatch(line, sentence_start, at)
        or _LATER_ITEM.match(line, at)
        or _ABBREVIATION.match(line, at)
        or _IN_NAME.match(line, at)
    ):
        return False
    if _LATIN_WORD.match(line, at):  # perhaps an abbreviation that is not listed
        return not (has_circles and _SHORT_NAME.match(line, at) and _HAN.match(line, at + 1))
    return not has_circles or bool(_BETWEEN_CLAUSES.match(line, at))

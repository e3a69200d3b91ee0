import pytest

from sshm import EventTypes, InputError
from sshm.cli import main
from sshm.events import SHIPPED

GOOD = """\
acquire:
  verbs: [收购, 并购]
  fields: {buyer: A0, target: [A1, A2], price: MONEY, when: DATE}
"""


@pytest.fixture
def types(tmp_path):
    def types(content):
        path = tmp_path / "mine.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return EventTypes.load(path)

    return types


def test_the_columns_follow_the_fields(types):
    assert types(GOOD).columns == [
        *("event", "status", "sentence", "buyer", "buyer_name", "target", "target_name"),
        *("price", "price_value", "price_unit", "when", "when_value"),
        *("predicate", "negated", "prob"),
    ]


@pytest.mark.parametrize(
    "content",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        GOOD.replace("\n", "\r\n"),
        GOOD.replace("收购, ", "收购，").replace("A1, ", "A1、"),
        GOOD.replace(": ", "："),
        GOOD.replace(", ", "，"),
        GOOD.replace("  ", "\u3000"),
        GOOD.replace("[收购, 并购]", "\n    - 收购\n    - 并购"),
    ],
)
def test_a_file_reads_the_same_however_it_was_typed_or_saved(types, content):
    assert types(content).patterns == types(GOOD).patterns


def test_words_that_yaml_gives_a_meaning_stay_words(types):
    (pattern,) = types("no:\n  verbs: [off, 110]\n  fields: {on: A0}").patterns
    assert (pattern.type, pattern.verbs, list(pattern.fields)) == ("no", ("off", "110"), ["on"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GOOD.replace("verbs", "verb"), r":2: 'verb' is not one of .*did you mean verbs"),
        (GOOD.replace("A0", "a0"), r":3: 'a0' is not one of .*did you mean A0"),
        (GOOD.replace("DATE", "AM-TPM"), r":3: 'AM-TPM' is not one of"),
        (GOOD.replace("并购]", "并购"), r":2: not valid YAML"),
        (GOOD.replace("  fields", "\tfields"), r":3: not valid YAML"),
        (GOOD.replace("buyer: A0", "buyer:A0"), r":3: the field 'buyer:A0' has no role"),
        (GOOD.replace("[收购, 并购]", "[]"), r":2: verbs is empty"),
        (GOOD.replace("[收购, 并购]", "【收购，并购】"), r":2: verbs takes a word"),
        (GOOD.replace("收购, ", "收购 "), r":2: put commas"),
        (GOOD.replace("  verbs: [收购, 并购]\n", ""), r":1: 'acquire' has no verbs"),
        (GOOD + GOOD, r":4: 'acquire' is given twice, first on line 1"),
        (GOOD.replace("when", "status"), r":3: the table has a column 'status'"),
        (GOOD.replace("when", "buyer_name"), r":3: the table has a column 'buyer_name'"),
        (GOOD.replace("并购", "\x07"), r":2: not valid YAML"),
        ("acquire: 收购", r":1: expected verbs: and fields:"),
        ("- 收购", r":1: expected each event's name"),
        ("# nothing\n", r": the file has no event types"),
        ("a: " + "[" * 5000, r": brackets are nested too deeply"),
    ],
)
def test_a_mistake_is_named_with_its_line(types, content, message):
    with pytest.raises(InputError, match="mine.yaml" + message):
        types(content)


def test_an_unknown_name_lists_the_shipped_ones():
    with pytest.raises(InputError, match=r"busines: no such file .* business, law, service"):
        EventTypes.load("busines")


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_file_can_be_copied(name, types, capsysbinary):
    assert main(["events", name]) == 0
    assert types(capsysbinary.readouterr().out).patterns == EventTypes.load(name).patterns

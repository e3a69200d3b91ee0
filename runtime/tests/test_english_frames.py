"""English frames as readers see them, and as AllenNLP's role labeller gave them."""

import re

import pytest

from sshm import Analyses, Analysis, Entity
from sshm.languages import CHINESE, ENGLISH
from sshm.layers import FrameTags, Lemmas, Roles
from sshm.views import html
from sshm.views.role_tags import as_allennlp


def filled(text, predicate, arguments, language=ENGLISH, **layers):
    """A sentence in which a model has found these roles, each with its head and its span."""
    sentence = Analysis(text.split(), **layers)
    found = [
        {"role": role, "head": head, "span": span, "prob": 1.0} for role, head, span in arguments
    ]
    output = {"frames": [{"predicate": predicate, "arguments": found}]}
    Roles("srl", ("AM-NEG",)).fill(sentence, output, language)
    return sentence


def shown(sentence):
    return [each.text for each in sentence.frames[0].arguments]


def description(sentence):
    return as_allennlp([sentence], ENGLISH)["verbs"][0]["description"]


def test_only_an_agent_loses_its_by():
    roles = [("A1", 1, (1, 1)), ("A0", 6, (4, 6)), ("AM-TMP", 8, (7, 8))]
    sentence = filled("It was sold by the bank by Friday", 3, roles)
    assert shown(sentence) == ["It", "the bank", "by Friday"]
    assert description(sentence) == (
        "[ARG1: It] was [V: sold] [ARG0: by the bank] [ARGM-TMP: by Friday]"
    )
    assert shown(filled("It was sold by the bank by Friday", 3, roles, CHINESE))[1] == "by the bank"


def test_the_tree_knows_an_agent_with_another_role():
    tree = {"heads": [0, 3, 1], "relations": ["root", "case", "obl:agent"]}
    assert shown(filled("followed by rain", 1, [("A1", 3, (2, 3))], **tree)) == ["rain"]


def test_another_words_by_stays_outside():
    tree = {"heads": [4, 1, 4, 0], "relations": ["advcl", "advmod", "nsubj", "root"]}
    sentence = filled("Driving by Ann waved", 4, [("A0", 3, (3, 3))], **tree)
    assert description(sentence) == "Driving by [ARG0: Ann] [V: waved]"


def test_a_contraction_is_shown_whole():
    roles = [("A0", 1, (1, 1)), ("AM-MOD", 2, (2, 2)), ("AM-NEG", 3, (3, 3))]
    offsets = [(0, 1), (2, 4), (4, 7), (8, 10)]
    sentence = filled("I ca n't go", 4, roles, offsets=offsets, source="I can't go")
    assert shown(sentence) == ["I", "can't", "can't"]
    assert ">can&#x27;t<" in html.render(sentence).replace("'", "&#x27;")
    assert as_allennlp([sentence], ENGLISH)["verbs"][0]["tags"] == [
        "B-ARG0",
        "B-ARGM-MOD",
        "B-ARGM-NEG",
        "B-V",
    ]
    assert shown(filled("I ca n't go", 4, roles)) == ["I", "can't", "can't"]
    assert filled("it ai n't so", 2, []).rows()[0]["predicate"] == "ain't"


def test_an_english_name_keeps_its_first_word_as_its_head():
    names = [Entity("PER", (1, 2), "Ann Lee")]
    (argument,) = filled("Ann Lee left", 3, [("A0", 1, (1, 1))], entities=names).frames[0].arguments
    assert (argument.head, argument.text) == (1, "Ann Lee")


def test_a_second_part_continues_its_role_and_pieces_are_one_sentence():
    first = filled("Rain , she said , fell", 4, [("A1", 1, (1, 1)), ("A1", 6, (6, 6))])
    noun = filled("the sale", 2, [], tags={"upos": ["DET", "NOUN"]})
    found = as_allennlp([noun, first], ENGLISH)
    assert len(found["words"]) == 8
    assert [verb["tags"] for verb in found["verbs"]] == [
        ["O", "O", "B-ARG1", "O", "O", "B-V", "O", "B-C-ARG1"]
    ]


@pytest.mark.parametrize(
    "more, has, lacks",
    [
        ([], "connective", "planned"),
        ([FrameTags("status", ("happened", "planned"))], "planned", "requested"),
    ],
)
def test_the_legend_has_what_the_model_can_give(more, has, lacks):
    legend = html.legend([Roles("srl", ("_", "A0", "A2", "AM-DIS")), *more])
    assert re.findall("<code>(.*?)</code>", legend) == ["A0", "A2", "AM-DIS"]
    assert has in legend and lacks not in legend and "negated" not in legend


def test_a_table_has_the_predicates_lemma_only_if_the_model_finds_it():
    sentence = filled("Ann left", 2, [], lemmas=["Ann", "leave"], layers=[Lemmas("lemma")])
    assert Analyses([sentence]).rows()[0]["lemma"] == "leave"
    assert "lemma" not in filled("Ann left", 2, []).rows()[0]

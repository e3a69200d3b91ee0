"""Each column format gives the annotation that its file shows."""

import pytest

from sshm.document import Argument, Frame
from sshm.formats import detect_format, read_corpus
from sshm.io import CorpusError


def read(path, **options):
    return list(read_corpus(path, **options))


def frame(predicate, sense, *arguments):
    return Frame(predicate, sense, tuple(Argument(*argument) for argument in arguments))


@pytest.mark.parametrize(
    "name, format",
    [
        ("sample.conll09", "conll09"),
        ("blind.conll09", "conll09"),
        ("sample.conllu", "conllu"),
        ("up1-chinese.conllu", "conllu"),
        ("up1-english.conllu", "conllu"),
        ("up2-roles.conllup", "conllup"),
        ("sample.conllx", "conllx"),
        ("sample.tab", "malt"),
        ("../ctb/chtb_2165.bn", "ctb"),
    ],
)
def test_the_format_is_told_from_the_content(samples, save, name, format):
    assert detect_format(save((samples / name).read_bytes(), "data")) == format


@pytest.mark.parametrize(
    "text",
    [
        "",
        "猫吃了鱼。\n",
        "猫 吃\n狗 叫\n",
        "1 猫 吃 了 鱼 ， 狗 也 吃 了\n",
        "# 猫\n",
    ],
)
def test_plain_text_is_no_corpus(save, text):
    with pytest.raises(CorpusError):
        detect_format(save(text))


def test_records_to_predict_on_are_no_corpus(save):
    with pytest.raises(CorpusError, match=r":1: .*lacks 'words'"):
        read(save('{"tokens": ["猫"]}\n'))


def test_conll09_takes_the_gold_columns(samples):
    first, second, third = read(samples / "sample.conll09")
    assert first.words == ["小猫", "想", "吃", "鱼", "。"]
    assert first.tags == {"pos": ["NN", "VV", "VV", "NN", "PU"]}
    assert first.heads == [2, 0, 2, 3, 2]
    assert first.relations == ["SBJ", "ROOT", "COMP", "COMP", "UNK"]
    assert first.frames == [
        frame(2, "想.02", (1, "A0"), (3, "A1")),
        frame(3, "吃.01", (1, "A0"), (4, "A1")),
    ]
    assert second.frames == []
    assert third.words[3:] == [",", '"']


def test_a_blind_file_gives_predicates_only(samples):
    first, second = read(samples / "blind.conll09")
    assert (first.tags, first.heads, first.relations) == ({}, None, None)
    assert first.lemmas == ["雨", "停"]
    assert first.frames == [Frame(2, None, None)]
    assert second.frames == []


@pytest.mark.parametrize("ending", ["Y _", "Y _ _"])
def test_a_blind_file_may_have_its_empty_columns(save, ending):
    (sentence,) = read(save(f"1 走 _ _ _ _ _ _ _ _ _ _ {ending}"))
    assert sentence.frames == [Frame(1, None, None)]


def test_conll09_quirks(save):
    (sentence,) = read(
        save(
            "1 - - - PU _ _ _ 0 _ ROOT _ Y - A0|A1|A0 -\n"
            "2 走 走 _ VV _ _ _ 0 _ ROOT _ _ 走.01 A0 -\n"
            "3 了 了 _ AS _ _ _ 2 _ PRT _ Y 了.01 - -\n"
        )
    )
    assert sentence.words[0] == sentence.lemmas[0] == "-"
    assert sentence.heads == [0, 0, 2]
    assert sentence.frames == [
        frame(2, "走.01", (1, "A0"), (1, "A1"), (2, "A0")),
        frame(3, "了.01"),
    ]


@pytest.mark.parametrize("ending", ["", " _ _"])
def test_a_file_with_no_predicate_anywhere_is_not_annotated_for_them(save, ending):
    (sentence,) = read(save(f"1 好 _ _ VA _ _ _ 0 _ ROOT _{ending}\n"))
    assert sentence.frames is None


def test_conllu_keeps_only_words_as_words(samples):
    first, second = read(samples / "sample.conllu")
    assert first.words == ["Ana", "va", "a", "el", "mercado", "y", "Luis", "también"]
    assert first.heads == [2, 0, 5, 5, 2, 7, 2, 7]
    assert first.tags["pos"][:2] == ["np", "vm"]
    assert first.frames is None
    assert second.words == ["#", "10 000", "_"]
    assert second.tags["pos"] == ["SYM", "NUM", "SYM"]  # UPOS, as there is no XPOS


def test_the_up_layout_is_chosen_for_the_whole_file(samples):
    first, second = read(samples / "up1-chinese.conllu")
    assert first.frames == []
    assert second.frames == [frame(2, "eat.01", (1, "A0"), (3, "A1"))]
    assert second.lemmas == ["猫", "吃", "鱼"]


def test_english_up_tells_unannotated_from_no_predicates(samples):
    frames = [sentence.frames for sentence in read(samples / "up1-english.conllu")]
    assert frames == [None, [], [frame(2, "give_up.07", (1, "ARG0"))]]


def test_up2_is_joined_to_its_treebank(samples):
    roles, treebank = samples / "up2-roles.conllup", samples / "sample.conllu"
    joined = read(f"{roles}#{treebank}")
    assert joined == read(roles, treebank=treebank)
    assert [sentence.words for sentence in joined] == [tree.words for tree in read(treebank)]
    assert [sentence.frames for sentence in joined] == [
        [frame(2, "go.02", (1, "A0"), (5, "A4"))],
        [],
    ]


def test_up2_may_leave_sentences_unannotated(samples, save):
    header = "# global.columns = ID UP:PREDS UP:ARGHEADS UP:ARGSPANS\n"
    roles = save(header + "# sent_id = s2\n1 _ _ _\n2 _ _ _\n3 _ _ _\n")
    assert [s.frames for s in read(roles, treebank=samples / "sample.conllu")] == [None, []]


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ("8\t_\t_\t_\n", "", "7 words here but 8"),
        ("= s2", "= s9", "sentence s9 is not in"),
        ("A4:5", "A4:9", "argument 9 is out of range"),
        ("go.02", "_", "arguments but no roleset"),
    ],
)
def test_up2_that_does_not_fit_its_treebank(samples, save, old, new, cause):
    roles = save((samples / "up2-roles.conllup").read_text("utf-8").replace(old, new))
    with pytest.raises(CorpusError, match=cause):
        read(roles, treebank=samples / "sample.conllu")


def test_up2_without_a_treebank_says_how_to_name_one(samples):
    with pytest.raises(CorpusError, match="#TREEBANK"):
        read(samples / "up2-roles.conllup")


def test_merged_conllup_is_read_by_its_column_names(save):
    header = "# global.columns = ID FORM HEAD UP:PRED UP:ARGHEADS\n"
    (sentence,) = read(save(header + "1 雨 2 _ _\n2 停 0 stop.01 A1:1\n"))
    assert (sentence.words, sentence.heads) == (["雨", "停"], [2, 0])
    assert sentence.frames == [frame(2, "stop.01", (1, "A1"))]


@pytest.mark.parametrize("name", ["sample.conllx", "sample.tab"])
def test_penn2malt_output(samples, name):
    first, second = read(samples / name)
    assert (first.words, first.tags["pos"]) == (["小猫", "吃", "鱼"], ["NN", "VV", "NN"])
    assert (first.heads, first.relations) == ([2, 0, 2], ["SUB", "ROOT", "OBJ"])
    assert second.words == ["#", "好"]


def test_short_forms(save):
    assert read(save("1 好 _ VA VA _ 0 ROOT\n"))[0].heads == [0]
    (tagged,) = read(save("很\tAD\n好\tVA\n"))
    assert (tagged.tags["pos"], tagged.heads) == (["AD", "VA"], None)


@pytest.mark.parametrize(
    "row, column",
    [
        ("1 Ana _ PROPN _ _ 0 root _ B-PER", 10),
        ("1 Ana _ PROPN _ _ 0 root _ _ B-PER", 11),
        ("1 Ana _ _ NR _ _ _ 0 B-PER ROOT _", 10),
        ("1 Ana _ _ NR _ _ _ 0 _ ROOT _ _ _ B-PER", 15),
    ],
)
def test_tag_columns_inside_or_after_the_formats_own(save, row, column):
    (sentence,) = read(save(row), tag_columns={"ner": column})
    assert (sentence.tags["ner"], sentence.heads, sentence.frames) == (["B-PER"], [0], None)

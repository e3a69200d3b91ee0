"""What segmentation costs: word F1, tagging F1, UAS and LAS from raw text, for each segmenter.

    python benchmarks/raw_text.py runs/compact/model.tar.gz data/zh-gsd/test.conll09

The text is the corpus's words joined up, one sentence at a time. A word counts when its characters
match a gold word's, and an arc when both of its words do, as in the CoNLL 2018 shared task.
"""

import argparse
from itertools import accumulate, pairwise

import spacy
from opencc import OpenCC

import sshm_allennlp
from sshm.formats import read_corpus
from sshm.text.characters import join_words
from sshm.words.segmenter import Segmenter


def facts(words, tags, heads, relations):
    """The words, tagged words, arcs and labelled arcs, each word as a character span."""
    spans = list(pairwise(accumulate((len("".join(word.split())) for word in words), initial=0)))
    arcs = list(zip(spans, (spans[head - 1] if head else None for head in heads)))
    return set(spans), set(zip(spans, tags)), set(arcs), set(zip(arcs, relations))


def f1_scores(analyser, sentences, gold_words, system_words):
    results = analyser.stream({"tokens": words} for words in system_words)
    correct, total = [0, 0, 0, 0], 0
    for sentence, words, result in zip(sentences, gold_words, results):
        gold = facts(words, sentence.tags["pos"], sentence.heads, sentence.relations)
        system = facts(result.words, result.pos, result.heads, result.deprels)
        correct = [count + len(a & b) for count, a, b in zip(correct, gold, system)]
        total += len(words) + len(result.words)
    return [200 * count / total for count in correct]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("model")
    parser.add_argument("corpus", help="annotated Chinese sentences that the model has not seen")
    args = parser.parse_args()

    analyser = sshm_allennlp.load(args.model)
    sentences = list(read_corpus(args.corpus))
    stock = spacy.blank("zh", config={"nlp": {"tokenizer": {"segmenter": "jieba"}}})

    def cut_with(segmenter):
        return lambda text: [text[start:end] for start, end in segmenter.words(text)]

    segmenters = {
        "spaCy's jieba": lambda text: [token.text for token in stock(text) if not token.is_space],
        "Ours, without the training words": cut_with(Segmenter()),
        "Ours": lambda text: analyser({"sentence": text}).words,
        "Gold words": None,
    }
    print("| Script | Words from | Word F1 | POS F1 | UAS | LAS |\n|---|---|---|---|---|---|")
    for script, convert in (("As given", str), ("Simplified", OpenCC("t2s").convert)):
        gold = [[convert(word) for word in sentence.words] for sentence in sentences]
        for name, cut in segmenters.items():
            system = [cut(join_words(words)) for words in gold] if cut else gold
            scores = f1_scores(analyser, sentences, gold, system)
            print(f"| {script} | {name} | " + " | ".join(f"{score:.1f}" for score in scores) + " |")


if __name__ == "__main__":
    main()

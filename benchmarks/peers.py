"""Compare our models with spaCy and SuPar on a corpus: accuracy, size and speed, side by side.

    python benchmarks/peers.py data/zh-gsd runs/compact/model.tar.gz runs/compact/model.sshm

The folder holds train.conll09, dev.conll09 and test.conll09. The peers are trained on it once, and
loaded from --work after that. SuPar is installed there too, so it never enters your environment.
Every system gets the test words as given and runs on one thread. The systems take turns, and
each one's best round counts, so that a busy moment spoils no ratio.
"""

import argparse
import os
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any, Callable, Dict, List, NamedTuple, Optional

import spacy
import torch
from spacy.cli.init_config import init_config
from spacy.cli.train import train as train_spacy
from spacy.tokens import Doc, DocBin

import sshm
from sshm.document import Sentence
from sshm.formats import read_corpus, write_corpus
from sshm.loading import is_exported
from sshm.scoring import score
from sshm_allennlp.nn.precision import has_fast_bfloat16

Corpus = Dict[str, List[Sentence]]


class System(NamedTuple):
    name: str
    parameters: Optional[int]  # without embedding tables
    predict: Callable[[List[List[str]]], Any]  # the part that is timed
    to_sentences: Callable[[Any], List[Sentence]]


def ours(model: str, precision: Optional[str]) -> System:
    """An archive in the given precision or, without one, an exported model."""
    analyser = sshm.load(model, overrides={"model.precision": precision} if precision else "")

    def predict(sentences: List[List[str]]) -> List[Any]:
        results = analyser([{"tokens": words} for words in sentences])
        for result in results:
            result.to_json()  # part of the time that a user waits
        return results

    return System(
        f"{model}, {precision}" if precision else model,
        count_parameters(analyser.model) if precision else None,
        predict,
        lambda results: [result.to_sentence() for result in results],
    )


def spacy_system(corpus: Corpus, folder: Path, language: str, epochs: int) -> System:
    """spaCy's tagger and parser, with the settings that it recommends for efficiency."""
    if not (folder / "finished").exists():
        folder.mkdir(parents=True, exist_ok=True)
        vocab = spacy.blank(language).vocab
        for part in ("train", "dev"):
            DocBin(docs=[to_doc(s, vocab) for s in corpus[part]]).to_disk(folder / f"{part}.spacy")
        config = init_config(lang=language, pipeline=["tagger", "parser"], optimize="efficiency")
        config.to_disk(folder / "config.cfg")
        overrides: Dict[str, Any] = {"training.max_epochs": epochs}
        for part in ("train", "dev"):
            overrides[f"paths.{part}"] = str(folder / f"{part}.spacy")
            overrides[f"corpora.{part}.gold_preproc"] = True
        train_spacy(folder / "config.cfg", folder, overrides=overrides)
        (folder / "finished").touch()
    nlp = spacy.load(folder / "model-best")
    at_roots = Counter(
        s.relations[s.heads.index(0)] for s in corpus["train"] if s.heads and s.relations
    )
    root_label = at_roots.most_common(1)[0][0]

    def to_sentence(doc: Doc) -> Sentence:
        return Sentence(
            tuple(token.text for token in doc),
            {"pos": tuple(token.tag_ for token in doc)},
            tuple(0 if token.head == token else token.head.i + 1 for token in doc),
            tuple(root_label if token.head == token else token.dep_ for token in doc),
        )

    return System(
        f"spaCy {spacy.__version__}",
        None,
        lambda sentences: list(nlp.pipe(Doc(nlp.vocab, words=words) for words in sentences)),
        lambda docs: list(map(to_sentence, docs)),
    )


def to_doc(sentence: Sentence, vocab: spacy.Vocab) -> Doc:
    heads, relations = sentence.heads or (), sentence.relations or ()
    return Doc(
        vocab,
        words=list(sentence.words),
        tags=list(sentence.tags["pos"]),
        heads=[head - 1 if head else index for index, head in enumerate(heads)],
        deps=[relation if head else "ROOT" for head, relation in zip(heads, relations)],
    )


def supar_system(corpus: Corpus, folder: Path, epochs: int) -> System:
    """SuPar's biaffine parser over words and characters, at its published size."""
    packages = folder / "packages"
    if not packages.exists():
        install = ["install", "--quiet", "--no-deps", "--target", str(packages), "supar==1.1.4"]
        subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    sys.path.append(str(packages))
    os.environ["TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD"] = "1"  # SuPar pickles its own classes
    from supar import BiaffineDependencyParser

    path = str(folder / "model")
    if not (folder / "finished").exists():
        files = {part: str(folder / f"{part}.conllu") for part in ("train", "dev")}
        for part, file in files.items():
            write_corpus((replace(s, frames=None) for s in corpus[part]), file, "conllu")
        parser = BiaffineDependencyParser.build(
            path, build=True, encoder="lstm", feat=["char"], embed=None, train=files["train"]
        )
        parser.train(
            **files,
            test=files["dev"],
            epochs=epochs,
            batch_size=1500,
            punct=True,
            checkpoint=False,
            lr=2e-3,
            mu=0.9,
            nu=0.9,
            eps=1e-12,
            weight_decay=0,
            decay=0.75,
            decay_steps=5000,
        )
        (folder / "finished").touch()
    parser = BiaffineDependencyParser.load(path)

    def to_sentence(parsed: Any) -> Sentence:
        return Sentence(tuple(parsed.words), {}, tuple(parsed.arcs), tuple(parsed.rels))

    return System(
        "SuPar 1.1.4",
        count_parameters(parser.model),
        lambda sentences: parser.predict(sentences, tree=True, proj=False, verbose=False),
        lambda dataset: list(map(to_sentence, dataset.sentences)),
    )


def count_parameters(model: torch.nn.Module) -> int:
    """Everything but the word and character tables, which grow with the corpus."""
    tables = ("embed.weight", "embeddings.weight", "tokens.weight", "characters.weight")
    return sum(p.numel() for name, p in model.named_parameters() if not name.endswith(tables))


def compare(systems: List[System], test: List[Sentence], rounds: int) -> None:
    inputs = [list(sentence.words) for sentence in test]
    seconds = [float("inf")] * len(systems)
    outputs = [None] * len(systems)
    for _ in range(rounds):
        for index, system in enumerate(systems):
            start = time.perf_counter()
            outputs[index] = system.predict(inputs)
            seconds[index] = min(seconds[index], time.perf_counter() - start)

    print("| System | POS | UAS | LAS | Argument F1 | Parameters | Words a second | Ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    keys = "pos_accuracy", "unlabeled_attachment_score", "labeled_attachment_score", "argument_f1"
    for system, output, time_taken in zip(systems, outputs, seconds):
        figures = score(test, system.to_sentences(output)).figures()
        cells = [f"{figures[key]:.1f}" if figures[key] else "" for key in keys]
        size = f"{system.parameters / 1e6:.1f}M" if system.parameters else ""
        speed = f"{sum(map(len, inputs)) / time_taken:,.0f} | {seconds[0] / time_taken:.2f}"
        print(f"| {system.name} | {' | '.join(cells)} | {size} | {speed} |")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("models", nargs="*", help="archives and exported models")
    parser.add_argument("--work", type=Path, default=Path("runs/peers"))
    parser.add_argument("--language", default="zh", help="spaCy's code for the language")
    parser.add_argument("--spacy-epochs", type=int, default=0, help="0: until it stops improving")
    parser.add_argument("--supar-epochs", type=int, default=50, help="0: leave SuPar out")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    torch.set_num_threads(1)
    parts = ("train", "dev", "test")
    corpus = {part: list(read_corpus(args.corpus / f"{part}.conll09")) for part in parts}
    precisions = ["float32", "bfloat16"] if has_fast_bfloat16() else ["float32"]
    systems = [
        spacy_system(corpus, args.work / "spacy", args.language, args.spacy_epochs),
    ]
    if args.supar_epochs:
        systems.append(supar_system(corpus, args.work / "supar", args.supar_epochs))
    for model in args.models:
        systems += [ours(model, each) for each in ([None] if is_exported(model) else precisions)]
    compare(systems, corpus["test"], args.rounds)


if __name__ == "__main__":
    main()

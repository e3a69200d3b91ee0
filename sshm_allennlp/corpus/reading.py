from typing import Any, Iterator

from sshm_allennlp.corpus import conll09
from sshm_allennlp.corpus.blocks import read_blocks
from sshm_allennlp.corpus.files import PathLike, open_source
from sshm_allennlp.corpus.sentence import Sentence
from sshm_allennlp.corpus.table import Table


def read_corpus(path: PathLike, **options: Any) -> Iterator[Sentence]:
    """Stream the sentences of a CoNLL-2009 file."""
    with open_source(path) as source:
        has_roles = any(map(conll09.shows_roles, read_blocks(source)))
        for block in read_blocks(source):
            yield conll09.parse(Table(block), has_roles)

"""Training the rows of a table over several seeds, and reporting what came out."""

from sshm_allennlp.experiments.experiment import run_experiment
from sshm_allennlp.experiments.runs import Corpora
from sshm_allennlp.experiments.tables import Row, Table, load_table, table_names

__all__ = ["Corpora", "Row", "Table", "load_table", "run_experiment", "table_names"]

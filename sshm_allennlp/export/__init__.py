"""Writing an archive as one file that `sshm` runs without torch."""

from sshm_allennlp.export.writing import PRECISIONS, export_archive

__all__ = ["PRECISIONS", "export_archive"]

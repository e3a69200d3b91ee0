"""`python -m sshm_allennlp.cli` is the same as `sshm`."""

import sys

from sshm_allennlp.cli import main

if __name__ == "__main__":
    sys.exit(main())

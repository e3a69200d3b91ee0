"""`python -m sshm` is the same as `sshm`."""

import sys

from sshm.cli import main

if __name__ == "__main__":
    sys.exit(main())

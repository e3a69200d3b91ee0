"""An analyser over HTTP. `sshm.server.app` needs the `server` extra."""

MAX_BYTES = 1_000_000  # of a request's body, unless the server is told otherwise
TIMEOUT = 60.0  # seconds: for a request to arrive, for its work to start, for its answer to be read

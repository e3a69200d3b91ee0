"""Load `sshm serve` on loopback: are its answers those of a direct call, and is its memory flat?

    python benchmarks/server_load.py sentences.txt
    python benchmarks/server_load.py sentences.txt --model runs/demo/model.tar.gz --rounds 3

The file has a text on each line. Every request is new to the server, as a cache would find real
text, so each is also analysed directly, between the rounds. Linux only.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path

import sshm


@contextmanager
def running_server(model):
    """Its port and its process id."""
    command = [sys.executable, "-m", "sshm", "serve", model, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            for line in server.stderr:
                if address := re.search(r"http://127\.0\.0\.1:(\d+)/", line):
                    yield int(address[1]), server.pid
                    return
                print(line, end="", file=sys.stderr)
            sys.exit("the server did not start")
        finally:
            server.terminate()


def client(port, records):
    """The status, body and seconds of each request, over one connection. `None` asks for health."""
    replies = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        for record in records:
            start = time.perf_counter()
            if record is None:
                connection.request("GET", "/health")
            else:
                connection.request("POST", "/analyse", json.dumps(record).encode())
            response = connection.getresponse()
            replies.append((response.status, response.read(), time.perf_counter() - start))
    return replies


def load_round(port, records, clients):
    """Each record with its reply, the seconds in all, and those of the slowest health check."""
    shares = [records[index::clients] for index in range(clients)]
    start, slowest = time.perf_counter(), 0
    with ThreadPoolExecutor(clients) as pool:
        working = [pool.submit(client, port, share) for share in shares]
        while not all(each.done() for each in working):
            slowest = max(slowest, client(port, [None])[0][2])
            time.sleep(0.05)
    answered = [pair for share, each in zip(shares, working) for pair in zip(share, each.result())]
    return answered, time.perf_counter() - start, slowest


def megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+) kB", status)[1]) * 1024 / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("text", type=Path)
    parser.add_argument("--model", default="zh")
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--requests", type=int, default=1000, help="in each round")
    args = parser.parse_args()

    lines = cycle(filter(str.strip, args.text.read_text("utf-8-sig").splitlines()))
    stream = ({"text": f"第{number}条：{line}"} for number, line in enumerate(lines))
    analyser = sshm.load(args.model)
    faults = 0
    print("| Requests | Errors | Differing | A second | Median, ms | 99%, ms | Health, ms | MB |")
    print("|---" * 8 + "|")
    with running_server(args.model) as (port, pid):
        for number in range(1, args.rounds + 1):
            records = list(islice(stream, args.requests))
            answered, seconds, health = load_round(port, records, args.clients)
            errors = sum(status != 200 for _, (status, _, _) in answered)
            differing = sum(
                json.loads(body) != analyser(record["text"]).to_json()
                for record, (_, body, _) in answered
            )
            waits = statistics.quantiles([1000 * reply[2] for _, reply in answered], n=100)
            figures = [number * args.requests, errors, differing, args.requests / seconds]
            figures += [waits[49], waits[98], 1000 * health, megabytes(pid)]
            print("| " + " | ".join(f"{figure:,.0f}" for figure in figures) + " |", flush=True)
            faults += errors + differing
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

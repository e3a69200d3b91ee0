"""What one client's requests cost the others, on a `sshm serve` of our own on loopback.

    python benchmarks/server_limits.py news.txt

The file needs 1 MB of running text. Linux only.
"""

import argparse
import json
import os
import re
import signal
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

from server_load import client, running_server


def encoded(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def send(port, body):
    connection = HTTPConnection("127.0.0.1", port, timeout=900)
    connection.request("POST", "/analyse", body)
    return closing(connection)


def status_of(port, body):
    with send(port, body) as connection:
        response = connection.getresponse()
        response.read()
        return response.status


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 976.6


def beside(model, name, bodies):
    """Send the bodies at once, and a short request after another until they are answered."""
    with running_server(model) as (port, pid), ThreadPoolExecutor(len(bodies)) as pool:
        client(port, [{"text": "好。"}])
        answers, waits = [pool.submit(status_of, port, body) for body in bodies], []
        while not waits or not all(each.done() for each in answers):
            time.sleep(0.05)
            waits.append(1000 * client(port, [{"text": "小王来了。"}])[0][2])
        statuses = dict(Counter(each.result() for each in answers))
        figures = statistics.median(waits), max(waits), peak_megabytes(pid)
        print(
            f"| {name} | {statuses} |",
            " | ".join(f"{each:,.0f}" for each in figures),
            "|",
            flush=True,
        )


def after_leaving(model, body):
    with running_server(model) as (port, pid):
        for patience in (0.3, 20):
            with send(port, body):
                time.sleep(patience)
            start, before = cpu_seconds(pid), 0
            while (now := cpu_seconds(pid)) > before + 0.02:
                before = now
                time.sleep(1)
            print(f"Left after {patience} s: {now - start:.2f} s more of CPU", flush=True)
        with send(port, body):
            time.sleep(20)
            start = time.perf_counter()
            os.kill(pid, signal.SIGINT)
            os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
            print(f"Ctrl+C: gone after {time.perf_counter() - start:.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("text", type=Path)
    parser.add_argument("--model", default="zh")
    args = parser.parse_args()

    text = args.text.read_text("utf-8-sig").encode()[:980_000].decode(errors="ignore")
    print("| Requests | Statuses | A short one: median, ms | Slowest, ms | Peak MB |")
    print("|---" * 5 + "|")
    beside(args.model, "8 KB without a stop", [encoded({"text": "吃喝" * 1300})])
    beside(args.model, "70 lists of 333,000 empty records", [encoded([{}] * 333_000)] * 70)
    beside(args.model, "1 MB of text", [encoded({"text": text})])
    after_leaving(args.model, encoded({"text": text}))


if __name__ == "__main__":
    main()

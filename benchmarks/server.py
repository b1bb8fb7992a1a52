"""Each route's time, the server's rate, its memory in a flood, and a keystroke's wait.

    python benchmarks/server.py ../shared [--only rates]

Needs Linux, the `server` extra and Debian's `wrk`. Everything runs on loopback.
"""

import argparse
import http.client
import json
import multiprocessing
import os
import random
import re
import socket
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median

from common import read_test_set
from fastapi import Response

from langid_ngram.web.app import create_app
from langid_ngram.web.limits import MOST_BODY_BYTES
from langid_ngram.web.server import listen, run
from langid_ngram.words import BUNDLED_LANGUAGES

CLIENTS = 64
ROUNDS, ROUND_SECONDS = 5, 2
SOAK_SECONDS = 60
ROUTES = ("/detect", "/rank", "/shares", "/spans", "/explain", "/sketch", "/classify", "/suggest")
FACTS = ("/health", "/languages", "/languages/fr", "/letters/fr", "/openapi.json", "/")
FOLLOWED = '{"word": "the"}'
STALLED = 1000
STALLED_REQUEST = b"POST /detect HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n{"
TEXT_SIZES, REPEATS = (100, 1000, 10_000), 9
# Sends the lines of a file in turn, each a path, a space and a body.
WRK_SCRIPT = """
local requests, index = {}, 0
function init(arguments)
  for line in io.lines(arguments[1]) do
    local path, body = line:match("(%S+) (.*)")
    requests[#requests + 1] = wrk.format("POST", path, nil, body)
  end
end
function request()
  index = index % #requests + 1
  return requests[index]
end
"""


def serve(listener) -> None:
    app = create_app()

    @app.post("/empty")
    async def empty() -> Response:
        return Response()

    app.router.routes.insert(0, app.router.routes.pop())  # First, where it is found soonest.
    run(app, listener)


def filled(request: Callable[[list[str]], object], texts: list[str]) -> bytes:
    """The body with as many of the texts as the server takes."""
    while len(body := json.dumps(request(texts)).encode()) > MOST_BODY_BYTES:
        texts = texts[: int(0.995 * len(texts) * MOST_BODY_BYTES / len(body))]
    return body


def send_at_once(port: int, path: str, body: bytes) -> dict[int, int]:
    """How many clients got each status."""

    def send(_: int) -> int:
        connection = http.client.HTTPConnection("127.0.0.1", port)
        connection.request("POST", path, body)
        response = connection.getresponse()
        while response.read(1 << 20):
            pass
        return response.status

    with ThreadPoolExecutor(CLIENTS) as threads:
        return dict(sorted(Counter(threads.map(send, range(CLIENTS))).items()))


class Bench:
    def __init__(self, shared: Path, folder: Path, port: int, pid: int) -> None:
        self.folder, self.port, self.pid = folder, port, pid
        self.connection = http.client.HTTPConnection("127.0.0.1", port)
        (folder / "send.lua").write_text(WRK_SCRIPT)
        examples = read_test_set(shared, "flores-dev")
        random.Random(0).shuffle(examples)
        self.sentences = [example.text for example in examples]
        self.english = [example.text for example in examples if example.language == "en"]
        typed = [example for example in examples if example.language in BUNDLED_LANGUAGES]
        self.keystrokes = [
            {"text": example.text[:end], "previous": example.language}
            for example in typed[:150]
            for end in range(len(example.text))
        ]
        session = self.post("/sessions", b"")["session"]
        for example in typed[150:350]:
            lesson = {"session": session, "text": example.text, "language": example.language}
            self.post("/learn", json.dumps(lesson))
        self.lesson = self.post("/sessions", b"") | {"language": "en"}
        self.loads = {
            "empty route": [("/empty", {})],
            "/detect": [("/detect", {"text": text}) for text in self.sentences[:20_000]],
            "/suggest": [("/suggest", keystroke) for keystroke in self.keystrokes],
            "/suggest, session": [("/suggest", k | {"session": session}) for k in self.keystrokes],
        }

    def post(self, path: str, body: str | bytes) -> dict:
        return json.loads(self.ask(path, body))

    def ask(self, path: str, body: str | bytes | None) -> bytes:
        self.connection.request("GET" if body is None else "POST", path, body)
        response = self.connection.getresponse()
        answer = response.read()
        assert response.status < 300, answer
        return answer

    def load(self, requests: list[tuple[str, dict]], seconds: int) -> tuple[int, float, int]:
        """How many requests were answered, in how many seconds, and how many failed."""
        file = self.folder / "requests.txt"
        file.write_text("".join(f"{path} {json.dumps(body)}\n" for path, body in requests))
        # A busy loop accepts one connection a turn, which on a slow machine passes wrk's 2 seconds.
        options = ["-t1", f"-c{CLIENTS}", f"-d{seconds}s", "-T30s", "-s", self.folder / "send.lua"]
        command = ["wrk", *options, f"http://127.0.0.1:{self.port}", "--", file]
        report = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        failures = " ".join(re.findall(r"(?:Socket errors|3xx responses):(.*)", report))
        rate = float(re.search(r"Requests/sec:\s+(\S+)", report)[1])
        count = int(re.search(r"(\d+) requests in", report)[1])
        return count, count / rate, sum(map(int, re.findall(r"\d+", failures)))

    def rates(self) -> None:
        """Also by the server's CPU time, which other work on the machine disturbs less."""
        rates: dict[str, list[float]] = {name: [] for name in self.loads}
        costs: dict[str, list[float]] = {name: [] for name in self.loads}
        for _ in range(ROUNDS):
            for name, requests in self.loads.items():
                before = self.cpu_microseconds()
                count, seconds, failures = self.load(requests, ROUND_SECONDS)
                assert not failures, f"{failures} requests failed: {name}"
                rates[name].append(count / seconds)
                costs[name].append((self.cpu_microseconds() - before) / count)
        empty_rate, empty_cost = median(rates["empty route"]), median(costs["empty route"])
        for name in self.loads:
            rate, cost = median(rates[name]), median(costs[name])
            print(
                f"{name:18} {rate:7,.0f} requests/s ({rate / empty_rate:4.0%} of the empty route) "
                f"{cost:4.0f} µs of CPU each ({empty_cost / cost:4.0%} of its speed)"
            )

    def cpu_microseconds(self) -> float:
        user, system = Path(f"/proc/{self.pid}/stat").read_text().split()[13:15]
        return 1e6 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def soak(self) -> None:
        requests = [request for load in self.loads.values() for request in load]
        random.Random(0).shuffle(requests)
        self.load(requests, 15)  # Until every page of the models that these requests need is in.
        before = self.megabytes()
        count, _, failures = self.load(requests, SOAK_SECONDS)
        print(
            f"{CLIENTS} clients for {SOAK_SECONDS} s: {count:,} requests, "
            f"{failures} errors; memory {before:.1f} MB before, {self.megabytes():.1f} MB after"
        )

    def megabytes(self, measure: str = "Pss") -> float:
        """With its workers. Pss counts the mapped models once, and Rss in each process."""
        total = 0
        with suppress(OSError):  # A worker may end meanwhile.
            workers = Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split()
            for pid in [self.pid, *workers]:
                sizes = Path(f"/proc/{pid}/smaps_rollup").read_text()
                total += sum(map(int, re.findall(rf"\n{measure}:\s+(\d+)", sizes)))
        return total / 1024

    def routes(self) -> None:
        """One request at a time. The text of 1,000 characters is the longest charted by letter."""
        prose = " ".join(self.english)
        print(f"{'median ms for characters':26}", *(f"{size:8,}" for size in TEXT_SIZES))
        for path in ROUTES:
            bodies = [json.dumps({"text": prose[:size]}) for size in TEXT_SIZES]
            print(f"{path:26}", *(f"{self.median_wait(path, body):8.1f}" for body in bodies))
        lessons = [json.dumps(self.lesson | {"text": prose[:size]}) for size in TEXT_SIZES]
        print(f"{'/learn':26}", *(f"{self.median_wait('/learn', body):8.1f}" for body in lessons))
        waits = (self.median_wait("/classify/file", prose[:size].encode()) for size in TEXT_SIZES)
        print(f"{'/classify/file':26}", *(f"{wait:8.1f}" for wait in waits))
        print(f"{'/followers':26}", f"{self.median_wait('/followers', FOLLOWED):8.1f}")
        for path in FACTS:
            print(f"{path:26}", f"{self.median_wait(path, None):8.1f}")

    def large(self) -> None:
        for name, (path, body) in self.large_requests().items():
            wait = min(self.wait(path, body) for _ in range(2))
            print(f"{name:32} {len(body) / 1e6:4.1f} MB {wait:7,.0f} ms")

    def large_requests(self) -> dict[str, tuple[str, bytes]]:
        self.connection.close()  # Or the server would, while these are made.
        words = [word for text in self.english for word in text.split()] * 100
        batch = filled(lambda texts: {"texts": texts}, self.sentences)
        prose = filled(lambda texts: {"text": "\n".join(texts)}, self.sentences)
        return {
            "/detect, sentences": ("/detect", batch),
            "/detect, words": ("/detect", filled(lambda texts: {"texts": texts}, words)),
            "/detect, one text": ("/detect", prose),
            "/shares, sentences": ("/shares", batch),
            "/spans": ("/spans", prose),
            "/classify": ("/classify", prose),
            "/classify/file": ("/classify/file", json.loads(prose)["text"].encode()),
            "/suggest": ("/suggest", prose),
        }

    def median_wait(self, path: str, body: str | bytes | None) -> float:
        return median(self.wait(path, body) for _ in range(REPEATS))

    def wait(self, path: str, body: str | bytes | None) -> float:
        start = time.perf_counter()
        self.ask(path, body)
        return 1000 * (time.perf_counter() - start)

    def floods(self) -> None:
        """Every client sends a large body at once, while another asks for /health."""
        fields = filled(dict.fromkeys, list(map(str, range(1_000_000))))
        requests = self.large_requests() | {"/suggest, unknown fields": ("/suggest", fields)}
        for name, request in requests.items():
            with multiprocessing.Pool(1) as clients:
                flood = clients.apply_async(send_at_once, [self.port, *request])
                samples = []
                while not flood.ready():
                    sizes = self.megabytes(), self.megabytes("Rss")
                    samples.append((*sizes, self.wait("/health", None)))
                    flood.wait(0.02)
            shared, summed, wait = map(max, zip(*samples, strict=True))
            print(
                f"{name:26} statuses {flood.get()}; at most {shared:.0f} MB "
                f"({summed:.0f} with the models in each process); /health within {wait:.0f} ms"
            )

    def stalls(self) -> None:
        with ExitStack() as stack:
            for _ in range(STALLED):
                client = stack.enter_context(socket.create_connection(("127.0.0.1", self.port)))
                client.sendall(STALLED_REQUEST)
            start, wait = time.perf_counter(), self.wait("/health", None)
            client.recv(1)
        print(
            f"beside {STALLED:,} stalled requests, /health took {wait:.0f} ms; "
            f"the last was closed after {time.perf_counter() - start:.0f} s"
        )

    def waits(self) -> None:
        path, body = self.large_requests()["/detect, sentences"]
        self.report_waits("alone")
        sender = multiprocessing.Process(target=self.send_batches, args=[path, body], daemon=True)
        sender.start()
        self.report_waits(f"beside batches of {len(body) / 1e6:.1f} MB")
        assert sender.is_alive()
        sender.terminate()

    def send_batches(self, path: str, body: bytes) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", self.port)
        while True:
            self.post(path, body)

    def report_waits(self, situation: str) -> None:
        waits = []
        for keystroke in self.keystrokes[:1000]:
            time.sleep(0.005)
            waits.append(self.wait("/suggest", json.dumps(keystroke)))
        waits.sort()
        usual, worst, slow = median(waits), waits[-1], waits[len(waits) * 99 // 100]
        print(f"keystroke {situation}: median {usual:.1f}, 99% {slow:.1f}, worst {worst:.1f} ms")


def main() -> None:
    parts = ["routes", "large", "rates", "soak", "waits", "floods", "stalls"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds eval/")
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    with listen("127.0.0.1", 0) as listener, tempfile.TemporaryDirectory() as folder:
        server = multiprocessing.Process(target=serve, args=[listener])
        server.start()
        try:
            bench = Bench(arguments.shared, Path(folder), listener.getsockname()[1], server.pid)
            for part in [arguments.only] if arguments.only else parts:
                bench.connection.close()  # The server closes one that is idle.
                getattr(bench, part)()
        finally:
            server.terminate()


if __name__ == "__main__":
    main()

"""Times `detect` on large files and `detect_many` on lists, beside plain scripts around eldc.

    python benchmarks/corpora.py ../shared [text jsonl parquet csv top spans shares many tiny ...]

Needs `pip install eldc orjson '.[batch]'`. The texts are Lingua's test sentences, shuffled anew on
each pass. Each time is the best of `--runs` wall times of a whole process, taken in turns.
"""

import argparse
import csv
import lzma
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

DETECT = [sys.executable, "-m", "langid_ngram", "detect"]
DETAILS = {
    "top": ["--top", "3"],
    "spans": ["--spans"],
    "shares": ["--fields", "language,shares"],
}
TINY_FILES = 20_000
START = "import sys, eldc\neldc.init()\ndetect = eldc.detect\nsource, target = sys.argv[1:]\n"
SCRIPTS = {
    "text": """
with open(source, encoding="utf-8") as lines, open(target, "w") as out:
    for line in lines:
        out.write(f"{detect(line)}\\n")
""",
    "jsonl": """
import orjson
with open(source, "rb") as lines, open(target, "wb") as out:
    for line in lines:
        record = orjson.loads(line)
        record["language"] = detect(record["text"])
        out.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
""",
    "parquet": """
import pyarrow as pa, pyarrow.parquet as pq
file = pq.ParquetFile(source)
with pq.ParquetWriter(target, file.schema_arrow.append(pa.field("language", pa.string()))) as out:
    for batch in file.iter_batches(use_threads=False):
        languages = pa.array([detect(text) for text in batch["text"].to_pylist()], pa.string())
        out.write_batch(batch.append_column("language", languages))
""",
    "csv": """
import csv
with open(source, encoding="utf-8", newline="") as lines:
    with open(target, "w", encoding="utf-8", newline="") as out:
        rows, writer = csv.reader(lines), csv.writer(out)
        writer.writerow([*next(rows), "language"])
        for row in rows:
            row.append(detect(row[2]))
            writer.writerow(row)
""",
}
# A child's peak counts the memory of the process that started it, so a small one starts it.
PEAK = """
import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(status != 0)
"""


def read_sentences(shared: Path) -> list[str]:
    with lzma.open(shared / "eval/lingua-sentences.tsv.xz", "rt", encoding="utf-8") as rows:
        return [row.rstrip("\n").partition("\t")[2] for row in rows]


def passes(sentences: list[str], megabytes: int) -> Iterator[list[str]]:
    size = len("\n".join(sentences).encode())
    for seed in range(max(round(megabytes * 1e6 / size), 1)):
        yield random.Random(seed).sample(sentences, len(sentences))


def tables(sentences: list[str], megabytes: int) -> Iterator[dict[str, list]]:
    for number, texts in enumerate(passes(sentences, megabytes)):
        ids = list(range(number * len(texts), (number + 1) * len(texts)))
        yield {"id": ids, "url": [f"https://example.org/page/{id}" for id in ids], "text": texts}


def write_input(kind: str, path: Path, sentences: list[str], megabytes: int) -> None:
    if kind == "parquet":
        import pyarrow as pa
        import pyarrow.parquet as pq

        schema = pa.schema([("id", pa.int64()), ("url", pa.string()), ("text", pa.string())])
        with pq.ParquetWriter(path, schema) as writer:
            for table in tables(sentences, megabytes):
                writer.write_table(pa.table(table, schema))
        return
    with path.open("w", encoding="utf-8", newline="") as file:
        if kind == "csv":
            file.write("id,url,text\r\n")
        for table in tables(sentences, megabytes):
            rows = zip(*table.values(), strict=True)
            if kind == "text":
                file.write("\n".join(table["text"]) + "\n")
            elif kind == "csv":
                csv.writer(file).writerows(rows)
            else:
                import orjson

                records = (orjson.dumps(dict(zip(table, row, strict=True))) for row in rows)
                file.write(b"\n".join(records).decode() + "\n")


def best_times(jobs: list[Callable[[], object]], runs: int) -> list[float]:
    best = [float("inf")] * len(jobs)
    for _ in range(runs):
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def detect_command(kind: str, source: Path, target: Path | str) -> list[str | Path]:
    return [*DETECT, source, "--output", target, *([] if kind == "text" else ["--column", "text"])]


def time_files(kind: str, sentences: list[str], folder: Path, megabytes: int, runs: int) -> None:
    source, target = folder / f"in.{kind}", folder / f"out.{kind}"
    write_input(kind, source, sentences, megabytes)
    os.sync()

    def run(command: list[str | Path]) -> None:
        subprocess.run(command, check=True)
        target.unlink()

    ours = detect_command(kind, source, target)
    peer = [sys.executable, "-c", START + SCRIPTS[kind], source, target]
    commands = [peer, [*ours, "--threads", "1"], [*ours, "--threads", "2"]]
    script, one, two = best_times([partial(run, command) for command in commands], runs)
    print(
        f"{kind}, {source.stat().st_size / 1e6:.0f} MB: script {script:.2f} s; "
        f"one thread {one:.2f} s ({script / one:.2f}x); two {two:.2f} s ({one / two:.2f}x more)"
    )
    source.unlink()


def time_details(name: str, sentences: list[str], folder: Path, megabytes: int, runs: int) -> None:
    source = folder / "in.text"
    write_input("text", source, sentences, megabytes)
    ours = [*detect_command("text", source, os.devnull), *DETAILS[name]]
    jobs = [partial(subprocess.run, [*ours, "--threads", count], check=True) for count in "12"]
    one, two = best_times(jobs, runs)
    print(
        f"{' '.join(DETAILS[name])}, {source.stat().st_size / 1e6:.0f} MB of text: "
        f"one thread {one:.2f} s; two {two:.2f} s ({one / two:.2f}x more)"
    )
    source.unlink()


def time_tiny_files(sentences: list[str], folder: Path, runs: int) -> None:
    """Processor time, since the wait for the disk varies from run to run."""
    source, target = folder / "tiny", folder / "tiny-out"
    source.mkdir()
    for number, text in enumerate(random.Random(0).sample(sentences, TINY_FILES)):
        (source / f"{number}.txt").write_text(f"{text}\n", "utf-8")

    def seconds() -> float:
        before = os.times()
        subprocess.run([*DETECT, source, "--output", target], check=True, capture_output=True)
        return sum(os.times()[2:4]) - sum(before[2:4])

    times = []
    for _ in range(runs):
        times.append((seconds(), seconds()))
        shutil.rmtree(target)
    first, again = map(min, zip(*times, strict=True))
    print(f"{TINY_FILES:,} tiny files: {first:.2f} s of CPU, and {again:.2f} s to skip them all")


def time_many(sentences: list[str], runs: int) -> None:
    import eldc
    import pyarrow as pa

    from langid_ngram import Detector

    eldc.init()
    detector, peer = Detector(), eldc.detect
    texts = [text for shuffled in passes(sentences, 50) for text in shuffled]
    column = pa.array(texts)
    texts = column.to_pylist()  # Fresh strings, in order in memory, as if read from a file.
    jobs = [
        partial(method, data, threads)
        for method, data in [(detector.detect_many, texts), (detector.detect_columns, column)]
        for threads in (1, 2)
    ]
    loop, *ours = best_times([lambda: [peer(text) for text in texts], *jobs], runs + 2)
    for name, one, two in [("detect_many, list", *ours[:2]), ("detect_columns, Arrow", *ours[2:])]:
        print(
            f"{name}: eldc loop {len(texts) / loop:,.0f}/s; one thread {len(texts) / one:,.0f}/s "
            f"({loop / one:.2f}x); two {one / two:.2f}x more"
        )


def measure_memory(kind: str, sentences: list[str], folder: Path, megabytes: int) -> None:
    peaks = []
    source = folder / f"in.{kind}"
    for size in (megabytes // 10, megabytes * 10):
        write_input(kind, source, sentences, size)
        command = [sys.executable, "-c", PEAK, *detect_command(kind, source, os.devnull)]
        peaks.append(f"{int(subprocess.check_output(command)) / 1e6:.0f} MB for {size:,} MB")
    print(f"{kind}, peak memory on all cores: {', '.join(peaks)} of text")
    source.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("shared", type=Path)
    parser.add_argument("parts", nargs="*", help="memory-KIND measures one format's memory")
    parser.add_argument("--megabytes", type=int, default=500)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_intermixed_args()
    sentences = read_sentences(options.shared)
    with tempfile.TemporaryDirectory() as folder:
        for part in options.parts or [
            *SCRIPTS,
            *DETAILS,
            "many",
            "tiny",
            *(f"memory-{kind}" for kind in SCRIPTS),
        ]:
            if part == "many":
                time_many(sentences, options.runs)
            elif part in DETAILS:
                time_details(part, sentences, Path(folder), options.megabytes, options.runs)
            elif part == "tiny":
                time_tiny_files(sentences, Path(folder), options.runs)
            elif part.startswith("memory-"):
                kind = part.removeprefix("memory-")
                measure_memory(kind, sentences, Path(folder), options.megabytes)
            else:
                time_files(part, sentences, Path(folder), options.megabytes, options.runs)


if __name__ == "__main__":
    main()

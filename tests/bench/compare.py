"""Runs Cupel and its peers in turn on two cores, checks that their gold agrees, and prints the figures as Markdown."""

import argparse
import os
import shutil
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import peers
import workloads
from workloads import DATES, KEY, LABELS, MEASURES, VENDORS

Command = Sequence[str | Path]


def output_of(command: Command) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


class Bench:
    """Gathers each figure over several runs, under a name such as "A ingest"."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scratch = folder / "scratch"
        self.project = self.scratch / "bench.cupel"
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.megabytes: dict[str, float] = defaultdict(float)
        self.stalls: dict[str, int] = defaultdict(int)
        self.notes: dict[str, str] = {}

    def time(self, name: str, *commands: Command) -> str:
        """Whole processes, from start to exit. Returns what the last one printed."""
        peak = self.scratch / "peak"
        os.sync()
        start = time.perf_counter()
        for command in commands:
            printed = output_of(["/usr/bin/time", "-f", "%M", "-o", peak, *command])
            self.megabytes[name] = max(self.megabytes[name], int(peak.read_text()) / 1000)
        self.seconds[name].append(time.perf_counter() - start)
        return printed

    def start_project(self, measures: list[str] = MEASURES, vendors: Sequence[str] = VENDORS[:1]) -> None:
        """With every column typed and mapped, and no file yet."""
        self.project.unlink(missing_ok=True)
        columns = ["canonical_column_name,column_category,data_type,is_key"]
        columns += [f"{name},label,{'date' if name in DATES else 'string'},{name == KEY}" for name in LABELS]
        columns += [f"{name},measurement,numeric," for name in measures]
        mappings = ["vendor_id,vendor_column_name,canonical_column_id"]
        mappings += [f"{vendor},{name},{name}" for vendor in vendors for name in LABELS + measures]
        output_of(["cupel-cli", "init", self.project])
        for table, lines in (("columns", columns), ("mappings", mappings)):
            (self.scratch / "table.csv").write_text("\n".join(lines))
            output_of(["cupel-cli", "load", self.project, table, self.scratch / "table.csv"])

    def ingest(self, path: Path, vendor: str = VENDORS[0]) -> Command:
        return ["cupel-cli", "ingest", self.project, "--vendor", vendor, path]

    def export(self, workload: str) -> Path:
        gold = self.scratch / "cupel.csv"
        gold.unlink(missing_ok=True)
        self.time(f"{workload} export", ["cupel-cli", "export", self.project, "gold", "-o", gold])
        return gold

    def window(self, workload: str, path: Path) -> None:
        for line in self.time(f"{workload} window", ["window_bench", self.project, path]).splitlines():
            step, milliseconds, stall = line.split("\t")
            name = f"{workload} window: {step}"
            self.seconds[name].append(float(milliseconds) / 1000)
            self.stalls[name] = max(self.stalls[name], int(stall))

    def report(self) -> None:
        medians = {name: statistics.median(runs) for name, runs in self.seconds.items()}
        print("| Step | Median, s | Peak, MB | Longest stall, ms |\n|---|---|---|---|")
        for name, median in medians.items():
            peak = f"{self.megabytes[name]:.0f}" if name in self.megabytes else ""
            print(f"| {name} | {median:.3f} | {peak} | {self.stalls.get(name, '')} |")
        print("\n| This | Over this | Ratio | Target, at most |\n|---|---|---|---|")
        for name, other, target in TARGETS:
            if name in medians and other in medians:
                print(f"| {name} | {other} | {medians[name] / medians[other]:.3f} | {target:.3g} |")
        print("", *self.notes.values(), sep="\n")


TARGETS = [
    ("A ingest", "A ingest, DuckDB", 1 / 5),
    ("A ingest", "A ingest, Polars", 1.5),
    ("A window: drop, to the first screen", "A remap, DuckDB", 1 / 50),
    ("A window: drop, to the final counts", "A remap, DuckDB", 1 / 15),
    ("A window: hover", "A remap, DuckDB", 1 / 15),
    ("A export", "A export, DuckDB", 1),
    ("A export", "A export, Polars", 1),
    ("B window: drop, to the first screen", "A window: drop, to the first screen", 1),
    ("B ingest one more", "B ingest the first", 1),
    ("C ingest", "A ingest", 12),
    ("C export", "A export", 12),
    ("D ingest", "D read, calamine", 1),
]


def expect_same_rows(gold: Path, other: Path) -> None:
    if (count := int(output_of(peers.differing_rows(gold, other)))) != 0:
        raise SystemExit(f"{gold} and {other} differ in {count} rows")


def expect_same_text(gold: Path, source: Path) -> None:
    with gold.open() as exported, source.open() as sent:
        if any(a != b for a, b in zip(exported, sent, strict=True)):
            raise SystemExit(f"{gold} is not {source}")


def run_large(bench: Bench) -> None:
    source = workloads.large(bench.folder)
    database, parquet = bench.scratch / "peer.duckdb", bench.scratch / "peer.parquet"
    golds = [bench.scratch / "duckdb.csv", bench.scratch / "polars.csv"]
    bench.start_project()
    bench.time("A ingest", bench.ingest(source))
    bench.time("A ingest, DuckDB", peers.duckdb_ingest(database, source))
    bench.time("A ingest, Polars", peers.polars_ingest(source, parquet))
    sizes = [path.stat().st_size / 1e6 for path in (bench.project, source)]
    bench.notes["size"] = "A's project has {:.0f} MB, and its CSV file {:.0f} MB.".format(*sizes)
    output_of(peers.duckdb_prepare(database, source))
    bench.time("A remap, DuckDB", peers.duckdb_remap(database))
    gold = bench.export("A")
    bench.time("A export, DuckDB", peers.duckdb_export(database, golds[0]))
    bench.time("A export, Polars", peers.polars_export(parquet, golds[1]))
    for other in golds if "agree" not in bench.notes else []:
        expect_same_rows(gold, other)
    bench.notes["agree"] = "A's gold is the same in all three."
    bench.start_project()
    bench.window("A", source)


def run_many(bench: Bench) -> None:
    root, more = workloads.many(bench.folder), workloads.one_more(bench.folder)
    bench.start_project(vendors=VENDORS)
    bench.time("B ingest the first", bench.ingest(more))
    bench.start_project(vendors=VENDORS)
    bench.time("B ingest", *(bench.ingest(root / vendor, vendor) for vendor in VENDORS))
    expect_same_rows(bench.export("B"), root / "*" / "*.csv")
    bench.time("B ingest one more", bench.ingest(more, VENDORS[1]))
    bench.window("B", more)


def run_one_file(bench: Bench, workload: str, source: Path, measures: list[str]) -> None:
    bench.start_project(measures)
    bench.time(f"{workload} ingest", bench.ingest(source))
    expect_same_text(bench.export(workload), source)
    bench.window(workload, workloads.one_more(bench.folder, measures))


def run_workbook(bench: Bench) -> None:
    source = workloads.workbook(bench.folder)
    bench.start_project()
    bench.time("D ingest", bench.ingest(source))
    bench.time("D read, calamine", peers.calamine_read(source))
    workloads.write_samples(bench.scratch / "sent.csv", 200_000)
    expect_same_rows(bench.export("D"), bench.scratch / "sent.csv")


RUNS: dict[str, Callable[[Bench], None]] = {
    "A": run_large,
    "B": run_many,
    "C": lambda bench: run_one_file(bench, "C", workloads.tenfold(bench.folder), MEASURES),
    "D": run_workbook,
    "E": lambda bench: run_one_file(bench, "E", workloads.wide(bench.folder), workloads.WIDE_MEASURES),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", choices=list(RUNS), help="all by default")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--folder", type=Path, required=True, help="where the files are kept between runs")
    arguments = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    bench = Bench(arguments.folder.resolve())
    for workload in arguments.workloads or RUNS:
        for _ in range(arguments.runs):
            shutil.rmtree(bench.scratch, ignore_errors=True)
            bench.scratch.mkdir(parents=True)
            RUNS[workload](bench)
    bench.report()


if __name__ == "__main__":
    main()

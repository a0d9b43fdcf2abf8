"""Runs Cupel and its peers in turn on two cores, checks that their gold agrees, and prints the figures as Markdown."""

import argparse
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import growth
import long_files
import peers
import workloads
from timing import Bench, output_of
from workloads import MEASURES, VENDORS

TARGETS = [
    ("A ingest", "A ingest, DuckDB", 1 / 5),
    ("A ingest", "A ingest, Polars", 1.2),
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
    "L": long_files.run_long,
    "N": long_files.run_many_names,
    "P": growth.run_parsed,
    "Y": growth.run_year,
    "R": growth.run_references,
    "G": growth.run_tenfold,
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
    bench.report([*TARGETS, *long_files.TARGETS, *growth.TARGETS])


if __name__ == "__main__":
    main()

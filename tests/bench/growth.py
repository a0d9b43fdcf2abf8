"""Pairs of jobs that show how a cost grows: with messy values, with age, with reference tables and with size."""

import json
import random
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import peers
import workloads
from timing import Bench, Target, output_of
from workloads import KEY, MEASURES, VENDORS

TENFOLD = ["shaped", "QC", "matching", "next steps"]
TARGETS: list[Target] = [
    ("P export, decimal commas", "P export, clean", 2),
    ("P export, commas and units", "P export, clean", 2),
    ("Y verify, 12 releases", "Y verify, 6 releases", 2),
    ("R tables, with 100000", "R tables, with none", 3),
    ("R export, with 100000", "R export, with none", 3),
    ("R load 500000", "R load 500000, DuckDB", 3),
    *((f"G {name}, tenfold", f"G {name}", 12) for name in TENFOLD),
    ("G shaped, tenfold", "G unshaped", 2),
    ("G suggest, 4 times the columns", "G suggest", 5),
    ("G suggest, 4 times the vendors", "G suggest", 5),
    ("G JSON Lines, sparse", "G JSON Lines, dense", 2),
]


def written(bench: Bench, lines: Iterable[str], name: str = "sent.csv") -> Path:
    path = bench.scratch / name
    path.write_text("\n".join(lines) + "\n")
    return path


def run_parsed(bench: Bench) -> None:
    rows = list(workloads.samples(300_000, 0, MEASURES))
    for name in ("clean", "decimal commas", "commas and units"):
        bench.start_project()
        lines = [";".join(row).replace('"', "") for row in rows]
        output_of(bench.ingest(written(bench, lines if name == "clean" else [s.replace(".", ",") for s in lines])))
        if name == "commas and units":
            bench.load("columns", ["canonical_column_name,unit", *(f"{one},ug/kg" for one in MEASURES[1:-1])])
        bench.time_cli(f"P export, {name}", "export", "gold", "-o", bench.scratch / "gold.csv")


def run_year(bench: Bench) -> None:
    bench.start_project()
    bench.load("columns", ["canonical_column_name,column_category", *(f"{name},measurement" for name in MEASURES)])
    sent = 0
    for month in range(1, 13):
        path = bench.scratch / f"{month}.csv"
        workloads.write_samples(path, 3500, month * 10_000)
        sent += path.stat().st_size
        output_of([*bench.ingest(path), "--received", f"2025-{month:02d}-28"])
        bench.cli("release", f"month {month}", "--reviewer", "bench")
        if month % 6 == 0:
            bench.time_cli(f"Y verify, {month} releases", "verify")
    size = bench.project.stat().st_size
    bench.cli("release", "again", "--reviewer", "bench")
    bench.notes["year"] = (
        f"Twelve files of {sent / 1e6:.1f} MB in all, each released, make a project of {size / 1e6:.1f} MB. "
        f"One more release adds {bench.project.stat().st_size / size - 1:.2%}."
    )


def run_references(bench: Bench) -> None:
    def sites(count: int) -> Path:
        rows = (f"site-{n},Field {n * 7919 % 100_003},region {n % 90},{n * 31 % 9973 / 10}" for n in range(count))
        return written(bench, ["site,name,region,area", *rows])

    bench.start_project()
    workloads.write_samples(bench.scratch / "samples.csv", 1000)
    output_of(bench.ingest(bench.scratch / "samples.csv"))
    for size in ("none", "100000"):
        if size != "none":
            bench.cli("reference", "sites", sites(int(size)))
            heading = "vendor_id,vendor_column_name,canonical_column_id,reference,reference_field"
            bench.load("mappings", [heading, f"{VENDORS[0]},site,site,sites,name"])
        bench.time_cli(f"R tables, with {size}", "export", "columns")
        bench.time_cli(f"R export, with {size}", "export", "gold")
    source = sites(500_000)
    bench.time_cli("R load 500000", "reference", "more", source)
    bench.time("R load 500000, DuckDB", peers.duckdb(bench.scratch / "r.duckdb", f"CREATE TABLE r AS FROM '{source}'"))


def time_shaped(bench: Bench, name: str, size: int, is_shaped: bool = True) -> None:
    """A hundred thousand cells for each size: months across the top, or the same values as a plain table."""
    dice = random.Random(5)
    names = [f"{2020 + n // 12}-{1 + n % 12:02d}" if is_shaped else f"value {n}" for n in range(50)]
    rows = (f"site {n}," + ",".join(f"{dice.uniform(0, 99):.1f}" for _ in names) for n in range(2000 * size))
    source = written(bench, ["site," + ",".join(names), *rows])
    bench.start_empty()
    bench.time(name, bench.ingest(source), ["cupel-cli", "next", bench.project, "--accept"])


def time_qc(bench: Bench, name: str, size: int) -> None:
    dice = random.Random(5)
    roles = ["sample", "field_duplicate", "field_blank", "sample"]
    rows = (f"S{n - (n % 4 == 1)},{roles[n % 4]},{dice.uniform(4, 6):.2f}" for n in range(20_000 * size))
    bench.start_empty()
    columns = ["id,sample_identifier,string,true", "role,sample_role,string,", "zinc,measurement,numeric,"]
    bench.load("columns", ["canonical_column_name,column_category,data_type,is_key", *columns])
    pairs = [f"{VENDORS[0]},{one},{one}" for one in ("id", "role", "zinc")]
    bench.load("mappings", ["vendor_id,vendor_column_name,canonical_column_id", *pairs])
    objectives = ["zinc,field_duplicate,< 30%", "zinc,field_blank,not detected"]
    bench.load("objectives", ["canonical_column_id,check,test", *objectives])
    output_of(bench.ingest(written(bench, ["id,role,zinc", *rows])))
    bench.time_cli(name, "export", "qc", "-o", bench.scratch / "qc.csv")


def made_up_word(dice: random.Random) -> str:
    return "".join(dice.choice("bcdfghklmnprstvw") + dice.choice("aeiou") for _ in range(dice.randint(2, 4)))


def time_matching(bench: Bench, name: str, size: int) -> None:
    """Two thousand spellings for each size."""
    dice = random.Random(5)
    firms = [f"{made_up_word(dice)} {made_up_word(dice)}".title() for _ in range(500 * size)]
    spellings = [one for firm in firms for one in (firm, firm.upper(), firm + " Ltd", firm[:-2] + firm[-1])]
    bench.start_project()
    output_of(bench.ingest(written(bench, [f"{KEY},site", *(f"S{n},{one}" for n, one in enumerate(spellings))])))
    bench.time_cli(name, "match", "site")


def time_steps(bench: Bench, name: str, size: int) -> None:
    bench.start_empty()
    workloads.write_samples(bench.scratch / "sent.csv", 20_000 * size)
    output_of(bench.ingest(bench.scratch / "sent.csv"))
    bench.time_cli(name, "next")


def time_suggest(bench: Bench, name: str, columns: int, vendors: int) -> None:
    dice = random.Random(5)
    measures = [f"{made_up_word(dice)}_{made_up_word(dice)}" for _ in range(columns)]
    bench.start_project(measures, [])
    for vendor in VENDORS[:vendors]:
        spelt = [dice.choice([one.upper(), one[:-1], one + " result", one.replace("_", " ")]) for one in measures]
        workloads.write_samples(bench.scratch / "sent.csv", 30, VENDORS.index(vendor) * 30, spelt)
        output_of(bench.ingest(bench.scratch / "sent.csv", vendor))
    bench.time_cli(name, "suggest")


def time_json_lines(bench: Bench, name: str, keys: int) -> None:
    dice = random.Random(5)
    records = ({f"k{key}": dice.randrange(999) for key in dice.sample(range(keys), 10)} for _ in range(50_000))
    bench.start_empty()
    bench.time(name, bench.ingest(written(bench, map(json.dumps, records), "sent.jsonl")))


def run_tenfold(bench: Bench) -> None:
    jobs: list[Callable[[Bench, str, int], None]] = [time_shaped, time_qc, time_matching, time_steps]
    for name, job in zip(TENFOLD, jobs, strict=True):
        job(bench, f"G {name}", 1)
        job(bench, f"G {name}, tenfold", 10)
    time_shaped(bench, "G unshaped", 10, is_shaped=False)
    suggest = partial(time_suggest, bench)
    suggest("G suggest", 100, 5)
    suggest("G suggest, 4 times the columns", 400, 5)
    suggest("G suggest, 4 times the vendors", 100, 20)
    time_json_lines(bench, "G JSON Lines, dense", 10)
    time_json_lines(bench, "G JSON Lines, sparse", 5000)

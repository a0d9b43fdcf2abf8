"""Files as laboratories send them: a result a row, with decimal commas, units to convert and non-detects."""

import random
import shutil
from pathlib import Path

import peers
import workloads
from timing import Bench, Target, output_of

LONG = ["--long-name", "test", "--long-value", "result", "--long-unit", "unit"]
LONG += ["--long-flag", "flag", "--long-limit", "mdl"]
JOIN = """SELECT site, analyte_key, count(*), avg(value) FROM {facts} JOIN {samples} USING (sample_key)
          GROUP BY site, analyte_key"""

TARGETS: list[Target] = [
    ("L export", "L export, DuckDB", 0.75),
    *((f"L {name}", "L export, DuckDB", 0.15) for name in ("trace", "find", "point query")),
    ("L join", "L join, DuckDB", 5),
    ("L window: drop, to the first screen", "A window: drop, to the first screen", 1),
    ("N export, 1000 analytes", "N export, 20 analytes", 1.5),
]


def write_results(path: Path, rows: int, analytes: int, first_sample: int = 0) -> None:
    dice = random.Random(11 + first_sample)
    with path.open("w") as file:
        file.write("sample;site;sampled;test;result;unit;flag;mdl\n")
        for row in range(rows):
            number, analyte = first_sample + row // analytes, row % analytes
            day = f"{1 + number % 28:02d}/{1 + number % 12:02d}/2025"
            amount = f"{dice.uniform(1, 900):.2f}".replace(".", ",")
            result, flag = ("0", "U") if dice.random() < 0.3 else (amount, "")
            unit = "ug/L" if analyte % 4 else "mg/L"
            file.write(f"S{number:07d};W{number % 200:03d};{day};an{analyte};{result};{unit};{flag};0,5\n")


def results(folder: Path, rows: int, analytes: int) -> Path:
    return workloads.cached(folder / f"L-{rows}-{analytes}.csv", lambda path: write_results(path, rows, analytes))


def start_long(bench: Bench, analytes: int) -> None:
    measures = [f"an{number}" for number in range(analytes)]
    bench.start_empty()
    columns = ["canonical_column_name,column_category,data_type,is_key,unit", "sample,sample_identifier,string,true,"]
    columns += ["site,sample_identifier,string,,", "sampled,date,date,,"]
    bench.load("columns", columns + [f"{name},measurement,numeric,,mg/L" for name in measures])
    pairs = [f"{workloads.VENDORS[0]},{name},{name}" for name in ["sample", "site", "sampled", *measures]]
    bench.load("mappings", ["vendor_id,vendor_column_name,canonical_column_id", *pairs])


def duckdb_pivot(source: Path, target: Path) -> list[str]:
    """Non-detects come out as Cupel writes them."""
    columns = ", ".join(f"any_value(shown) FILTER (test = 'an{number}') AS an{number}" for number in range(20))
    return peers.duckdb(
        Path(":memory:"),
        f"""COPY (SELECT sample, any_value(site) AS site, any_value(sampled) AS sampled, {columns} FROM (
                SELECT *, if(flag = 'U', '<', '')
                    || (if(flag = 'U', mdl, result) * if(unit = 'ug/L', 0.001, 1)) AS shown
                FROM read_csv('{source}', delim = ';', decimal_separator = ',', dateformat = '%d/%m/%Y',
                              types = {{'result': 'DECIMAL(9, 2)', 'mdl': 'DECIMAL(9, 2)'}}))
            GROUP BY sample) TO '{target}'""",
    )


def expect_same_results(gold: Path, other: Path) -> None:
    shown = ", ".join(f"an{n} LIKE '<%', ltrim(an{n}, '<')::DECIMAL(12, 5)" for n in range(20))
    a, b = (
        f"SELECT sample, site, sampled, {shown} FROM read_csv('{one}', all_varchar = true)" for one in (gold, other)
    )
    query = f"SELECT count(*) FROM (({a} EXCEPT ALL {b}) UNION ALL ({b} EXCEPT ALL {a}))"
    if (count := int(output_of(peers.duckdb(Path(":memory:"), query)))) != 0:
        raise SystemExit(f"{gold} and {other} differ in {count} rows")


def run_long(bench: Bench) -> None:
    source = results(bench.folder, 1_000_000, 20)
    start_long(bench, 20)
    bench.time("L ingest", [*bench.ingest(source), *LONG])
    bench.time("L export, DuckDB", duckdb_pivot(source, bench.scratch / "duckdb.csv"))
    expect_same_results(bench.export("L"), bench.scratch / "duckdb.csv")
    shutil.rmtree(bench.scratch / "cache")
    bench.time_cli("L trace, with no cache", "trace", "an3", "S0000100")
    bench.time_cli("L trace", "trace", "an3", "S0000100")
    bench.time_cli("L find", "find", "S0000100")
    bench.time_cli("L point query", "sql", "SELECT an3 FROM gold WHERE sample = 'S0000100'")
    for table in ("silver", "records", "fact_measurement", "dim_sample"):
        bench.time_cli(f"L export {table}", "export", table, "-o", bench.scratch / f"{table}.csv")
    bench.time_cli("L join", "sql", JOIN.format(facts="fact_measurement", samples="dim_sample"))
    join = JOIN.format(facts=f"'{bench.scratch}/fact_measurement.csv'", samples=f"'{bench.scratch}/dim_sample.csv'")
    bench.time("L join, DuckDB", peers.duckdb(Path(":memory:"), join))
    bench.time_cli("L package", "package", bench.scratch / "package")
    shutil.rmtree(bench.scratch / "package")
    bench.time_cli("L publish", "publish", bench.scratch / "pipeline", "--engine", "duckdb")
    bench.time_cli("L release", "release", "first", "--reviewer", "bench")
    write_results(bench.scratch / "more.csv", 40, 20, 9_000_000)
    bench.window("L", bench.scratch / "more.csv")


def run_many_names(bench: Bench) -> None:
    for analytes in (20, 1000):
        start_long(bench, analytes)
        output_of([*bench.ingest(results(bench.folder, 200_000, analytes)), *LONG])
        bench.time_cli(f"N export, {analytes} analytes", "export", "gold", "-o", bench.scratch / "gold.csv")

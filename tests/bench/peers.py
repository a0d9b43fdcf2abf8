"""What the other tools do with the same files. Each job is a command line."""

import sys
from pathlib import Path

from workloads import DATES, KEY, LABELS, MEASURES


def duckdb(database: Path, sql: str) -> list[str]:
    return ["duckdb", "-csv", "-noheader", str(database), "-c", "SET threads = 2; " + sql]


def python(code: str) -> list[str]:
    return ["env", "POLARS_MAX_THREADS=2", sys.executable, "-c", code]


def duckdb_ingest(database: Path, source: Path) -> list[str]:
    return duckdb(
        database,
        f"""CREATE TABLE bronze AS
            UNPIVOT (SELECT row_number() OVER () AS record, * FROM read_csv('{source}', all_varchar = true))
            ON COLUMNS(* EXCLUDE record) INTO NAME attribute VALUE value""",
    )


def duckdb_prepare(database: Path, source: Path) -> list[str]:
    """Adds what the next two jobs start from."""
    pairs = ", ".join(f"('{name}', '{name}')" for name in LABELS + MEASURES)
    return duckdb(
        database,
        f"""CREATE TABLE mapping AS FROM (VALUES {pairs}) AS pairs(attribute, canonical);
            CREATE TABLE wide AS FROM read_csv('{source}', all_varchar = true)""",
    )


def duckdb_remap(database: Path) -> list[str]:
    names = ", ".join(f"'{name}'" for name in LABELS + MEASURES)
    return duckdb(
        database,
        f"""PIVOT (SELECT record, canonical, value FROM bronze JOIN mapping USING (attribute))
            ON canonical IN ({names}) USING first(value) GROUP BY record ORDER BY record LIMIT 100""",
    )


def typed_columns() -> str:
    return ", ".join(
        f"{name}::{'DOUBLE' if name in MEASURES else 'DATE' if name in DATES else 'VARCHAR'} AS {name}"
        for name in LABELS + MEASURES
    )


def duckdb_export(database: Path, target: Path) -> list[str]:
    return duckdb(
        database,
        f"""COPY (SELECT {typed_columns()} FROM wide
                  WHERE rowid IN (SELECT max(rowid) FROM wide GROUP BY {KEY})) TO '{target}'""",
    )


def differing_rows(first: Path, second: Path) -> list[str]:
    """Prints how many typed rows only one of two CSV files has."""
    a, b = (f"SELECT {typed_columns()} FROM read_csv('{path}', all_varchar = true)" for path in (first, second))
    return duckdb(Path(":memory:"), f"SELECT count(*) FROM (({a} EXCEPT ALL {b}) UNION ALL ({b} EXCEPT ALL {a}))")


def polars_ingest(source: Path, target: Path) -> list[str]:
    return python(f"import polars as pl; pl.read_csv('{source}', infer_schema=False).write_parquet('{target}')")


def polars_export(source: Path, target: Path) -> list[str]:
    return python(
        f"""import polars as pl
typed = pl.read_parquet('{source}').with_columns(
    pl.col({MEASURES}).cast(pl.Float64), pl.col({DATES}).str.to_date('%Y-%m-%d'))
typed.unique('{KEY}', keep='last', maintain_order=True).write_csv('{target}')"""
    )


def calamine_read(source: Path) -> list[str]:
    return python(
        f"import python_calamine as c; c.CalamineWorkbook.from_path('{source}').get_sheet_by_index(0).to_python()"
    )

"""The benchmark's files: soil samples with six labels and any number of measurements."""

import csv
import datetime
import itertools
import random
from collections.abc import Callable, Iterator
from pathlib import Path

KEY = "sample_barcode"
DATES = ["date_received", "date_processed"]
LABELS = [KEY, "lab_id", *DATES, "site", "notes"]
ELEMENTS = "copper zinc lead iron manganese boron sulfur phosphorus potassium calcium magnesium sodium"
MEASURES = ["ph", *(f"{element}_ppm" for element in ELEMENTS.split()), "organic_matter_pct"]
WIDE_MEASURES = [f"analyte_{number}" for number in range(1500 - len(LABELS))]
VENDORS = [f"lab-{number:02d}" for number in range(20)]


def samples(count: int, first: int, measures: list[str]) -> Iterator[list[str]]:
    dice = random.Random(7 + first)
    days = [str(datetime.date(2023, 1, 1) + datetime.timedelta(days)) for days in range(740)]
    notes = [""] * 16 + ["resampled", "wet, clumped", "low volume", 'label "B" torn']
    yield LABELS + measures
    for number in range(first, first + count):
        received = dice.randrange(730)
        values = [f"{dice.uniform(4, 9):.1f}"]
        values.extend(f"{dice.lognormvariate(2 + place % 4, 0.6):.2f}" for place in range(len(measures) - 1))
        lab = f"LAB-{dice.randrange(40):03d}"
        processed = received + dice.randrange(9)
        site = f"site-{dice.randrange(500)}"
        yield [f"S{number:08d}", lab, days[received], days[processed], site, dice.choice(notes), *values]


def write_samples(path: Path, count: int, first: int = 0, measures: list[str] = MEASURES) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(samples(count, first, measures))


def cached(path: Path, write: Callable[[Path], None]) -> Path:
    if not path.exists():
        part = path.with_name("part-" + path.name)
        write(part)
        part.rename(path)
    return path


def large(folder: Path) -> Path:
    return cached(folder / "A.csv", lambda path: write_samples(path, 1_000_000))


def many(folder: Path) -> Path:
    """A folder for each vendor, with 250 files of 50 rows."""

    def write(root: Path) -> None:
        for number in range(5000):
            vendor = root / VENDORS[number % len(VENDORS)]
            vendor.mkdir(parents=True, exist_ok=True)
            write_samples(vendor / f"{number:04d}.csv", 50, number * 50)

    return cached(folder / "B", write)


def one_more(folder: Path, measures: list[str] = MEASURES) -> Path:
    return cached(folder / f"more-{len(measures)}.csv", lambda path: write_samples(path, 50, 90_000_000, measures))


def tenfold(folder: Path) -> Path:
    """The large file ten times, with new keys each time."""

    def write(path: Path) -> None:
        header, rows = large(folder).read_bytes().split(b"\n", 1)
        with path.open("wb") as file:
            file.write(header)
            for copy in range(10):
                file.write((b"\n" + rows.rstrip()).replace(b"\nS00", b"\nS0%d" % copy))
            file.write(b"\n")

    return cached(folder / "C.csv", write)


def workbook(folder: Path) -> Path:
    def write(path: Path) -> None:
        import xlsxwriter

        with xlsxwriter.Workbook(path) as book, large(folder).open(newline="") as file:
            sheet = book.add_worksheet()
            for number, row in enumerate(itertools.islice(csv.reader(file), 200_001)):
                values = row[len(LABELS) :]
                sheet.write_row(number, 0, row[: len(LABELS)] + (values if number == 0 else list(map(float, values))))

    return cached(folder / "D.xlsx", write)


def wide(folder: Path) -> Path:
    return cached(folder / "E.csv", lambda path: write_samples(path, 2000, 0, WIDE_MEASURES))

#!/usr/bin/env python3
"""Scores the tables that Cupel finds in PDFs against the answers of the ICDAR 2013 table competition.

Usage: pdf_tables.py CUPEL_CLI FOLDER, where each NAME.pdf has its answers in NAME-str.xml.
"""

import csv
import io
import itertools
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

Cells = dict[tuple[int, int], tuple[int, str]]
Pairs = Counter[tuple[str, str, bool]]


def pairs_of(cells: Cells) -> Pairs:
    """Each filled cell with the next to its right and the next below it. A spanning cell has one number."""
    found = set()
    for is_down in (False, True):
        places = sorted(cells, key=lambda place: place[::-1] if is_down else place)  # noqa: B023
        for a, b in itertools.pairwise(places):
            if a[is_down] == b[is_down] and cells[a] != cells[b]:
                found.add((cells[a], cells[b], is_down))
    return Counter((a[1], b[1], is_down) for a, b, is_down in found)


def plain(text: str) -> str:
    return "".join(text.split()).lower()


def answers(path: Path) -> Pairs:
    pairs: Pairs = Counter()
    for region in ElementTree.parse(path).iter("region"):
        cells: Cells = {}
        for number, cell in enumerate(region.iter("cell")):
            row, column = int(cell.attrib["start-row"]), int(cell.attrib["start-col"])
            rows = range(row, int(cell.get("end-row", row)) + 1)
            columns = range(column, int(cell.get("end-col", column)) + 1)
            if text := plain(cell.findtext("content", "")):
                cells.update(dict.fromkeys(itertools.product(rows, columns), (number, text)))
        pairs += pairs_of(cells)
    return pairs


def pairs_in_grid(rows: list[list[str]]) -> Pairs:
    texts = [((row, column), plain(text)) for row, line in enumerate(rows) for column, text in enumerate(line)]
    return pairs_of({place: (number, text) for number, (place, text) in enumerate(texts) if text})


def readings(program: str, path: Path) -> Pairs:
    pairs: Pairs = Counter()
    for table in itertools.count(1):
        command = [program, "read", str(path), "--grid", "--table", str(table)]
        run = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        if run.returncode != 0:
            break
        pairs += pairs_in_grid(list(csv.reader(io.StringIO(run.stdout))))
    return pairs


def main(program: str, folder: Path) -> None:
    scores = []
    for path in sorted(folder.glob("*.pdf")):
        wanted, found = answers(path.with_name(path.stem + "-str.xml")), readings(program, path)
        right = (wanted & found).total()
        scores.append((right / max(1, found.total()), right / wanted.total()))
        print(f"{path.stem}: precision {scores[-1][0]:.2f}, recall {scores[-1][1]:.2f}")
    precision, recall = (sum(column) / len(scores) for column in zip(*scores, strict=True))
    print(
        f"Mean precision {precision:.3f}, recall {recall:.3f}, F1 {2 * precision * recall / (precision + recall):.3f}"
    )


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))

"""Times commands, and prints the figures as Markdown."""

import os
import shutil
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from workloads import DATES, KEY, LABELS, MEASURES, VENDORS

Command = Sequence[str | Path]
# A figure, the figure that it is divided by, and the most that the ratio should be.
Target = tuple[str, str, float]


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
        os.environ["XDG_CACHE_HOME"] = str(self.scratch / "cache")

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

    def time_cli(self, name: str, command: str, *arguments: str | Path) -> str:
        return self.time(name, ["cupel-cli", command, self.project, *arguments])

    def cli(self, command: str, *arguments: str | Path) -> str:
        return output_of(["cupel-cli", command, self.project, *arguments])

    def load(self, table: str, lines: Sequence[str]) -> None:
        (self.scratch / "table.csv").write_text("\n".join(lines))
        self.cli("load", table, self.scratch / "table.csv")

    def start_empty(self) -> None:
        self.project.unlink(missing_ok=True)
        shutil.rmtree(self.scratch / "cache", ignore_errors=True)
        self.cli("init")

    def start_project(self, measures: list[str] = MEASURES, vendors: Sequence[str] = VENDORS[:1]) -> None:
        """With every column typed and mapped, and no file yet."""
        self.start_empty()
        columns = ["canonical_column_name,column_category,data_type,is_key"]
        columns += [f"{name},label,{'date' if name in DATES else 'string'},{name == KEY}" for name in LABELS]
        columns += [f"{name},measurement,numeric," for name in measures]
        mappings = ["vendor_id,vendor_column_name,canonical_column_id"]
        mappings += [f"{vendor},{name},{name}" for vendor in vendors for name in LABELS + measures]
        self.load("columns", columns)
        self.load("mappings", mappings)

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

    def report(self, targets: Sequence[Target]) -> None:
        medians = {name: statistics.median(runs) for name, runs in self.seconds.items()}
        print("| Step | Median, s | Peak, MB | Longest stall, ms |\n|---|---|---|---|")
        for name, median in medians.items():
            peak = f"{self.megabytes[name]:.0f}" if name in self.megabytes else ""
            print(f"| {name} | {median:.3f} | {peak} | {self.stalls.get(name, '')} |")
        print("\n| This | Over this | Ratio | Target, at most |\n|---|---|---|---|")
        for name, other, target in targets:
            if name in medians and other in medians:
                print(f"| {name} | {other} | {medians[name] / medians[other]:.3f} | {target:.3g} |")
        print("", *self.notes.values(), sep="\n")

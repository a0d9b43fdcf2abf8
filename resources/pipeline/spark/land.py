"""Lands a folder of raw files across Spark's executors: spark-submit --master MASTER land.py RAW [options]

Each executor runs cupel-cli, so it needs that program, and RAW and this folder under the same paths as here.
Options that this script does not know, such as --header-row 3, go to `cupel-cli unpivot`.
"""

import argparse
import subprocess
import sys
from datetime import datetime, timezone
from pathlib import Path

from pyspark.sql import SparkSession


def is_delivery(path: Path, raw: Path) -> bool:
    """Hidden files and the leftovers of office programs are passed over, as when Cupel adds a folder."""
    hidden = any(part.startswith((".", "~$")) for part in path.relative_to(raw).parts)
    return path.is_file() and not hidden and path.name not in ("Thumbs.db", "desktop.ini") and path.suffix != ".cupel"


def run(command: list[str]) -> tuple[bool, str]:
    try:
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    except OSError as error:
        return False, f"{command[-1]}: an executor cannot start {command[0]} ({error.strerror}). Name it with --cli."
    return done.returncode == 0, done.stderr.strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("raw", metavar="RAW", type=Path, help="the folder of files")
    parser.add_argument("--vendor", help="who sent them all; otherwise each folder in RAW is named for its vendor")
    parser.add_argument("--received", default=datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ"))
    parser.add_argument("--into", type=Path, default=Path(__file__).parent, help="the pipeline; by default this one")
    parser.add_argument("--cli", default="cupel-cli", help="where the executors have cupel-cli")
    given, options = parser.parse_known_args()

    raw = given.raw.resolve()
    if not raw.is_dir():
        parser.error(f"{raw} is not a folder")
    commands = []
    for path in sorted(path for path in raw.rglob("*") if is_delivery(path, raw)):
        if given.vendor is None and path.parent == raw:
            parser.error(f"{path.name} is in no vendor's folder. Move it into one, or give --vendor")
        vendor = given.vendor or path.relative_to(raw).parts[0]
        own = [f"--vendor={vendor}", f"--received={given.received}", f"--into={given.into.resolve()}"]
        commands.append([given.cli, "unpivot", *options, *own, str(path)])

    context = SparkSession.builder.appName("cupel landing").getOrCreate().sparkContext
    context.setLogLevel("ERROR")
    results = context.parallelize(commands, max(1, len(commands))).map(run).collect()
    for _, message in results:
        print(message, file=sys.stderr)
    failed = sum(not is_landed for is_landed, _ in results)
    print(f"Files landed: {len(results) - failed}. Files that could not be read: {failed}.")
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()

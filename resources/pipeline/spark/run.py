"""Builds silver and gold on Spark 4: spark-submit --master MASTER run.py [FOLDER]

FOLDER is where the executors find a copy of this folder, such as a URL of shared storage. By default it is this one.
"""

import json
import sys
from pathlib import Path

from pyspark.sql import SparkSession


def main() -> None:
    here = Path(__file__).resolve().parent
    folder = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else f"file://{here}"
    plan = json.loads((here / "pipeline.json").read_text(encoding="utf-8"))
    spark = SparkSession.builder.appName("cupel").getOrCreate()
    spark.sparkContext.setLogLevel("ERROR")
    # A column's name may hold ${...}.
    spark.conf.set("spark.sql.variable.substitute", "false")
    # It finds nothing that these models need, and takes longer than they do.
    spark.conf.set("spark.sql.constraintPropagation.enabled", "false")

    for statement in (here / "dialect.sql").read_text(encoding="utf-8").split(";\n"):
        if statement.strip():
            spark.sql(statement)
    for source in plan["sources"]:
        schema = ", ".join(f"{column['name']} {column['type']}" for column in source["columns"])
        reader = spark.read.schema(schema).options(mode="FAILFAST", recursiveFileLookup="true", lineSep="\n")
        reader.json(f"{folder}/{source['path']}").createOrReplaceTempView(source["name"])
    files = spark.read.format("binaryFile").option("recursiveFileLookup", "true").load(f"{folder}/bronze")
    files.select("path").createOrReplaceTempView("bronze_files")
    for model in plan["models"]:
        rows = spark.sql((here / model["path"]).read_text(encoding="utf-8"))
        rows.localCheckpoint().createOrReplaceTempView(model["name"])
    for difference in spark.table("differences").collect():
        sys.exit(difference.message)
    for output in plan["outputs"]:
        spark.table(output["name"]).write.mode("overwrite").parquet(f"{folder}/{output['path']}")
    for line in spark.table("report").orderBy("nth", "report").collect():
        print(line.report)


if __name__ == "__main__":
    main()

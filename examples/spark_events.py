"""From a Parquet table of text to a Parquet table of events, on a Spark cluster.

spark-submit examples/spark_events.py IN OUT COLUMN [MODEL]
"""

import sys
from collections.abc import Iterator
from itertools import tee

from pyspark.sql import Row, SparkSession
from pyspark.sql.types import MapType, StringType, StructType

import sshm

EVENT = (
    StructType()
    .add("sentence", "string")
    .add("predicate", "string")
    .add("negated", "boolean")
    .add("status", "string")
    .add("prob", "double")
    .add("roles", MapType(StringType(), StringType()))
)


def events(rows: Iterator[Row], column: str, model: str) -> Iterator[tuple]:
    """One partition's frames, each beside its source row. A row with none still appears once."""
    analyser = sshm.load(model)
    rows, ahead = tee(rows)
    for row, result in zip(rows, analyser.stream({"text": row[column] or ""} for row in ahead)):
        if isinstance(result, sshm.Failure):
            yield (*row, None, result.error)
            continue
        frames = (frame for sentence in result for frame in sentence.frames or ())
        found = [
            {**cells, "roles": {role: cells[role] for _, role in frame.roles}}
            for frame, cells in zip(frames, result.rows())
        ]
        yield from ((*row, event, None) for event in found or [None])


def free_names(names: list[str]) -> Iterator[str]:
    """A column with a name of ours becomes `source_NAME`. Spark ignores the case of names."""
    taken = {"event", "error", *map(str.lower, names)}
    for name in names:
        if name.lower() in ("event", "error"):
            while name.lower() in taken:
                name = f"source_{name}"
        yield name


def main(source: str, target: str, column: str, model: str = "zh") -> None:
    spark = SparkSession.builder.appName("sshm").getOrCreate()
    table = spark.read.parquet(source)
    own = table.toDF(*free_names(table.columns)).schema
    schema = StructType([*own]).add("event", EVENT).add("error", "string")
    rows = table.rdd.mapPartitions(lambda part: events(part, column, model))
    spark.createDataFrame(rows, schema).write.parquet(target)


if __name__ == "__main__":
    main(*sys.argv[1:])

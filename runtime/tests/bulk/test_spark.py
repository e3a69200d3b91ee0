"""The Spark recipe, in local mode."""

import os
import runpy
import shutil
import sys
from pathlib import Path

import pytest

RECIPE = Path(__file__).parents[3] / "examples/spark_events.py"


def test_the_recipe_gives_the_frames_of_a_direct_call(analyser, tmp_path, monkeypatch):
    sql = pytest.importorskip("pyspark.sql", reason="needs the spark extra")
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        pytest.skip("Spark needs Java")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")  # quicker
    monkeypatch.chdir(tmp_path)
    text = "小王打开了门。他没去北京。"
    builder = sql.SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
    with builder.getOrCreate() as spark:
        names = ["id", "内容", "event", "source_event", "Error"]
        spark.createDataFrame([(1, text, 3, 4, 5), (2, None, 6, 7, 8)], names).write.parquet("in")
        runpy.run_path(str(RECIPE))["main"]("in", "out", "内容")
        *found, empty = sorted(spark.read.parquet("out").collect(), key=lambda row: row.id)

    frames = analyser(text).rows()
    assert frames and (empty.id, empty.event, empty.error) == (2, None, None)
    assert (empty.source_source_event, empty.source_event, empty.source_Error) == (6, 7, 8)
    assert [(r.event.predicate, r.event.negated, r.event.roles.get("A0", "")) for r in found] == [
        (frame["predicate"], frame["negated"], frame["A0"]) for frame in frames
    ]

import shutil
import subprocess

import polars as pl
import rdflib
from support import ROOT, changed_source, missing

import mvso_kg
from mvso_kg.readers.mvso import read_source
from mvso_kg.store.release import module_files


def test_after_a_small_change_the_diff_is_that_change(real, real_release, data, copy_of, tmp_path):
    graph, source = copy_of(real), changed_source(data / "mvso", tmp_path / "source")
    mvso_kg.build(source, graph.path)
    graph.release("2", tmp_path / "2", previous=real_release)
    changes = mvso_kg.diff(real_release, tmp_path / "2")

    old, new = (read_source(folder).anps for folder in (data / "mvso", source))
    both = old.join(new, on=["language", "key"])
    rescored = both.filter(pl.col("sentiment") != pl.col("sentiment_right")).height
    assert dict(changes.filter(kind="anp")["change"].value_counts().rows()) == {
        "added": new.height - both.height,
        "deprecated": old.height - both.height,
        "score changed": rescored,
    }
    listed = changes.filter(~pl.col("kind").is_in(["links", "records"]).fill_null(False))
    assert set(listed["change"]) <= {"added", "deprecated", "score changed", "relabelled"}
    before, after = (set(one.query("concepts")["subcluster"]) for one in (real, graph))
    assert len(before & after) > 0.9 * len(before)


def test_jena_agrees_on_the_real_release(real_release, tmp_path):
    if not (shutil.which("java") and shutil.which("mvn")):
        missing("needs Java and Maven, to run Jena")
    fetch = [
        "mvn",
        "-q",
        "-B",
        "-f",
        ROOT / "tests/release/jena.xml",
        "dependency:copy-dependencies",
    ]
    subprocess.run([*fetch, f"-DoutputDirectory={tmp_path}/jars"], check=True)
    for name, paths in (
        ("data", module_files(real_release)),
        ("shapes", (real_release / "shapes").iterdir()),
    ):
        (tmp_path / f"{name}.ttl").write_bytes(b"".join(path.read_bytes() for path in paths))
    jena = [
        "java",
        "-Xmx4g",
        "-cp",
        "jars/*",
        "shacl.shacl",
        "validate",
        "--shapes=shapes.ttl",
        "--data=data.ttl",
    ]
    report = subprocess.run(jena, cwd=tmp_path, capture_output=True, text=True).stdout

    def results(text):
        graph, SH = rdflib.Graph().parse(data=text), rdflib.SH
        fields = (SH.focusNode, SH.resultSeverity, SH.sourceConstraintComponent)
        found = (
            [graph.value(result, field) for field in fields]
            for result in graph.objects(None, SH.result)
        )
        return {tuple(row) for row in found if row[2].startswith(str(SH))}

    assert results(report) == results((real_release / "validation.ttl").read_text()) != set()

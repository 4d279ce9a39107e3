import json
import shutil

import pytest

import mvso_kg
from mvso_kg.base.files import sha256
from mvso_kg.store.integrity import write_checksums


@pytest.fixture
def release(tiny_release, tmp_path):
    return shutil.copytree(tiny_release, tmp_path / "release")


def edit(path, old, new):
    """Renews every checksum, so that none gives the change away."""
    before, text = sha256(path), path.read_text("utf-8")
    assert old in text
    path.write_bytes(text.replace(old, new, 1).encode())
    metadata = path.with_name("metadata.ttl")
    metadata.write_bytes(metadata.read_bytes().replace(before.encode(), sha256(path).encode()))
    write_checksums(path.parent)


def codes(release, **options):
    return set(mvso_kg.validate(release, **options).findings["code"])


def test_unlisted_files_are_missed_and_the_rest_is_checked(release):
    gone = {"emotions.ttl", "skos.ttl", "mappings.sssom.tsv", "validation.ttl"}
    for name in gone:
        (release / name).unlink()
    about = json.loads((release / "release.json").read_text())
    about["modules"].remove("emotions")
    (release / "release.json").write_text(json.dumps(about))
    edit(release / "core.ttl", "    skos:broader ", "    rdfs:seeAlso ")
    findings = mvso_kg.validate(release).findings
    assert set(findings.filter(code="missing-file")["value"]) == gone
    assert "orphan" in findings["code"]


def test_a_release_without_its_description_is_not_taken_for_a_graph(release):
    (release / "release.json").unlink()
    (release / "SHA256SUMS").unlink()
    assert codes(release) == {"missing-file"}


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("core.ttl", '"MVSO"@en', '"Other"@en'),
        ("skos.ttl", '"MVSO"@en', '"Other"@en'),
        ("emotions.ttl", "    mvso:isUniform ", '    mvso:flag "x" ; mvso:isUniform '),
        ("mappings.sssom.tsv", "\tskos:closeMatch", "\tskos:broadMatch"),
    ],
)
def test_a_file_must_say_what_the_tables_say(release, name, old, new):
    edit(release / name, old, new)
    assert codes(release) == {"tables-disagree"}


def test_layout_is_no_disagreement(release):
    edit(release / "core.ttl", " ;\n    ", " ; # a remark\n")
    assert not codes(release)


def test_building_from_an_edited_release_keeps_the_change(release, tmp_path):
    text = (release / "core.ttl").read_text("utf-8")
    added = 'skos:altLabel "an addition"@en ; skos:notation'
    (release / "core.ttl").write_bytes(text.replace("    skos:notation", added, 1).encode())
    write_checksums(release)
    assert "tables-disagree" in codes(release)
    mvso_kg.build(release, tmp_path / "graph")
    mvso_kg.open(tmp_path / "graph").release("2", tmp_path / "2")
    assert "an addition" in (tmp_path / "2/core.ttl").read_text("utf-8")


def test_a_users_shapes_see_the_metadata(release, tmp_path):
    (shapes := tmp_path / "shapes.ttl").write_text(
        "@prefix sh: <http://www.w3.org/ns/shacl#> ."
        " <https://example.org/Described> sh:targetClass <http://www.w3.org/ns/dcat#Dataset> ;"
        " sh:property [ sh:path <urn:contact> ; sh:minCount 1 ] ."
    )
    assert codes(release, shapes=shapes) == {"Described"}

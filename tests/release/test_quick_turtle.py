import pytest
from polars.testing import assert_frame_equal

from mvso_kg.base.errors import InputError
from mvso_kg.mapping.rdf.reader import read_triples
from mvso_kg.release.validation import quick_turtle

HEADER = "@prefix e: <https://example.org/> .\n\n"
REGULAR = (
    'e:a a e:B, e:C ;\n    e:p "x: y ; z."@en,\n        -1.5e-3,\n        e:d.e ;\n    e:q 7 .\n\n'
)


@pytest.fixture(autouse=True)
def for_small_files_too(monkeypatch):
    monkeypatch.setattr(quick_turtle, "_LEAST_BYTES", 0)


def assert_read_alike(path, scratch):
    quick = quick_turtle.quick_triples([path], scratch)
    assert_frame_equal(quick, read_triples([path]), check_row_order=False)


def test_an_export(awkward, tmp_path):
    awkward.export(tmp_path / "a.ttl")
    assert_read_alike(tmp_path / "a.ttl", tmp_path)
    assert (tmp_path / "rest-0.ttl").stat().st_size < (tmp_path / "a.ttl").stat().st_size / 2


@pytest.mark.parametrize(
    "block",
    [
        'e:b e:p "a\\tb"@en-GB, 1.50, true, <relative>, [ e:p e:c ] .',
        "e:b a e:C,\n        1 .",
        'e:b a e:C,\n        "x, y" .',
        'e:b e:p """\n\ne:x e:y e:z .\n\n""" .',
        "@prefix e: <https://example.com/> .",
        "PREFIX e: <https://example.com/>",
        "e:b e:p e:c ;\n\n    e:q e:d .",
        "e:b e:p false .\ne:c e:p e:é .",
        "# e:b e:p e:c .",
    ],
)
def test_another_layout(tmp_path, block):
    (path := tmp_path / "a.ttl").write_bytes(f"{HEADER}{REGULAR}{block}\n\n{REGULAR}".encode())
    assert_read_alike(path, tmp_path)


@pytest.mark.parametrize("block", ["e:b e:p e:c ;", "e:b e:p f:c .", "    e:p e:c .", "e:b e:p ."])
def test_broken_turtle_is_refused_at_its_line(tmp_path, block):
    (path := tmp_path / "a.ttl").write_text(f"{HEADER}{REGULAR}{block}\n\n{REGULAR}")
    with pytest.raises(InputError, match=r"a\.ttl, line (9|11)"):
        quick_turtle.quick_triples([path], tmp_path)

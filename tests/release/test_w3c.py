"""The W3C's SHACL test suite. Our rules find nothing in it, so they are left out for speed."""

import pytest
from w3c import cases, differences

import mvso_kg
from mvso_kg.release.validation import checker, shapes

OPTIONAL = "pre-binding/shapesGraph-001"


@pytest.mark.slow
@pytest.mark.parametrize(("part", "count"), [("core", 98), ("sparql", 23)])
@pytest.mark.parametrize("engine", ["shacl", "pyshacl"])
def test_each_result_is_exact(data, monkeypatch, engine, part, count):
    monkeypatch.setattr(checker, "RULES", [])
    only = shapes.own_shapes()[-1:]
    monkeypatch.setattr(shapes, "own_shapes", lambda: only)
    suite = list(cases(data / "shacl-tests" / part))
    assert len(suite) == count
    for case in suite:
        if case.results is None or (engine, case.name) == ("pyshacl", OPTIONAL):
            with pytest.raises(mvso_kg.MvsoError):
                mvso_kg.validate(case.data, shapes=case.shapes, engine=engine)
        else:
            report = mvso_kg.validate(case.data, shapes=case.shapes, engine=engine)
            assert differences(case, report.to_shacl()) == ([], []), case.name
            assert report.results.height == case.results.total(), case.name

"""One self-contained page with the papers' tables and figures."""

from pathlib import Path

from mvso_kg.base.errors import InputError, ModelError, QueryError
from mvso_kg.base.files import require_outside_graphs
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.outputs import write_outputs
from mvso_kg.base.progress import Progress
from mvso_kg.base.redaction import public_text
from mvso_kg.mapping.disclosure import Disclosure
from mvso_kg.store.runs import last_run
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.web.figures import drawing
from mvso_kg.web.figures.pages import templates
from mvso_kg.web.figures.sections import rows_of, sections

_LONGEST_TABLE = 400


def report(
    graph: Snapshot, file: Path, folder: Path | None, source: str, replace: bool, progress: Progress
) -> Outcome:
    require_outside_graphs(file)
    if source not in graph.read("sentiments")["source"] and graph.rows("sentiments"):
        raise InputError(f"the graph has no sentiment from the source {source}")
    drawn, absent, notes = [], [], []
    files: dict[Path, bytes] = {}
    for n, section in enumerate(planned := sections(graph)):
        progress("Drawing", n, len(planned))
        try:
            rows, caption, note = rows_of(section, graph, source)
            svg = drawing.svg(section.figure(rows)) if section.figure else None
        except (QueryError, ModelError) as error:
            absent.append((section.title, public_text(str(error))))
            continue
        is_listed = rows.height <= _LONGEST_TABLE and section.name not in ("chord", "map")
        drawn.append((section, svg, rows if is_listed else None, caption, note))
        if folder and svg:
            notes += _add_figure(files, svg, folder / section.name)
    runs = Disclosure(graph).read("runs")
    page = (
        templates(Path(__file__).parent)
        .get_template("report.html")
        .render(
            drawn=drawn,
            absent=absent,
            anps=graph.rows("anps"),
            languages=graph.read("anps")["language"].n_unique(),
            origin=last_run(runs, "source").get("method"),
            encoder=last_run(runs, "embed").get("model"),
            base_iri=graph.base_iri,
        )
    )
    write_outputs(files | {file: page.encode()}, replace)
    return Outcome(
        f"Wrote {file} with {len(drawn)} sections. It says what {len(absent)} more would need.",
        {"sections": len(drawn), "absent": len(absent)},
        tuple(notes),
    )


def _add_figure(files: dict[Path, bytes], svg: str, stem: Path) -> list[str]:
    """A PNG with boxes for letters would look like a result, so it is not written."""
    files[stem.with_suffix(".svg")] = svg.encode()
    if lacking := drawing.undrawable(svg):
        return [f"No {stem.name}.png: no font here has {lacking[:5]}. Install the Noto fonts."]
    files[stem.with_suffix(".png")] = drawing.png(svg)
    return []

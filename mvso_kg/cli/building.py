"""Commands that get data and write a graph."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import mvso_kg
from mvso_kg.cli.output import showing_progress, tell

app = Typer()


@app.command()
def fetch(
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="Where to put it.")],
    url: Annotated[str | None, Option(help="A mirror of the pinned copy.")] = None,
) -> None:
    """Download MVSO, and check it against its checksums."""
    from mvso_kg.readers.fetch import CREDIT

    with showing_progress() as progress:
        folder = mvso_kg.fetch(output, url=url, progress=progress)
    print(f"MVSO is in {folder}.\n\n{CREDIT}\n")
    print(f"Next: mvso-kg build {shlex.quote(str(folder))} -o graph")


@app.command()
def build(
    output: Annotated[Path, Option("--output", "-o", metavar="GRAPH", help="The graph folder.")],
    source: Annotated[
        Path | None,
        Argument(help="MVSO's layout, as a folder or a zip. Leave out for the bundled sample."),
    ] = None,
    encoder: Annotated[
        str | None,
        Option(help="best, fast, or a sentence-transformers model. Default: the graph's, or best."),
    ] = None,
    base_iri: Annotated[
        str | None, Option(help="What the graph's IRIs start with. A rebuild keeps it.")
    ] = None,
) -> None:
    """Build a graph, or rebuild one and keep its identifiers."""
    with showing_progress() as progress:
        built = mvso_kg.build(source, output, encoder=encoder, base_iri=base_iri, progress=progress)
    for note in built.notes:
        tell(note)
    print(
        f"Built {output}: {built.anps:,} ANPs in {built.languages} languages,"
        f" {built.subclusters:,} subclusters, {built.noun_clusters:,} noun clusters,"
        f" {built.links:,} links. Encoded {built.encoded:,} new strings."
    )
    query = "shared-clusters" if built.languages > 1 else "concepts"
    print(f"Next: mvso-kg query {shlex.quote(str(output))} {query}")

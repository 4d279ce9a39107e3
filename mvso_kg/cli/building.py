"""Commands that get data and write a graph."""

import shlex
from pathlib import Path

import click

import mvso_kg
from mvso_kg.cli.options import PATH, cli, format_option, graph_argument, one_of, output_option
from mvso_kg.cli.output import print_outcome, showing_progress, tell


@cli.command()
@output_option("DIR", "Where to put it.")
@click.option("--url", help="A mirror of the pinned copy.")
def fetch(output: Path, url: str | None) -> None:
    """Download MVSO, and check it against its checksums."""
    from mvso_kg.readers.fetch import CREDIT

    with showing_progress() as progress:
        folder = mvso_kg.fetch(output, url=url, progress=progress)
    print(f"MVSO is in {folder}.\n\n{CREDIT}\n")
    print(f"Next: mvso-kg build {shlex.quote(str(folder))} -o graph")


@cli.command()
@click.argument("source", type=PATH, required=False)
@output_option("GRAPH", "The graph folder.")
@click.option(
    "--encoder",
    metavar="best|fast|NAME",
    help="A sentence-transformers model or its folder. Default: the graph's, or best.",
)
@click.option("--base-iri", metavar="IRI", help="What the graph's IRIs start with. It is kept.")
def build(source: Path | None, output: Path, encoder: str | None, base_iri: str | None) -> None:
    """Build a graph, or rebuild one and keep its identifiers.

    SOURCE is MVSO's layout (a folder or a zip), a release, or RDF that mvso-kg exported. Leave
    it out for the bundled sample.
    """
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


@cli.command()
@graph_argument
@click.argument(
    "kind",
    type=one_of("photos", "votes", "ratings", "translations", "counts", "vso", "edits", "flags"),
)
@click.argument("files", type=PATH, nargs=-1, required=True)
@format_option()
def add(graph: Path, kind: str, files: tuple[Path, ...], format: str) -> None:
    """Add your own data to a graph. It survives rebuilds.

    \b
    photos        metadata: CSV, JSON, YFCC100M, Flickr's replies or MVSO's URL lists
    votes         columns language, key, worker, answer (yes or no)
    ratings       the same, with answers from 1 to 5
    translations  columns language, key, english
    counts        columns language, key, images
    vso           VSO's list of ANPs, or one key a line
    edits         columns action, language, key, value
    flags         columns language, key, flag
    """
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).add(kind, files, progress=progress)
    print_outcome(outcome, format)

"""Commands that show a graph in a browser."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Option

import mvso_kg
from mvso_kg.base import defaults
from mvso_kg.cli.options import Graph, Overwrite, Source, output_option
from mvso_kg.cli.output import print_outcome, showing_progress


def report(
    graph: Graph,
    output: Annotated[Path, output_option("FILE", "The page to write.")],
    figures: Annotated[
        Path | None, Option(metavar="DIR", help="Also save each figure as SVG and PNG.")
    ] = None,
    source: Source = defaults.SENTIMENT_SOURCE,
    replace: Overwrite = False,
) -> None:
    """Write one self-contained page with the papers' tables and figures."""
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).report(
            output, figures=figures, source=source, replace=replace, progress=progress
        )
    print_outcome(outcome)


def serve(
    graph: Graph,
    port: Annotated[int, Option(min=0, max=65535, help="0 takes a free one.")] = defaults.PORT,
    host: Annotated[str, Option(help="The address to listen on.")] = defaults.HOST,
    allow_hosts: Annotated[
        tuple[str, ...], Option("--allow-host", metavar="NAME", help="A name that it goes by.")
    ] = (),
    seconds: Annotated[float, Option(help="A query's time.")] = defaults.QUERY_SECONDS,
    rows: Annotated[int, Option(min=1, help="A query's rows.")] = defaults.QUERY_ROWS,
    megabytes: Annotated[int, Option(min=1, help="A query's memory.")] = defaults.QUERY_MEGABYTES,
    workers: Annotated[int, Option(min=1, help="Queries at once.")] = defaults.QUERY_WORKERS,
    upload_megabytes: Annotated[
        int, Option(min=1, help="A photo's size.")
    ] = defaults.UPLOAD_MEGABYTES,
) -> None:
    """Run the explorer, with a SPARQL endpoint at /sparql and a JSON API. It is read-only."""
    with ExitStack() as starting:
        progress = starting.enter_context(showing_progress())

        def ready(url: str) -> None:
            starting.close()
            print(f"Serving {graph} at {url} until Ctrl-C", flush=True)

        mvso_kg.open(graph).serve(
            host=host,
            port=port,
            allow_hosts=allow_hosts,
            seconds=seconds,
            rows=rows,
            megabytes=megabytes,
            workers=workers,
            upload_megabytes=upload_megabytes,
            progress=progress,
            ready=ready,
        )

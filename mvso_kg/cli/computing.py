"""Commands that run a graph's stages, and set tasks for people."""

import re
from pathlib import Path
from typing import Any

import click

import mvso_kg
from mvso_kg.base.errors import InputError
from mvso_kg.cli.options import (
    COUNT,
    PATH,
    cli,
    format_option,
    given,
    graph_argument,
    languages_option,
    one_of,
    output_option,
    seed_option,
    source_option,
)
from mvso_kg.cli.output import print_outcome, print_rows, showing_progress, tell


@cli.command()
@graph_argument
@click.argument("corpus", type=PATH, nargs=-1)
@click.option("--vectors", type=PATH, help="A word2vec (.bin or text) or GloVe file.")
@click.option("--encoder", metavar="best|fast|NAME", help="A sentence-transformers model.")
@click.option("--name", help="Default: from the source and the settings.")
@click.option(
    "--concept", type=one_of("sum", "learned"), help="Default: sum; learned for an encoder."
)
@click.option(
    "--words", type=one_of("own", "english"), help="Default: english if the graph has translations."
)
@click.option("--anp-tokens", is_flag=True, help="Train with each ANP as one token.")
@click.option("--window", type=COUNT, help="Default: 5. The paper also uses 10.")
@click.option("--dimensions", type=click.IntRange(1, 4096), help="Default: 300.")
@click.option("--min-count", type=COUNT, help="Default: 5.")
@click.option("--epochs", type=COUNT, help="Default: 5.")
@click.option("--workers", type=COUNT, help="Default: 1, since more are not reproducible.")
@seed_option
def embed(graph: Path, corpus: tuple[Path, ...], **options: Any) -> None:
    """Store a further embedding of the ANPs.

    It is skip-gram trained on CORPUS (text or photo metadata), or --vectors, or an --encoder.
    """
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).embed(corpus, progress=progress, **given(options))
    print_outcome(outcome)


@cli.command()
@graph_argument
@click.option("--method", type=one_of("embedding", "translation"), help="Default: embedding.")
@click.option("--threshold", type=float, help="The lowest score of a link. Default: 0.45.")
@click.option("--margin", type=float, help="How far a link may trail the best. Default: 0.15.")
@click.option("--translator", metavar="MODEL", help="Translates what your own table does not.")
@languages_option
def match(graph: Path, **options: Any) -> None:
    """Link the languages anew, by embedding or through English translations."""
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).match(progress=progress, **given(options))
    print_outcome(outcome)


@cli.command()
@graph_argument
@click.option(
    "--method",
    type=one_of("ward", "sentiment", "kmeans", "noun-first", "adjective-first", "hdbscan"),
    help="Default: ward, as in build.",
)
@click.option("--name", help="Default: the method's.")
@click.option("--embedding", metavar="NAME", help="One that embed stored.")
@click.option("-k", "--clusters", type=COUNT, help="Default: 3,329 for MVSO, scaled for others.")
@click.option("--parents", type=COUNT, help="Clusters at the upper level. Default: 200, scaled.")
@click.option("--min-size", type=click.IntRange(2), help="For hdbscan. Default: 2.")
@source_option
@seed_option
@click.option("--hierarchy", is_flag=True, help="Make the result the hierarchy.")
@click.option("--choose", metavar="NAME", help="Only make this stored clustering the hierarchy.")
@click.option("--inertia", metavar="K,K,...", help="Only print k-means' inertia at each k.")
@format_option()
def cluster(
    graph: Path,
    hierarchy: bool,
    choose: str | None,
    inertia: str | None,
    format: str,
    **options: Any,
) -> None:
    """Fit the hierarchy anew, or store another clustering beside it. Ids and edits are kept."""
    opened, settings = mvso_kg.open(graph), given(options)
    if choose and (settings or inertia):
        raise InputError("--choose takes no other option")
    with showing_progress() as progress:
        if inertia is not None:
            counts = list(map(int, re.findall(r"-?\d+", inertia)))
            print_rows(opened.inertia(counts, progress=progress, **settings), format)
        elif choose:
            print_outcome(opened.choose_hierarchy(choose, progress=progress))
        else:
            print_outcome(opened.cluster(hierarchy=hierarchy, progress=progress, **settings))


@cli.command()
@graph_argument
@click.option("--gold", type=PATH, help="A table with the columns language, key and english.")
@source_option
@format_option()
def evaluate(graph: Path, format: str, **options: Any) -> None:
    """Compare the graph's embeddings, links and clusterings."""
    from mvso_kg.building.evaluation.table import LEAST, LEAST_COVERAGE

    with showing_progress() as progress:
        rows = mvso_kg.open(graph).evaluate(progress=progress, **given(options))
    print_rows(rows, format)
    least = ", ".join(f"{count} {unit}" for unit, count in LEAST.items())
    tell(
        f"Nothing is ranked on fewer than {least}, or a coverage under {LEAST_COVERAGE}."
        " Errors and consistencies are better when lower, and fall as clusters get smaller."
        " Relatedness and semantic consistency need `add photos`."
    )


@cli.command()
@graph_argument
@click.argument("kind", type=one_of("votes", "ratings"))
@output_option("DIR", "A new folder for a file a language.")
@languages_option
@click.option(
    "--questions", type=PATH, metavar="FILE", help="Your own test questions: language, key, answer."
)
@seed_option
def tasks(graph: Path, kind: str, output: Path, **options: Any) -> None:
    """Write sheets on which people judge ANPs: votes on validity, or ratings of sentiment.

    The graph remembers the test questions, and `add GRAPH votes|ratings` reads the answers.
    """
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).tasks(kind, output, progress=progress, **given(options))
    print_outcome(outcome)

"""Commands that build a graph, add to it and run its stages."""

import re
import shlex
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Option

import mvso_kg
from mvso_kg.base import defaults
from mvso_kg.base.errors import InputError
from mvso_kg.cli.options import (
    DryRun,
    Format,
    Graph,
    Languages,
    ReplaceSupplied,
    Seed,
    Source,
    lower_case,
    output_option,
)
from mvso_kg.cli.output import (
    print_outcome,
    print_rows,
    showing_progress,
    tell,
)


def fetch(
    output: Annotated[Path, output_option("DIR", "Where to put it.")],
    url: Annotated[str | None, Option(help="A mirror of the pinned copy.")] = None,
) -> None:
    """Download MVSO, and check it against its checksums."""
    with showing_progress() as progress:
        outcome = mvso_kg.fetch(output, url=url, progress=progress)
    next_step = f"Next: mvso-kg build {shlex.quote(str(output))} -o graph"
    print(outcome.summary, *outcome.notes, next_step, sep="\n\n")


def build(
    output: Annotated[Path, output_option("GRAPH", "The graph folder.")],
    source: Annotated[
        Path | None,
        Argument(
            metavar="SOURCE",
            help="MVSO's layout (a folder or a zip), a release, or RDF that mvso-kg exported."
            " Leave it out for the bundled sample.",
        ),
    ] = None,
    encoder: Annotated[
        str | None,
        Option(
            metavar="best|fast|NAME",
            help="A sentence-transformers model or its folder.",
            show_default=f"the graph's, or {defaults.ENCODER}",
        ),
    ] = None,
    base_iri: Annotated[
        str | None, Option(metavar="IRI", help="What the graph's IRIs start with. It is kept.")
    ] = None,
    dry_run: DryRun = False,
    replace: ReplaceSupplied = False,
) -> None:
    """Build a graph, or rebuild one and keep its identifiers."""
    with showing_progress() as progress:
        outcome = mvso_kg.build(
            source,
            output,
            encoder=encoder,
            base_iri=base_iri,
            dry_run=dry_run,
            replace=replace,
            progress=progress,
        )
    print_outcome(outcome)
    query = "shared-clusters" if outcome.counts["languages"] > 1 else "concepts"
    if not dry_run:
        print(f"Next: mvso-kg query {shlex.quote(str(output))} {query}")


def add(
    graph: Graph,
    kind: Annotated[str, Argument(metavar="KIND", help="One of the kinds above.")],
    files: Annotated[list[Path], Argument(metavar="FILES", help="The files to read.")],
    format: Format = "table",
    dry_run: DryRun = False,
    replace: ReplaceSupplied = False,
) -> None:
    """Add your own data to a graph. It survives rebuilds.

    \b
    anps          columns language, key, and any of sentiment and the emotions; or MVSO's layout
    photos        metadata: CSV, JSON, YFCC100M, Flickr's replies or MVSO's URL lists
    votes         columns language, key, worker, answer (yes or no)
    ratings       the same, with answers from 1 to 5
    translations  columns language, key, english
    lexicon       columns language, form, sense; or a wordnet's language, lemma, ili
    counts        columns language, key, images
    vso           VSO's list of ANPs, or one key a line
    edits         columns action, language, key, value, and any of author and reason
    mappings      SSSOM: links between our concepts, or to outside ones
    flags         columns language, key, flag
    """
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).add(
            kind.lower(), files, dry_run=dry_run, replace=replace, progress=progress
        )
    print_outcome(outcome, format)


def embed(
    graph: Graph,
    corpus: Annotated[
        tuple[Path, ...], Argument(metavar="CORPUS", help="Text or photo metadata.")
    ] = (),
    vectors: Annotated[Path | None, Option(help="A word2vec (.bin or text) or GloVe file.")] = None,
    encoder: Annotated[
        str | None, Option(metavar="best|fast|NAME", help="A sentence-transformers model.")
    ] = None,
    name: Annotated[
        str | None,
        Option(help="What to store it as.", show_default="from the source and the settings"),
    ] = None,
    concept: Annotated[
        Literal["sum", "learned"] | None,
        Option(
            case_sensitive=False,
            help="An ANP's vector.",
            show_default="sum; learned for an encoder",
        ),
    ] = None,
    words: Annotated[
        Literal["own", "english"] | None,
        Option(
            case_sensitive=False,
            help="An ANP's words.",
            show_default="english if the graph has translations",
        ),
    ] = None,
    anp_tokens: Annotated[
        bool, Option("--anp-tokens", help="Train with each ANP as one token.")
    ] = False,
    window: Annotated[
        int, Option(min=1, help="Words of context. The paper also uses 10.")
    ] = defaults.WINDOW,
    dimensions: Annotated[
        int, Option(min=1, max=4096, help="A vector's length.")
    ] = defaults.DIMENSIONS,
    min_count: Annotated[
        int, Option(min=1, help="The fewest uses of a word.")
    ] = defaults.MIN_COUNT,
    epochs: Annotated[
        int, Option(min=1, help="Passes over the corpus.")
    ] = defaults.SKIP_GRAM_EPOCHS,
    workers: Annotated[
        int, Option(min=1, help="More than one are not reproducible.")
    ] = defaults.SKIP_GRAM_WORKERS,
    seed: Seed = defaults.SEED,
    dry_run: DryRun = False,
) -> None:
    """Store a further embedding of the ANPs.

    It is skip-gram trained on CORPUS, or --vectors, or an --encoder.
    """
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).embed(
            corpus,
            vectors=vectors,
            encoder=encoder,
            name=name,
            concept=concept,
            words=words,
            anp_tokens=anp_tokens,
            window=window,
            dimensions=dimensions,
            min_count=min_count,
            epochs=epochs,
            workers=workers,
            seed=seed,
            dry_run=dry_run,
            progress=progress,
        )
    print_outcome(outcome)


def match(
    graph: Graph,
    method: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="senses, embedding or translation.",
            show_default="senses, or the one that the other options are for",
        ),
    ] = None,
    threshold: Annotated[
        float | None,
        Option(
            help="The lowest score of a link by embedding.",
            show_default=str(defaults.LINK_THRESHOLD),
        ),
    ] = None,
    margin: Annotated[
        float | None,
        Option(
            help="How far such a link may trail the best.", show_default=str(defaults.LINK_MARGIN)
        ),
    ] = None,
    translator: Annotated[
        str | None, Option(metavar="MODEL", help="Translates what your own table does not.")
    ] = None,
    languages: Languages = (),
    dry_run: DryRun = False,
) -> None:
    """Link the languages anew: by word senses, by embedding, or through English."""
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).match(
            lower_case(method),
            threshold=threshold,
            margin=margin,
            translator=translator,
            languages=languages,
            dry_run=dry_run,
            progress=progress,
        )
    print_outcome(outcome)


def cluster(
    context: Context,
    graph: Graph,
    method: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="senses, ward, sentiment, kmeans, noun-first, adjective-first or hdbscan.",
            show_default="senses, or with -k or --parents a hierarchy by ward",
        ),
    ] = None,
    name: Annotated[
        str | None, Option(help="What to store it as.", show_default="the method's")
    ] = None,
    embedding: Annotated[
        str, Option(metavar="NAME", help="One that embed stored.")
    ] = defaults.EMBEDDING,
    clusters: Annotated[
        int | None,
        Option(
            "-k",
            "--clusters",
            min=1,
            help="How many to make.",
            show_default="the paper's for MVSO, scaled for others",
        ),
    ] = None,
    parents: Annotated[
        int | None,
        Option(min=1, help="Clusters at the upper level.", show_default="scaled likewise"),
    ] = None,
    min_size: Annotated[
        int, Option(min=2, help="The fewest ANPs, for hdbscan.")
    ] = defaults.MIN_CLUSTER_SIZE,
    source: Source = defaults.SENTIMENT_SOURCE,
    seed: Seed = defaults.SEED,
    hierarchy: Annotated[
        bool, Option("--hierarchy", help="Make the result the hierarchy.")
    ] = False,
    choose: Annotated[
        str | None, Option(metavar="NAME", help="Only make this stored clustering the hierarchy.")
    ] = None,
    inertia: Annotated[
        str | None, Option(metavar="K,K,...", help="Only print k-means' inertia at each k.")
    ] = None,
    format: Format = "table",
    dry_run: DryRun = False,
) -> None:
    """Fit the hierarchy anew, or store another clustering beside it. Ids and edits are kept."""
    opened, method = mvso_kg.open(graph), lower_case(method)
    if choose and _typed_by_user(context) - {"graph", "choose", "hierarchy", "format", "dry_run"}:
        raise InputError("--choose takes no other option")
    with showing_progress() as progress:
        if inertia is not None:
            counts = list(map(int, re.findall(r"-?\d+", inertia)))
            curve = opened.inertia(
                counts, method=method, embedding=embedding, seed=seed, progress=progress
            )
            print_rows(curve, format)
        elif choose:
            print_outcome(opened.choose_hierarchy(choose, dry_run=dry_run, progress=progress))
        else:
            outcome = opened.cluster(
                method=method,
                name=name,
                embedding=embedding,
                clusters=clusters,
                parents=parents,
                min_size=min_size,
                source=source,
                seed=seed,
                hierarchy=hierarchy,
                dry_run=dry_run,
                progress=progress,
            )
            print_outcome(outcome)


def _typed_by_user(context: Context) -> set[str]:
    sources = {name: context.get_parameter_source(name) for name in context.params}
    return {name for name, source in sources.items() if source and source.name == "COMMANDLINE"}


def evaluate(
    graph: Graph,
    gold: Annotated[
        Path | None, Option(help="A table with the columns language, key and english.")
    ] = None,
    source: Source = defaults.SENTIMENT_SOURCE,
    format: Format = "table",
) -> None:
    """Compare the graph's embeddings, links and clusterings."""
    from mvso_kg.building.evaluation.table import LEAST, LEAST_COVERAGE

    with showing_progress() as progress:
        rows = mvso_kg.open(graph).evaluate(gold=gold, source=source, progress=progress)
    print_rows(rows, format)
    least = ", ".join(f"{count} {unit}" for unit, count in LEAST.items())
    tell(
        f"Nothing is ranked on fewer than {least}, or a coverage under {LEAST_COVERAGE}."
        " Errors and consistencies are better when lower, and fall as clusters get smaller."
        " Relatedness and semantic consistency need `add photos`."
    )

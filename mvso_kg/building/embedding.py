"""Stores a further embedding of the ANPs, under a name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.arrays import Floats
from mvso_kg.base.errors import InputError
from mvso_kg.base.files import digest, sha256
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress
from mvso_kg.building.meaning import all_english
from mvso_kg.methods.embedding import compose, token, wordings
from mvso_kg.methods.skipgram import SkipGramSettings, Tokeniser, skip_gram
from mvso_kg.models.text.encoder import Encoder
from mvso_kg.readers.corpus import read_corpus
from mvso_kg.readers.streams import Tally, streams
from mvso_kg.readers.word_vectors import read_word_vectors
from mvso_kg.store.runs import forget_unused_runs, record_run
from mvso_kg.store.schema import DEFAULT
from mvso_kg.store.transaction import Transaction, writing


def checked_name(name: str) -> str:
    """Names become part of IRIs."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}", name) or name == DEFAULT:
        raise InputError(f"a name is letters, digits and hyphens, and not {DEFAULT!r}: {name!r}")
    return name


def embed(
    folder: Path,
    corpus: Sequence[Path],
    vectors: Path | None,
    encoder: str | None,
    name: str | None,
    concept: str | None,
    words: str | None,
    settings: SkipGramSettings,
    progress: Progress,
) -> Outcome:
    if sum(map(bool, (corpus, vectors, encoder))) != 1:
        raise InputError("give one of a corpus, --vectors and --encoder")
    if concept not in (None, "sum", "learned") or words not in (None, "own", "english"):
        raise InputError("a concept is `sum` or `learned`, and words are `own` or `english`")
    learned = concept == "learned" if concept else bool(encoder)
    if corpus and learned and not settings.anp_tokens:
        raise InputError("a concept has a learned vector only with --anp-tokens")
    source = corpus[0] if corpus else vectors or Path(str(encoder))
    variant = "-anp" * (bool(corpus) and settings.anp_tokens) + "-l" * (learned and not encoder)
    stem = re.sub(r"[^A-Za-z0-9]+", "-", source.name.partition(".")[0]).strip("-") or "words"
    name = checked_name(name or stem[:40] + variant + f"-w{settings.window}" * bool(corpus))
    with writing(folder, progress) as graph:
        words = words or ("english" if graph["translations"].height and not encoder else "own")
        anps = graph["words"].join(graph["anps"], left_on="anp", right_on="id")
        wording = wordings(anps, all_english(graph) if words == "english" else None)
        phrases = wording["words"].to_list()
        wanted = {*map(token, phrases), *(word for parts in phrases for word in parts)}
        chosen = {"name": name, "concept": "learned" if learned else "sum", "words": words}
        notes: list[str] = []
        if encoder:
            model, texts = Encoder(encoder), sorted(wanted)
            rows = model.encode([text.replace("_", " ") for text in texts], progress)
            found = dict(zip(texts, rows, strict=True))
            run = record_run(
                graph, "embedding", "encoder", digest(*texts), chosen, model.name, model.revision
            )
        elif vectors:
            progress("Reading vectors", 0, 1)
            found = read_word_vectors(vectors, wanted)
            run = record_run(graph, "embedding", "word vectors", _inputs([vectors]), chosen)
        else:
            found, notes = _trained(graph, corpus, phrases, wanted, settings, progress)
            run = record_run(
                graph, "embedding", "skip-gram", _inputs(corpus), asdict(settings) | chosen
            )
        composed = compose(wording, found, learned)
        graph["embeddings"] = graph["embeddings"].filter(col("embedding") != name)
        graph.upsert(
            "embeddings",
            composed.embedding.rows().with_columns(embedding=pl.lit(name), run=pl.lit(run)),
        )
        forget_unused_runs(graph)
    covered = len(composed.embedding.ids)
    if untranslated := anps.height - wording.height:
        notes.append(f"Left out {untranslated:,} ANPs with no English translation.")
    if composed.unknown:
        commonest = sorted(composed.unknown, key=lambda word: (-composed.unknown[word], word))
        notes.append(
            f"Left out {wording.height - covered:,} ANPs for {len(commonest):,} unknown words,"
            f" such as {', '.join(commonest[:5])}."
        )
    if learned and not encoder:
        notes.append(f"{composed.learned:,} ANPs have a learned vector, and the rest the sum.")
    counts = {"anps": covered, "unknown_words": len(composed.unknown), "learned": composed.learned}
    return Outcome(
        f"The embedding {name} covers {covered:,} of {anps.height:,} ANPs.", counts, tuple(notes)
    )


def _inputs(files: Sequence[Path]) -> str:
    return digest(*map(sha256, dict.fromkeys(stream.path for stream in streams(files))))


def _trained(
    graph: Transaction,
    corpus: Sequence[Path],
    phrases: list[list[str]],
    wanted: set[str],
    settings: SkipGramSettings,
    progress: Progress,
) -> tuple[dict[str, Floats], list[str]]:
    tokeniser = Tokeniser(phrases, settings.anp_tokens)
    tallies = {stream: Tally(str(stream)) for stream in streams(corpus)}

    def sentences() -> Iterator[pl.Series]:
        for stream, tally in tallies.items():
            for rows in read_corpus(stream, tally):
                progress(f"Reading {stream.name.name}", tally.rows, 0)
                yield tokeniser.sentences(rows)
        progress("Training", 0, 1)

    with graph.scratch() as scratch:
        vectors, tokens = skip_gram(sentences(), wanted, settings, Path(scratch))
    notes = [note for tally in tallies.values() for note in tally.notes()]
    return vectors, [
        *notes,
        f"Trained on {tokens:,} tokens. The 2016 paper used 750 million or more.",
    ]

"""Asking a graph questions, and loading it into a server that answers them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from mvso_kg.api.arguments import (
    Names,
    checks_keywords,
    listed,
)
from mvso_kg.api.folder import GraphFolder
from mvso_kg.base import defaults
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress, silent

if TYPE_CHECKING:
    import polars as pl


class QueryCalls(GraphFolder):
    @checks_keywords
    def show(self, text: str, *, languages: Names = ()) -> pl.DataFrame:
        """ANPs with their sentiment, emotions, clusters and matches.

        - `text`: an ANP's label, key or IRI, or a cluster's id.
        - `languages`: only these.
        """
        from mvso_kg.query.lookup.show import show

        return show(self._snapshot(), text, listed(languages))

    @checks_keywords
    def search(
        self, text: str, *, languages: Names = (), limit: int = defaults.SEARCH_LIMIT
    ) -> pl.DataFrame:
        """The ANPs nearest in meaning to some text.

        - `text`: in any language.
        - `languages`: only ANPs of these.
        - `limit`: how many to list.
        """
        from mvso_kg.query.lookup.search import search

        return search(self._snapshot(), text, listed(languages), limit)

    @checks_keywords
    def queries(self) -> pl.DataFrame:
        """The named queries."""
        from mvso_kg.query.catalogue.answers import listing

        return listing()

    def query(
        self,
        name: str,
        parameters: Mapping[str, Any] | None = None,
        /,
        *,
        engine: str = defaults.QUERY_ENGINE,
        **keywords: Any,
    ) -> pl.DataFrame:
        """Run a named query.

        - `name`: one that `queries` lists.
        - `parameters`: the query's, by name.
        - `engine`: `cypher` or `sparql` for an embedded engine, or a server's URL.
        - `keywords`: the query's parameters, given as keywords.
        """
        from mvso_kg.query.catalogue.answers import answer
        from mvso_kg.query.engines import connect

        return answer(
            self._snapshot(),
            name,
            {**(parameters or {}), **keywords},
            partial(connect, engine, ask_password=self._ask_password),
        )

    @checks_keywords
    def sparql(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        engine: str = "sparql",
        modules: Names = (),
    ) -> pl.DataFrame:
        """Run your own SPARQL.

        - `query`: its text. The export's prefixes are declared.
        - `parameters`: values to bind to its variables.
        - `engine`: `sparql` for the embedded engine, or an endpoint's URL.
        - `modules`: those that it needs, so that the embedded engine need not load the others.
        """
        from mvso_kg.query.engines import ask, connect

        connected = connect(engine, self._projection(modules), self._ask_password)
        return ask(connected, "sparql", query, parameters or {})

    @checks_keywords
    def cypher(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        engine: str = "cypher",
        modules: Names = (),
    ) -> pl.DataFrame:
        """Run your own Cypher.

        - `query`: its text.
        - `parameters`: the values of its `$name`s.
        - `engine`: `cypher` for the embedded engine, or a Neo4j server's URL.
        - `modules`: those that it needs, so that the embedded engine need not load the others.
        """
        from mvso_kg.query.engines import ask, connect

        connected = connect(engine, self._projection(modules), self._ask_password)
        return ask(connected, "cypher", query, parameters or {})

    @checks_keywords
    def load(self, url: str, *, progress: Progress = silent) -> Outcome:
        """Make a server hold this graph.

        Neo4j's counts are its `nodes` and `relationships`, and how many of them were `created`,
        `updated`, `deleted` and `deprecated`. A Graph Store's count is the `bytes` sent.

        - `url`: a Neo4j database (`neo4j://`) or a SPARQL Graph Store (`http://`).
        - `progress`: is told of each step.
        """
        from mvso_kg.query.servers import load

        return load(self._projection(), url, progress, self._ask_password)

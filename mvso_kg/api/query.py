"""Asking a graph questions."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from mvso_kg.api.arguments import Names, listed
from mvso_kg.api.folder import Folder

if TYPE_CHECKING:
    import polars as pl


class Exploring(Folder):
    def show(self, text: str, *, languages: Names = ()) -> "pl.DataFrame":
        """The ANPs with this label, key or id, or under the cluster with this id."""
        from mvso_kg.query.lookup.show import show

        return show(self._snapshot(), text, listed(languages))

    def search(self, text: str, *, languages: Names = (), limit: int = 10) -> "pl.DataFrame":
        """The ANPs nearest in meaning to text in any language."""
        from mvso_kg.query.lookup.search import search

        return search(self._snapshot(), text, listed(languages), limit)

    def queries(self) -> "pl.DataFrame":
        """The named queries."""
        from mvso_kg.query.catalogue.answers import listing

        return listing()

    def query(
        self,
        name: str,
        parameters: Mapping[str, Any] | None = None,
        /,
        *,
        engine: str = "cypher",
        **keywords: Any,
    ) -> "pl.DataFrame":
        """Run a named query, with its parameters as a mapping or as keywords."""
        from mvso_kg.query.catalogue.answers import answer
        from mvso_kg.query.engines import connect

        return answer(
            self._snapshot(),
            name,
            {**(parameters or {}), **keywords},
            partial(connect, engine, ask_password=self._ask_password),
        )

    def sparql(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        engine: str = "sparql",
        modules: Names = (),
    ) -> "pl.DataFrame":
        """Run SPARQL, with the export's prefixes declared and `parameters` bound to variables.

        With `modules`, the embedded engine need not load the others.
        """
        from mvso_kg.query.engines import ask, connect

        return ask(
            connect(engine, self._projection(modules), self._ask_password),
            "sparql",
            query,
            parameters or {},
        )

    def cypher(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        engine: str = "cypher",
        modules: Names = (),
    ) -> "pl.DataFrame":
        """Run Cypher, with `parameters` as its `$name`s."""
        from mvso_kg.query.engines import ask, connect

        return ask(
            connect(engine, self._projection(modules), self._ask_password),
            "cypher",
            query,
            parameters or {},
        )

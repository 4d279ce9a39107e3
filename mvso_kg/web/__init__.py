"""The explorer, its JSON API and its SPARQL endpoint. Nothing here writes to a graph."""

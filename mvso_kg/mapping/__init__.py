"""The one mapping from tables to RDF and to the property graph."""

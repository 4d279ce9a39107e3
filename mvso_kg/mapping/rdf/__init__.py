"""RDF text from tables, and tables from RDF text."""

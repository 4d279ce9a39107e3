"""A knowledge graph of the Multilingual Visual Sentiment Ontology."""

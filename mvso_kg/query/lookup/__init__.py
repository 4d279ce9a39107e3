"""Finding concepts from text, straight from the tables."""

"""How good a graph's embeddings, links and clusterings are."""

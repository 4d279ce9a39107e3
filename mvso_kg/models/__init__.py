"""Pretrained models: text encoders, the tagger and image models. None knows of a graph."""

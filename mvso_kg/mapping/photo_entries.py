"""What the tables by photo become. Each row here is about one photo, so a span maps alone."""

import polars as pl

from mvso_kg.mapping.terms import Edge, Node, Text, entry, link, resource


def _images(images: pl.LazyFrame) -> pl.LazyFrame:
    return images.drop("file").with_columns(id="image")


PHOTO_ENTRIES = (
    entry(
        "images",
        _images,
        resource(
            "image:{image}",
            "schema:ImageObject",
            {
                "schema:name": Text("title"),
                "mvso:uploader": Text("uploader"),
                "schema:contentUrl": Text("url"),
                "schema:license": Text("license"),
                "schema:keywords": Text("keywords"),
                "mvso:tagLanguage": Text("tag_language"),
            },
        ),
        Node("Image", "title uploader url license keywords", "image:{id}"),
    ),
    entry(
        "images",
        lambda tags: tags,
        link("image:{image}", "mvso:taggedWith", "concept:{anp}"),
        Edge(("Image", "image"), "TAGGED_WITH", ("ANP", "anp")),
    ),
)

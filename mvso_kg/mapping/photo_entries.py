"""What the tables by photo become. Each row here is about one photo, so a span maps alone."""

import polars as pl
from polars import LazyFrame

from mvso_kg.mapping.terms import Edge, Inverse, Node, Text, Value, entry, link, resource


def _images(images: LazyFrame, impressions: LazyFrame, face_counts: LazyFrame) -> LazyFrame:
    for seen in (impressions, face_counts):
        images = images.join(seen.drop("run"), on="image", how="left")
    return images.drop("file").with_columns(id="image")


def _faces(faces: LazyFrame) -> LazyFrame:
    return faces.with_columns(id=pl.format("{}.{}", "image", "number"))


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
        Node("Image", "title uploader url license keywords sentiment emotion faces", "image:{id}"),
        inverses=[Inverse("images")],
    ),
    entry(
        "images",
        "tags",
        link("image:{image}", "mvso:taggedWith", "concept:{anp}"),
        Edge(("Image", "image"), "TAGGED_WITH", ("ANP", "anp")),
    ),
    entry(
        "detections",
        "detections",
        resource(
            "detection:{image}.{anp}",
            "mvso:Detection",
            {
                "mvso:image": "image:{image}",
                "mvso:concept": "concept:{anp}",
                "mvso:score": Value("score"),
                "prov:wasGeneratedBy": "run:{run}",
            },
        ),
        Edge(("Image", "image"), "MAY_SHOW", ("ANP", "anp"), "score run"),
        inverses=[Inverse("detections", "score")],
    ),
    entry(
        "detections",
        "impressions",
        resource(
            "image:{image}",
            "",
            {
                "mvso:predictedSentiment": Value("sentiment"),
                "mvso:predictedEmotion": "plutchik:{emotion}",
                "mvso:describedBy": "run:{run}",
            },
        ),
    ),
    entry(
        "detections",
        "face_counts",
        resource(
            "image:{image}",
            "",
            {"mvso:faceCount": Value("faces", "integer"), "mvso:facesFoundBy": "run:{run}"},
        ),
    ),
    entry(
        "detections",
        _faces,
        resource(
            "face:{image}.{number}",
            "mvso:Face",
            {
                "mvso:image": "image:{image}",
                **{
                    f"mvso:{name}": Value(name, "integer")
                    for name in ("left", "top", "width", "height")
                },
                "mvso:faceSize": Value("size"),
            },
        ),
        Node("Face", "left top width height size", "face:{id}"),
        Edge(("Image", "image"), "HAS_FACE", ("Face", "id")),
        inverses=[Inverse("faces")],
    ),
)

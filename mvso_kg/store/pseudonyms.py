"""What uploaders are called outside the graph folder."""

import polars as pl
from polars import col

from mvso_kg.base.files import digest
from mvso_kg.store.schema import TABLES

PSEUDONYM = r"^uploader-[0-9a-f]{16}$"


def pseudonyms(images: pl.LazyFrame, earlier: pl.DataFrame) -> pl.DataFrame:
    """A pseudonym for each uploader who is not one already. Those in `earlier` keep theirs.

    It is made from the id of the uploader's first photo and not from the name, so it needs no
    secret, and trying names cannot reverse it.
    """
    firsts = (
        images.filter(~col("uploader").str.contains(PSEUDONYM))
        .group_by("uploader")
        .agg(col("image").min())
        .collect(engine="streaming")
    )
    kept = earlier.join(firsts, on="uploader", how="semi")
    taken, new = set(kept["pseudonym"]), []
    for uploader, image in firsts.join(kept, on="uploader", how="anti").sort("image").rows():
        pseudonym = _named_after(image)
        while pseudonym in taken:  # the photo was once said to be someone else's
            pseudonym = _named_after(pseudonym)
        taken.add(pseudonym)
        new.append((uploader, pseudonym))
    return pl.concat([kept, pl.DataFrame(new, TABLES["pseudonyms"].columns, orient="row")])


def _named_after(text: str) -> str:
    return f"uploader-{digest(text, length=16)}"

"""Text without the differences that a comparison should ignore."""

import polars as pl

_ACCENTS = "[\u0300-\u036f\u064b-\u0655]"  # not the vowel signs of Indic scripts, which are letters


def folded(text: pl.Expr) -> pl.Expr:
    """Text without the differences that a variant or a look-up ignores."""
    plain = text.str.normalize("NFKD").str.to_lowercase().str.replace_all(_ACCENTS, "")
    return plain.str.replace_all("ı", "i").str.replace_all(r"[\s_]+", " ").str.strip_chars()


def lower_case(text: pl.Expr) -> pl.Expr:
    """Composed, and without the second dot that Turkish İ would leave."""
    return (
        text.str.normalize("NFC").str.to_lowercase().str.replace_all("i\u0307", "i", literal=True)
    )


def squashed(text: pl.Expr) -> pl.Expr:
    """Text as Flickr's search returns a tag: `Happy dog` is `happydog`. Accents stay."""
    return lower_case(text).str.replace_all(r"[^\p{L}\p{N}\p{M}]+", "")

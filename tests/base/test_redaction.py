import pytest

from mvso_kg.base.redaction import public_model, public_text, public_url, without_secrets

UNCHANGED = [
    "https://live.staticflickr.com/65535/123_abcdef_z.jpg",
    "https://www.flickr.com/photos/123@N00/456/",
    "http://example.org:8080/icon@2x.png",
    "https://example.org/photo.php?id=7&w=640",
    "http://[::1]:80/café au lait.jpg",
]


@pytest.mark.parametrize(
    ("url", "public"),
    [
        *zip(UNCHANGED, UNCHANGED, strict=True),
        ("HTTPS://ann:p@ss@example.org/a.jpg", "HTTPS://example.org/a.jpg"),
        ("ftp://token@example.org/a.jpg", "ftp://example.org/a.jpg"),
        ("https://example.org/a?X-Amz-Signature=1&id=2&k=3&4", "https://example.org/a?id=2"),
        ("https://example.org/a.jpg;jsessionid=1#access_token=2", "https://example.org/a.jpg"),
        ("https://example.org/a?file=%2Fhome%2Fann%2Fa.jpg", "https://example.org/a"),
        ("https://example.org/api_key/123/a.jpg", None),
        ("https://example.org/ann%40example.org/a.jpg", None),
        ("https://ann:pa/ss@example.org/a.jpg", None),
        ("https://ann:12/ss@example.org/a.jpg", None),
        ("https://ann:12?ss@example.org/a.jpg", None),
        ("FILE:/home/ann/a.jpg", None),
        ("C:\\Users\\ann\\a.jpg", None),
        ("\\\\server\\ann\\a.jpg", None),
        ("~/a.jpg", None),
        ("/home/ann/a.jpg", None),
    ],
)
def test_a_url_loses_its_secrets(url, public):
    assert public_url(url) == public
    assert public is None or public_url(public) == public


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("black/white, 1/2/2020 @home and/or /r/aww", None),
        ("https://creativecommons.org/licenses/by/4.0/#legal-code", None),
        ("C:\\Users\\Ann Lee\\a.jpg", "a.jpg"),
        ("dog; file:///home/Ann Lee/a.jpg; cat", "dog; a.jpg; cat"),
        ("cannot load /data/ann/mine: gone", "cannot load mine: gone"),
        ("CC BY <ann.lee@example.org>", "CC BY <[address]>"),
        ("see https://a:b@example.org/x?key=1.", "see https://example.org/x."),
    ],
)
def test_text_loses_paths_and_addresses(text, public):
    assert public_text(text) == (public or text)
    assert public_text(public or text) == (public or text)


def test_only_a_local_model_is_renamed():
    assert public_model("sentence-transformers/LaBSE") == "sentence-transformers/LaBSE"
    assert public_model("D:\\models\\mine\\") == "local:mine"
    assert public_model("local:mine") == "local:mine"


def test_a_server_cannot_quote_a_secret():
    url = "http://ann:p%40ss@example.org/store?graph=g&token=abc"
    said = without_secrets("g: p@ss, abc or hunter2 is wrong", url, "hunter2")
    assert said == "g: [hidden], [hidden] or [hidden] is wrong"

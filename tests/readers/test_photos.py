import bz2
import gzip
import json
import lzma
import zipfile

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import write_csv, yfcc_row

from mvso_kg.base.errors import InputError
from mvso_kg.readers import streams as streaming
from mvso_kg.readers.photos import read_photos
from mvso_kg.readers.streams import Tally, streams

TAGS = ["happy dog", "café"]
PHOTO = {"id": 7, "owner": "1@N00", "title": "Rex"}
REPLY = {"photos": {"photo": [PHOTO | {"ispublic": 1, "tags": "happydog café"}]}, "stat": "ok"}
INFO = {"photo": {"id": "7", "owner": {"nsid": "1@N00"}, "title": {"_content": "Rex"}, "tags": {"tag": [{"raw": tag, "_content": "x"} for tag in TAGS]}}}  # fmt: skip
FORMS = {
    "a.csv": 'id,uploader,title,tags\n7,1@N00,Rex,"happy dog, café"\n',
    "excel.csv": "\ufeffMy photos\r\rTags;Photo ID;Owner;Title\r;;;\rhappy dog, café;7;1@N00;Rex\r",
    "typed.tsv": 'id\tuser\ttitle\ttags\n7\t1@N00\tRex\t"""happy dog"" café"\n',
    "pandas.csv": "id,owner,title,tags\n7,1@N00,Rex,\"['happy dog', 'café']\"\n",
    "a.jsonl": json.dumps(PHOTO | {"Tags": TAGS}) + "\n\n",
    "list.json": json.dumps([PHOTO | {"keywords": "happy dog; café"}], indent=1),
    "info.json": f"jsonFlickrApi({json.dumps(INFO)})",
    "yfcc": yfcc_row(7, "1@N00", TAGS, "Rex"),
    "yfcc-25": "0\t" + yfcc_row(7, "1@N00", TAGS, "Rex").replace("\t", "\thash\t", 1),
}


def read(path):
    (stream,) = streams([path])
    tally = Tally(str(stream))
    return pl.concat(read_photos(stream, tally)), tally


def written(folder, name, text):
    (folder / name).write_bytes(text.encode())
    return folder / name


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_photo(tmp_path, name):
    rows, _ = read(written(tmp_path, name, FORMS[name]))
    assert rows["id", "uploader", "title", "tags"].rows() == [("flickr-7", "1@N00", "Rex", TAGS)]


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".xz", ".zip"])
def test_compressed_files(tmp_path, suffix):
    path, content = tmp_path / f"a.json{suffix}", json.dumps(REPLY).encode()
    if suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("a.json", content)
    else:
        path.write_bytes({".gz": gzip, ".bz2": bz2, ".xz": lzma}[suffix].compress(content))
    assert read(path)[0]["tags"].to_list() == [["happydog", "café"]]
    path.write_bytes(path.read_bytes()[:-12])
    with pytest.raises(InputError, match="cannot be unpacked"):
        read(path)


def test_mvsos_lists_of_urls(tmp_path):
    text = "ANP,Image_URL\naltes_haus,https://farm4.staticflickr.com/30/123_ab.jpg\n"
    rows, _ = read(written(tmp_path, "german.csv", text))
    assert rows["id", "language", "key"].rows() == [("flickr-123", "de", "altes_haus")]


def test_two_tables_that_both_count_from_one_do_not_clash(tmp_path):
    ids = [
        read(written(tmp_path, name, "id,tags\n1,a\n"))[0]["id"].item()
        for name in ("a.csv", "b.csv")
    ]
    assert ids[0] != ids[1]


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [("a.csv", "1,a\n", "1,a,b\n"), ("a.csv", "1,a\n", '1,"a"b\n'), ("a.jsonl", '{"tags": "a"}\n', "{\n"), ("a", yfcc_row(1, "1@N0", ["a"]), "1\t2\n")],
)  # fmt: skip
def test_malformed_rows_are_counted_until_they_are_most(tmp_path, name, good, bad):
    start = "id,tags\n" if name == "a.csv" else good
    _, tally = read(written(tmp_path, name, start + good + bad + good))
    assert (tally.malformed, "line 3" in tally.notes()[0]) == (1, True)
    with pytest.raises(InputError, match="most rows are malformed: line 3"):
        read(written(tmp_path, name, start + good + 3 * bad))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ("id,size\n1,2\n", "tags, title, url, file"), ('{"stat": "fail", "message": "Bad key"}', "Bad key"), ('{"a":' * 100_000, "nested too deeply")],
    ids=range(4),
)  # fmt: skip
def test_what_is_no_corpus_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(written(tmp_path, "a.txt", text))


@given(
    st.lists(st.text('ab ,"\n', min_size=1).map(lambda text: f"x{text}x"), min_size=1),
    st.integers(12, 40),
)
def test_rows_do_not_depend_on_where_blocks_end(tmp_path_factory, titles, size):
    path = write_csv(tmp_path_factory.mktemp("a") / "a.csv", [("id", "title"), *enumerate(titles)])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(streaming, "BLOCK_CHARACTERS", size)
        rows, tally = read(path)
    assert (rows["title"].to_list(), tally.malformed) == (titles, 0)
    assert rows["line"].to_list() == read(path)[0]["line"].to_list()


@given(st.text('a+% ,é中"<', max_size=12).map(lambda text: f"x{text}x"))
def test_yfcc_is_decoded_as_python_does_it(tmp_path_factory, tag):
    row = yfcc_row(1, "1@N0", [tag, "b"], tag)
    rows, _ = read(written(tmp_path_factory.mktemp("a"), "a", row))
    assert rows["title", "tags"].row(0) == (tag, [tag, "b"])


def test_the_real_files(data):
    counts = {
        stream.path.name: read(stream.path)[0].height for stream in streams([data / "flickr"])
    }
    assert (counts["landmarks.csv"], counts["beijing.csv"]) == (15_395, 4_476)
    assert min(counts.values()) > 0

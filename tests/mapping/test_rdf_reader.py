import gzip
import json
from pathlib import Path

import pytest

from mvso_kg.base.errors import InputError
from mvso_kg.mapping.rdf.json_depth import MOST_LEVELS, shallow_json
from mvso_kg.mapping.rdf.reader import read_triples

ROOT = (
    '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:v="urn:v:">\n{}\n</r:RDF>'
)
NAMED = '<r:Description r:about="{}"><v:name>{}</v:name></r:Description>'


@pytest.fixture
def read(tmp_path):
    def triples(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_triples([tmp_path / name]).rows()

    return triples


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("ISO-8859-1", "Möwe"), ("windows-1252", "œuf"), ("KOI8-R", "сова"), ("UTF-16", "梟")],
)
def test_xml_is_read_in_its_declared_encoding(read, encoding, name):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + ROOT.format(NAMED.format("urn:a", name))
    assert read("a.rdf", text.encode(encoding)) == [("<urn:a>", "<urn:v:name>", f'"{name}"')]


@pytest.mark.parametrize("encoding", ["Shift_JIS", "no-such"])
def test_an_encoding_that_cannot_be_read_gets_advice(read, encoding):
    with pytest.raises(InputError, match="Convert the file to UTF-8"):
        read("a.rdf", f'<?xml version="1.0" encoding="{encoding}"?>' + ROOT.format(""))


@pytest.mark.parametrize(
    "doctype",
    [
        "[ <!ENTITY v 'urn:'> <!ENTITY n 'a &amp; b'> ]",
        '[ <!-- <!ENTITY v "no"> --> <!ENTITY u "ur"> <!ENTITY v "&u;n:"> <!ENTITY n "<![CDATA[a &#38; b]]>"> ]',
        "[ <!ENTITY % both \"<!ENTITY v 'urn:'> <!ENTITY n 'a &amp; b'>\"> %both; ]",
        'SYSTEM "absent.dtd" [ <!ENTITY v "urn:"> <!ENTITY n "a &amp; b"> ]',
    ],
)
def test_entities_are_expanded(read, doctype):
    text = f"<!DOCTYPE r:RDF {doctype}>" + ROOT.format(NAMED.format("&v;a", "&n;"))
    assert read("a.rdf", text) == [("<urn:a>", "<urn:v:name>", '"a & b"')]


def test_an_entity_of_another_file_is_not_dropped(read):
    with pytest.raises(InputError, match="never fetched"):
        read("a.rdf", '<!DOCTYPE r:RDF SYSTEM "a.dtd">' + ROOT.format(NAMED.format("&v;a", "b")))


def test_entities_that_multiply_are_refused(read):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    doctype = f'<!DOCTYPE r:RDF [ <!ENTITY e0 "{"x" * 100}"> {entities} ]>'
    with pytest.raises(InputError, match="amplification"):
        read("a.rdf", doctype + ROOT.format(NAMED.format("urn:a", "&e9;")))


def test_a_fault_after_a_doctype_gives_its_own_line(read):
    text = '<!DOCTYPE r:RDF [\n<!ENTITY v "urn:">\n]>\n' + ROOT.format(NAMED.format("a b", "c"))
    with pytest.raises(InputError, match="line 5"):
        read("a.rdf", text)


def test_named_graphs_are_merged(read):
    graphs = [{"@id": f"urn:g{n}", "@graph": [{"@id": "urn:a", "urn:p": n}]} for n in "12"]
    assert [o for _, _, o in read("a.jsonld", json.dumps(graphs))] == ['"1"', '"2"']


@pytest.mark.parametrize(
    "context", ["c.jsonld", [{"v": "urn:v:"}, "c.jsonld"], {"@version": 1.1, "@import": "c.jsonld"}]
)
def test_a_context_elsewhere_gets_advice(read, context):
    with pytest.raises(InputError, match="context inline"):
        read("a.jsonld", json.dumps({"@context": context, "@id": "urn:a", "urn:p": 1}))


def nested(levels):
    return ('{"urn:p":' * levels + "1" + "}" * levels).encode()


def test_json_is_read_up_to_the_limit_and_no_deeper(read):
    assert len(read("a.jsonld", nested(MOST_LEVELS))) == MOST_LEVELS
    with pytest.raises(InputError, match="1,000 levels"):
        read("a.jsonld", nested(MOST_LEVELS + 1))
    with pytest.raises(InputError, match="1,000 levels"):
        read("a.jsonld.gz", gzip.compress(b"[" * 20_000))


def test_brackets_in_strings_are_not_levels_wherever_a_chunk_ends():
    text = json.dumps(["\\", '"' + "[" * 1_001]).encode()
    assert b"".join(shallow_json((bytes([byte]) for byte in text), Path())) == text

"""Any well-formed XML as the plain UTF-8, with no DTD, that the RDF/XML parser reads well."""

import re
from collections.abc import Iterable, Iterator
from io import StringIO
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat
from xml.sax.saxutils import XMLGenerator

from mvso_kg.base.errors import InputError

ALREADY_PLAIN = re.compile(rb"(<\?xml version=.1\.0.( encoding=.utf-8.)? ?\?>)?\s*<\w", re.I)
"""The start of a file that can skip this step, as our own exports do."""
_ENTITY = re.compile(r"&([\w.-]+);")


def plain_xml(chunks: Iterable[bytes], path: Path) -> Iterator[bytes]:
    """Expat decodes the text and expands its entities. It refuses those that grow without bound."""
    parser, text = expat.ParserCreate(), StringIO()
    writer = XMLGenerator(text)
    declared = {"amp", "apos", "gt", "lt", "quot"}
    unread_dtds: list[str | None] = []

    def refuse(*_: object) -> NoReturn:
        raise InputError(
            "this needs an entity from another file, which is never fetched. Give its text in"
            " this file's DOCTYPE",
            path,
        )

    def external(context: str | None, _: object, address: str | None, __: object) -> int:
        if context is not None:  # an entity in the text, and not a DTD
            refuse()
        unread_dtds.append(address)
        return 1

    parser.buffer_text = True
    parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
    parser.StartElementHandler = writer.startElement  # type: ignore[assignment]
    parser.EndElementHandler = writer.endElement
    parser.CharacterDataHandler = writer.characters
    parser.EntityDeclHandler = lambda name, *_: declared.add(name)
    parser.ExternalEntityRefHandler = external
    parser.SkippedEntityHandler = refuse
    try:
        for chunk in chunks:
            parser.Parse(chunk)
            # Behind an unread DTD, Expat drops an unknown entity from an attribute in silence.
            if unread_dtds and not declared.issuperset(_ENTITY.findall(chunk.decode("latin-1"))):
                refuse()
            yield text.getvalue().encode()
            text.seek(0)
            text.truncate()
        parser.Parse(b"", True)
        yield text.getvalue().encode()
    except expat.ExpatError as error:
        message = f"not valid RDF/XML: {expat.ErrorString(error.code)}"
        raise InputError(message, path, error.lineno) from error
    except (ValueError, LookupError) as error:
        raise InputError(
            f"its declared encoding cannot be read ({error}). Convert the file to UTF-8, as with"
            ' `iconv -f ENCODING -t UTF-8`, and declare encoding="UTF-8"',
            path,
        ) from error

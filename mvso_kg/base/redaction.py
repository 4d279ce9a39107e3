"""Takes passwords, keys, e-mail addresses and local paths out of text that others will read."""

import re
from urllib.parse import unquote, unquote_plus

LOCAL_MODEL = "local:"
"""Stands before the name of a model's folder, in place of the path to it."""

_URL = re.compile(r"(?i)(https?|ftps?|s3|gs)://(?:[^/?#]*@)?([^/?#]*)([^?#]*)\??([^#]*)#?(.*)")
_HOST = re.compile(r"(?:[\w.-]+|\[[\w:.]+\])(?::\d*)?")
# A key can go by any name, so it is the parameters that may stay which are listed.
_HARMLESS_PARAMETER = re.compile(
    r"(?i)(?:(?:photo|image|img|file|media|item|p|cur|old)?[_-]?id|photo|image|img|file|filename"
    r"|name|title|page|n|w|h|width|height|size|q|quality|dpr|fit|crop|fm|format|type|v|version|lang"
    r"|dl|download|raw|export|zz)=[\w.,:%+-]{0,80}"
)
_SECRET_NAME = r"[\w-]*(?:key|token|secret|passw(?:or)?d|signature|session_?id|auth)"
_SECRET_IN_PATH = re.compile(rf"(?i)/(?:{_SECRET_NAME}=|(?:api[_-]?key|(?:access_)?token)/.+/)")
# Neither Flickr's 123@N00.jpg nor a large icon's a@2x.png names a host.
_AT_A_HOST = r"@(?!N\d+\b|[\d.]+x\.)(?:[\w-]+(?:\.[\w-]+)+|localhost\b)"
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@(?!N\d+\b|[\d.]+x\.)(?:[\w-]+\.)+[^\W\d_]{2,}")
_ANY_URL = re.compile(r"(?i)\b(?!file:)[a-z][a-z0-9+]*://(?:[^\s<>\"]*[^\s<>\".,;:)'])")
_ROOT = r"(?i:file:)[/\\]+(?:[A-Za-z]:[/\\])?|[A-Za-z]:[/\\]+|\\\\|~\w*/"
_FOLDER = r"[^/\\\n:;,\"<>|]+[/\\]+"
_FOLDERS = re.compile(
    rf"(?<![\w/\\.~-])(?:{_ROOT}|/(?=home/|Users/|root/|tmp/|[\w.-]+/{_FOLDER}))(?:{_FOLDER})*"
)
_ABSOLUTE = re.compile(rf"{_ROOT}|/")

MAY_NEED_REDACTING = r"[/\\@]"
"""Text that this does not match is safe as it stands."""


def public_url(url: str) -> str | None:
    """The URL without whatever may be a password or a key. None if it is local, or unclear.

    >>> public_url("https://ann:hunter2@example.org/photo?id=7&token=abc")
    'https://example.org/photo?id=7'
    >>> public_url("file:///home/ann/a.jpg")
    """
    if not (found := _URL.fullmatch(url.strip())):
        return None
    scheme, host, path, query, fragment = found.groups()
    has_password = ":" in url.partition("://")[2].partition("/")[0]
    # A password with a bare / or ? in it spills into what reads as the path or the query.
    spilled = has_password and re.search(rf"{_AT_A_HOST}(?::\d+)?/", f"{query}#{fragment}")
    path = re.sub(r";[^/;=]*=[^/]*", "", path)
    if spilled or not _HOST.fullmatch(host):
        return None
    if re.search(_AT_A_HOST, unquote(path)) or _SECRET_IN_PATH.search(path):
        return None
    kept = [
        parameter
        for parameter in re.split("[&;]", query)
        if _HARMLESS_PARAMETER.fullmatch(parameter) and not re.search("(?i)%(2F|5C|40)", parameter)
    ]
    return f"{scheme}://{host}{path}" + (f"?{'&'.join(kept)}" if kept else "")


def shown_url(url: str) -> str:
    """For a message."""
    return public_url(url) or "the address given"


def public_model(name: str) -> str:
    """
    >>> public_model("/home/ann/models/mine")
    'local:mine'
    """
    if _ABSOLUTE.match(name):
        return LOCAL_MODEL + re.split(r"[/\\]", name.rstrip("/\\"))[-1]
    return public_text(name)


def public_text(text: str) -> str:
    """With its URLs made public, its paths cut to their last name, and no e-mail address.

    >>> public_text("/home/ann/dog.jpg, from ann@example.org")
    'dog.jpg, from [address]'
    """
    pieces, start = [], 0
    for url in _ANY_URL.finditer(text):
        anchor = re.search(r"#[A-Za-z-]+$", url[0])
        public = public_url(url[0])
        pieces.append(_without_places(text[start : url.start()]))
        pieces.append(public + (anchor[0] if anchor else "") if public else "[address]")
        start = url.end()
    return "".join(pieces) + _without_places(text[start:])


def _without_places(text: str) -> str:
    return _EMAIL.sub("[address]", _FOLDERS.sub("", text))


def without_secrets(text: str, url: str, *passwords: str) -> str:
    """A server's or a library's words, which may quote any part of the request."""
    user = re.search(r"://([^/?#]*)@", url)
    secrets = [*passwords, *(user[1].split(":", 1)[-1:] if user else ())]
    for parameter in re.split("[&;#]", url.partition("?")[2]):
        name, _, value = parameter.partition("=")
        if name not in ("graph", "default") and not _HARMLESS_PARAMETER.fullmatch(parameter):
            secrets.append(value or name)
    spellings = {
        one for secret in secrets for one in (secret, unquote(secret), unquote_plus(secret))
    }
    for secret in sorted(filter(None, spellings), key=len, reverse=True):
        # A short one would be found inside ordinary words.
        pattern = re.escape(secret) if len(secret) > 5 else rf"(?<!\w){re.escape(secret)}(?!\w)"
        text = re.sub(pattern, "[hidden]", text)
    return text

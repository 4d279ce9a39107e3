"""Requests to a SPARQL store, whose failures are ours."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import httpx

from mvso_kg.base.errors import ServerError, one_line
from mvso_kg.base.redaction import without_secrets
from mvso_kg.query.servers.address import Address

Send = Callable[[str, dict[str, str], dict[str, str], bytes | Path], httpx.Response]


@contextmanager
def requests(address: Address) -> Iterator[Send]:
    """Yield a function of the method, further URL parameters, the headers and the body."""
    choices = address.credentials()
    credentials = next(choices)

    def quoted(words: object) -> str:
        passwords = credentials[1:] if credentials else ()
        return one_line(without_secrets(str(words), address.url.geturl(), *passwords))

    def send(
        method: str, parameters: dict[str, str], headers: dict[str, str], body: bytes | Path
    ) -> httpx.Response:
        nonlocal credentials
        url = httpx.URL(address.url.geturl())
        url = url.copy_merge_params(parameters) if parameters else url
        while True:
            with body.open("rb") if isinstance(body, Path) else nullcontext(body) as content:
                response = client.request(
                    method, url, headers=headers, content=content, auth=credentials
                )
            if response.status_code != httpx.codes.UNAUTHORIZED:
                break
            credentials = next(choices)
        if not response.is_success:
            cause = (
                quoted(response.text)
                if "html" not in response.headers.get("content-type", "")
                else ""
            )
            raise ServerError(
                f"{address} answered {response.status_code} {response.reason_phrase}. {cause}"
            )
        return response

    try:
        with httpx.Client(timeout=httpx.Timeout(3600, connect=10)) as client:
            yield send
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise ServerError(f"cannot reach {address}. Is it running? ({quoted(error)})") from None

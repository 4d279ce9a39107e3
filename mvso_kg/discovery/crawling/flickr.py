"""`flickr.photos.search`, within its limits."""

import json
import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx

from mvso_kg.base.errors import ServerError, one_line
from mvso_kg.base.files import digest, drafting
from mvso_kg.base.polite_http import PoliteClient, Refused, Unavailable
from mvso_kg.base.redaction import without_secrets

API = "https://api.flickr.com/services/rest/"
PAGE, REACH = 500, 4_000
"""Past 4,000 results a query repeats its pages, and says nothing."""
_BAD_KEY, _TRY_AGAIN, _TRIES = 100, 105, 5
_FIXED = {
    "method": "flickr.photos.search",
    "format": "json",
    "nojsoncallback": 1,
    "media": "photos",
    "sort": "relevance",
    "extras": "tags,description,license,date_upload,url_z",
    "per_page": PAGE,
}
Photo = dict[str, Any]


class Flickr:
    """It keeps each page in `journal`, so a search that was cut off costs no call twice."""

    def __init__(self, url: str, key: str, delay: float, journal: Path) -> None:
        self._url, self._key, self._delay, self._journal = url, key, delay, journal
        self._client = PoliteClient(delay, 64 * 2**20)
        self.calls = 0
        self.unreachable = 0
        """Photos among more than 4,000 that were uploaded in one second."""

    def search(self, terms: dict[str, str], wanted: int, until: int) -> Iterator[Photo]:
        """Photos uploaded up to this time. Some may come twice.

        The most relevant if one query can reach as many as are wanted, and else the newest.
        """
        spans = [(0, until)]
        while spans:
            start, end = spans.pop()
            query = terms | {"min_upload_date": str(start), "max_upload_date": str(end)}
            total, photos = self._page(query, 1)
            if total > REACH and wanted > REACH and start < end:
                spans += [(start, middle := (start + end) // 2), (middle + 1, end)]
                continue
            self.unreachable += max(0, total - REACH) * (start == end)
            yield from photos
            for page in range(2, math.ceil(min(total, REACH) / PAGE) + 1):
                yield from self._page(query, page)[1]

    def _page(self, query: dict[str, str], page: int) -> tuple[int, list[Photo]]:
        path = self._journal / f"{digest(query, page, length=24)}.json"
        if not path.exists():
            with drafting(path) as draft:
                draft.write_text(self.hidden(json.dumps(self._ask(query | {"page": str(page)}))))
        total, photos = json.loads(path.read_bytes())
        return total, photos

    def _ask(self, query: dict[str, str]) -> tuple[int, list[Photo]]:
        for attempt in range(_TRIES):
            self.calls += 1
            try:
                url = httpx.URL(self._url, params={**_FIXED, **query, "api_key": self._key})
                reply = self._client.get(url)
                body = json.loads(reply.content)
                if body["stat"] == "ok":
                    photos = [p | {"id": str(p["id"])} for p in body["photos"]["photo"]]
                    return int(body["photos"]["total"]), photos
                code, cause = body["code"], f"Flickr says: {one_line(body['message'])}"
            except httpx.InvalidURL:  # its words quote a part of the address
                code, cause = None, "cannot reach Flickr: --url is not a web address"
            except (Refused, Unavailable) as error:
                code, cause = None, f"cannot reach Flickr: {error}"
            except (ValueError, KeyError, TypeError, RecursionError):
                code, cause = None, f"the answer (status {reply.status}) is not Flickr's"
            if code != _TRY_AGAIN:
                break
            time.sleep(self._delay * 2**attempt)
        advice = "Check FLICKR_API_KEY" if code == _BAD_KEY else "Run it again to go on"
        raise ServerError(self.hidden(f"{without_secrets(cause, self._url)}. {advice}"))

    def hidden(self, text: str) -> str:
        return text.replace(self._key, "[key]")

    @contextmanager
    def session(self) -> Iterator[None]:
        """Flickr takes the key in the URL, which httpx logs."""

        def hide(record: logging.LogRecord) -> bool:
            record.msg, record.args = self.hidden(record.getMessage()), None
            return True

        logging.getLogger("httpx").addFilter(hide)
        try:
            yield
        finally:
            logging.getLogger("httpx").removeFilter(hide)
            self._client.close()

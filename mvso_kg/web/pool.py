"""Starts, watches and kills the processes that run queries."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from mvso_kg.base.errors import QueryError
from mvso_kg.web.limits import Limits, Refusal

_WATCH_SECONDS, _START_SECONDS = 0.02, 120
_INHERITED = ("PYTHONPATH", "PYTHONHOME", "SYSTEMROOT", "LD_LIBRARY_PATH")


class Worker:
    def __init__(self, dialect: str, folder: Path, limits: Limits) -> None:
        self.key, self._limits = (dialect, folder), limits
        # No password in the server's environment reaches a process that runs strangers' text.
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        self._process = psutil.Popen(
            [sys.executable, "-P", "-m", "mvso_kg.web.worker", dialect, str(folder.resolve())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment | {"OPENBLAS_NUM_THREADS": "1"},
        )
        self._exchange(b"", _START_SECONDS)

    @property
    def is_fit(self) -> bool:
        """Memory that one query left in use would count against the next."""
        return self._process.poll() is None and self._megabytes() < self._limits.megabytes / 2

    def ask(self, request: dict[str, Any]) -> tuple[str, bytes]:
        head, body = self._exchange(json.dumps(request).encode() + b"\n", self._limits.seconds)
        if "error" in head:
            raise QueryError(head["error"])
        return head["kind"], body

    def _exchange(self, line: bytes, seconds: float) -> tuple[dict[str, Any], bytes]:
        done, cause = threading.Event(), "it crashed the engine"

        def watch() -> None:
            nonlocal cause
            deadline = time.monotonic() + seconds
            while not done.wait(_WATCH_SECONDS):
                if time.monotonic() > deadline:
                    cause = f"it passed the limit of {seconds:g} seconds"
                elif self._megabytes() > self._limits.megabytes:
                    cause = f"it passed the limit of {self._limits.megabytes:,} MB of memory"
                else:
                    continue
                self.kill()
                return

        threading.Thread(target=watch, daemon=True).start()
        try:
            self._process.stdin.write(line)
            self._process.stdin.flush()
            head = json.loads(self._process.stdout.readline())
            if len(body := self._process.stdout.read(head["size"])) < head["size"]:
                raise ValueError("cut short")
            return head, body
        except (OSError, ValueError):
            self.close()
            what = "the query was stopped" if line else "the engine did not start"
            raise Refusal(503, f"{what}: {cause}") from None
        finally:
            done.set()

    def _megabytes(self) -> float:
        try:
            return float(self._process.memory_info().rss / 2**20)
        except psutil.Error:
            return 0

    def kill(self) -> None:
        with suppress(psutil.Error):
            self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                pipe.close()


class Pool:
    """Callers see to it that no more than `limits.workers` ask at once."""

    def __init__(self, limits: Limits) -> None:
        self._limits, self._lock = limits, threading.Lock()
        self._replacing = threading.Lock()
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()

    def ask(self, dialect: str, folder: Path, request: dict[str, Any]) -> tuple[str, bytes]:
        with self._lock:
            worker = next((one for one in self._idle if one.key == (dialect, folder)), None)
            if worker:
                self._idle.remove(worker)
        worker = worker if worker and worker.is_fit else Worker(dialect, folder, self._limits)
        self._busy.add(worker)
        try:
            return worker.ask(request)
        finally:
            self._busy.discard(worker)
            # Cypher can change the engine's settings, so a visitor's is its worker's last.
            if (dialect == "cypher" and request["is_free"]) or not worker.is_fit:
                threading.Thread(target=self._replace, args=[worker], daemon=True).start()
            else:
                self._keep(worker)

    def _replace(self, spent: Worker) -> None:
        """Now, so that the next query need not wait for a start."""
        spent.close()
        if self._replacing.acquire(blocking=False):
            try:
                with suppress(Refusal):
                    self._keep(Worker(*spent.key, self._limits))
            finally:
                self._replacing.release()

    def _keep(self, worker: Worker) -> None:
        with self._lock:
            self._idle.append(worker)
            if len(self._idle) > self._limits.workers:
                self._idle.pop(0).close()

    def close(self) -> None:
        for worker in list(self._busy):
            worker.kill()
        with self._lock:
            while self._idle:
                self._idle.pop().close()

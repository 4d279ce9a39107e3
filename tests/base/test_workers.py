"""On a real Dask scheduler with two workers, one of which is killed mid-run."""

import subprocess
import sys
import time
from contextlib import contextmanager

import distributed
import pytest
from servers_for_tests import free_port
from support import contents, oasis, yfcc_row

import mvso_kg
from mvso_kg.base import workers as shards
from mvso_kg.base.errors import ServerError
from mvso_kg.discovery import corpus
from mvso_kg.models.vision import batches
from mvso_kg.store.snapshot import Snapshot


@contextmanager
def faltering_cluster(tmp_path, step):
    """Gives the options for a call. A worker dies when that call first reports this step."""
    address = f"tcp://127.0.0.1:{free_port()}"
    dask = [sys.executable, "-m", "dask"]
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = [
        *dask,
        "worker",
        address,
        *local,
        "--no-nanny",
        "--nthreads",
        "1",
        "--memory-limit",
        "0",
    ]
    scheduler = [*dask, "scheduler", *local, "--port", address.rpartition(":")[2]]
    processes = [
        subprocess.Popen(c, cwd=tmp_path, stderr=subprocess.DEVNULL)
        for c in (scheduler, worker, worker)
    ]

    def progress(name, done, total):
        if name.startswith(step):
            processes[-1].kill()

    try:
        with distributed.Client(address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield {"cluster": address, "progress": progress}
        assert processes[-1].poll() == -9
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.slow
def test_discovery_is_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "SHARD_BYTES", 4_000)
    tags = ["happy dog", "sadcat", "joy", "old house", "grief", "beautiful garden", "tree"]
    rows = (yfcc_row(n, f"{n % 37}@N00", [tags[n % 7], tags[n % 5]]) for n in range(1_500))
    (photos := tmp_path / "photos.tsv").write_text("".join(rows))
    options = {"languages": "en", "encoder": "fast", "images": 50}
    assert mvso_kg.discover(photos, tmp_path / "local", **options).counts["anps"] >= 3
    with faltering_cluster(tmp_path, "Counting") as cluster:
        mvso_kg.discover(photos, tmp_path / "spread", **options, **cluster)
    assert contents(tmp_path / "spread") == contents(tmp_path / "local")


def test_detection_is_the_same(tiny, copy_of, data, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "PHOTOS_A_BATCH", 2)
    photos = oasis(data)["path"].gather_every(31).to_list()
    local, spread = copy_of(tiny, "local"), copy_of(tiny, "spread")
    local.detect(photos, min_score=0)
    monkeypatch.setenv("MVSO_KG_CACHE", str(tmp_path / "cache"))  # so that the workers encode
    with faltering_cluster(tmp_path, "Detecting") as cluster:
        assert spread.detect(photos, min_score=0, **cluster).counts["photos"] == 12
    assert Snapshot.open(spread.path).tables == Snapshot.open(local.path).tables


def test_results_come_in_order():
    with shards.threads() as workers:
        assert list(workers.map(lambda n: time.sleep(n / 100) or n, [3, 0, 2, 1])) == [3, 0, 2, 1]


def test_an_absent_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(shards, "_CONNECT_SECONDS", 0.2)
    with (
        pytest.raises(ServerError, match="no Dask scheduler"),
        shards.cluster(f"127.0.0.1:{free_port()}"),
    ):
        pass

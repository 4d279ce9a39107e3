"""Real servers on loopback, started for the tests."""

import os
import re
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
from support import ROOT, missing

NEO4J = ROOT / "loaders/neo4j/server.sh"
PASSWORD = 'a "quoted\\ $ecret'


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def neo4j_environment(home):
    if not (shutil.which("java") and shutil.which("mvn")):
        missing("needs Java and Maven, to run Neo4j")
    return os.environ | {
        "NEO4J_HOME": str(home),
        "NEO4J_PORT": str(free_port()),
        "NEO4J_PASSWORD": PASSWORD,
        "NEO4J_ADMIN": f"{NEO4J} admin",
        # These servers stop before the optimising compiler has repaid its work.
        "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1",
    }


@contextmanager
def neo4j_server(environment):
    subprocess.run([NEO4J, "start"], env=environment, check=True, timeout=600)
    try:
        yield f"neo4j://127.0.0.1:{environment['NEO4J_PORT']}"
    finally:  # the data is thrown away, so it need not stop cleanly
        os.kill(int(Path(environment["NEO4J_HOME"], "pid").read_text()), 9)


@contextmanager
def web_server(answer):
    """`answer` takes a request's path, and gives the status, the headers and the body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = answer(self.path)
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def oxigraph_server():
    address = f"127.0.0.1:{free_port()}"
    server = subprocess.Popen(
        [Path(sys.executable).with_name("oxigraph"), "serve", "--bind", address]
    )
    try:
        for _ in range(200):
            try:
                httpx.get(f"http://{address}")
                break
            except httpx.ConnectError:
                time.sleep(0.05)
        yield f"http://{address}"
    finally:
        server.kill()
        server.wait()


@contextmanager
def explorer(graph, *options):
    """`mvso-kg serve` on a free port. Gives its URL."""
    command = [
        sys.executable,
        "-m",
        "mvso_kg",
        "serve",
        graph.path,
        "--port",
        "0",
        *map(str, options),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+(?=/)", server.stdout.readline())[0]
        finally:
            server.terminate()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    if not (program := os.environ.get("CHROMIUM") or shutil.which("chromium")):
        missing("needs Chromium on the PATH, or in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)

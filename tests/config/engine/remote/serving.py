"""The server of `python -m http.server`, on loopback, with ways to misbehave for a kind of file."""

from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        fault = self.server.faults.get(Path(self.path).suffix)
        with suppress(ConnectionError):  # the game has hung up
            fault(self) if fault else super().do_GET()

    def log_message(self, *arguments):
        pass

    @property
    def file(self):
        return Path(self.translate_path(self.path)).read_bytes()

    def begin(self, status=200, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()

    def keep_sending(self, data, gap_seconds):
        while not self.server.closing.wait(gap_seconds):
            self.wfile.write(data)


@contextmanager
def serving(folder):
    """Set `faults[".zip"]` or `faults[".json"]` to one of the functions below."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.address = f"http://127.0.0.1:{server.server_port}/"
        server.asked, server.faults = [], {}
        server.closing, server.stalled = Event(), Event()
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


def not_found(handler):
    handler.send_error(404)


def cut_short(handler):
    handler.begin(Content_Length=len(handler.file))
    handler.wfile.write(handler.file[:50])


def altered(handler):
    handler.begin()
    handler.wfile.write(handler.file[:-1] + b"!")


def silent(handler):
    handler.server.stalled.set()
    handler.server.closing.wait()


def stalls_halfway(handler):
    cut_short(handler)
    silent(handler)


def drips_body(handler):
    handler.begin()
    handler.keep_sending(b" ", 0.05)


def drips_headers(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nServer: ")
    handler.keep_sending(b"a", 0.05)


def endless(handler):
    handler.begin()
    handler.keep_sending(bytes(1 << 16), 0)


def redirects_in_a_circle(handler):
    handler.begin(302, Location=handler.path)
    handler.keep_sending(bytes(1 << 16), 0)


def compresses(handler):
    handler.begin(Content_Encoding="gzip")


def login_page(handler):
    handler.begin()
    handler.wfile.write(b"<html>Sign in to use this network</html>")

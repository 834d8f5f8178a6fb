"""A plain web host on loopback, for the site that needs no server."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class _Quiet(SimpleHTTPRequestHandler):
    def __init__(self, *arguments, types, **options):
        self.extensions_map = {".mjs": "text/javascript", ".wasm": "application/wasm"} | types
        super().__init__(*arguments, **options)

    def handle(self):
        # A browser drops a download that it has no use for.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder, port=0, types=None):
    """`types` are those of some endings, and may be changed while it runs."""
    handler = partial(_Quiet, directory=folder, types={} if types is None else types)
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()

"""A proxy on loopback that holds each reply back until it ends, as some tunnels do."""

import http.client
import threading
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def holding_proxy(port):
    """Gives its own port. It leads only to that port of this machine."""

    class Relay(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            server = http.client.HTTPConnection("127.0.0.1", int(port), timeout=30)
            with closing(server), suppress(OSError, http.client.HTTPException):
                server.request(self.command, self.path, body, dict(self.headers))
                reply = server.getresponse()
                whole = reply.read()
                self.send_response_only(reply.status)
                for name, value in reply.getheaders():
                    if name.lower() != "transfer-encoding":
                        self.send_header(name, value)
                self.end_headers()
                self.wfile.write(whole)

        def do_POST(self):
            self.do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.02,)).start()
        try:
            yield proxy.server_port
        finally:
            proxy.shutdown()

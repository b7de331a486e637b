"""HTTP servers on this machine."""

import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def serving(answer):
    """`answer(method, path, headers, body)` gives a status, a body and headers; None hangs up.

    A Content-Length among them that is more than the body has makes a cut connection.
    """

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if reply := answer(self.command, self.path, self.headers, body):
                status, content, *headers = reply
                if "Content-Length" not in dict(headers):
                    headers.append(("Content-Length", len(content)))
                self.send_response(status)
                for name, value in headers:
                    self.send_header(name, value)
                self.end_headers()
                with suppress(ConnectionError):  # The client may have all that it wants.
                    self.wfile.write(content)

        do_GET = do_PUT = do_POST = do_PATCH = do_DELETE = respond

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def file_reply(content, request_headers):
    """What a file server answers, with regard to `Range`."""
    if not (asked := re.fullmatch(r"bytes=(\d+)-(\d*)", request_headers.get("Range", ""))):
        return 200, content
    start = int(asked[1])
    if not (part := content[start : int(asked[2]) + 1 if asked[2] else None]):
        return 416, b""
    return 206, part, ("Content-Range", f"bytes {start}-{start + len(part) - 1}/{len(content)}")

"""A Flask app with no hooks that returns a constant, on Handhold's own server and settings."""

import json
import sys

from flask import Flask, Response

from handhold import server

CONSTANT = json.dumps({"summary": "x" * 1500})

app = Flask(__name__)


@app.post("/")
def constant():
    return Response(CONSTANT, content_type="application/json")


if __name__ == "__main__":
    listener = server.listen("127.0.0.1", int(sys.argv[-1]))
    server.serve(app, listener, lambda: print(f"serving at http://127.0.0.1:{listener.getsockname()[1]}", flush=True))

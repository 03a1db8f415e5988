"""The manual's nginx site on loopback, with a stand-in for Foundry behind it."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import psutil

from tests.manual.pages import blocks
from tests.support.needs import lacking, program
from tests.support.server import until

PAGE = "docs/hosting.md"
DOMAIN = "games.example.com"
PROXY_PARAMS = Path("/etc/nginx/proxy_params")

# In place of Debian's nginx.conf, which would load the machine's own sites. It compresses, as that one does.
_MAIN = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    gzip on;
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    include site.conf;
}
"""


class Foundry(BaseHTTPRequestHandler):
    """Answers any path with its name, and agrees to a WebSocket that is properly asked for."""

    protocol_version = "HTTP/1.1"

    def do_GET(self):
        asked = (self.request_version, self.headers["Connection"], self.headers["Upgrade"])
        self.send_response(101 if asked == ("HTTP/1.1", "upgrade", "websocket") else 200)
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(f"Foundry at {self.path}".encode())

    def log_message(self, *_details):
        pass


def manual_settings(port):
    """As `launch` takes them."""
    [(script, _)] = blocks(PAGE, "sh")
    exported = re.findall(r"^export HANDHOLD_(\w+)=(\S+)", script.replace(DOMAIN, f"localhost:{port}"), re.MULTILINE)
    return {name.lower(): value for name, value in exported}


@contextmanager
def nginx(folder, port, handhold_url, foundry_url):
    """Only the site's addresses and its certificate's folder are changed. Gives the certificate, to be trusted."""
    command = [program("nginx", "/usr/sbin/nginx"), "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
    if not PROXY_PARAMS.exists():
        lacking("Debian's nginx")
    [(site, _)] = blocks(PAGE, "nginx")
    for shown, local in {
        "listen 443": f"listen 127.0.0.1:{port}",
        f"/etc/letsencrypt/live/{DOMAIN}": str(folder),
        DOMAIN: "localhost",
        "http://127.0.0.1:30000": foundry_url,
        "http://127.0.0.1:8000": handhold_url,
    }.items():
        assert shown in site
        site = site.replace(shown, local)
    (folder / "site.conf").write_text(site)
    (folder / "nginx.conf").write_text(_MAIN)
    shutil.copy(PROXY_PARAMS, folder)
    certificate = _self_signed(folder)
    with psutil.Popen(command) as proxy:
        try:
            until(lambda: proxy.poll() is not None or proxy.net_connections())
            assert proxy.poll() is None, "nginx refused the site."
            yield certificate
        finally:
            proxy.kill()


def _self_signed(folder):
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem"
    names = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run([program("openssl"), *request.split(), *names.split()], cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem"

"""How the page's files reach a browser: how large they are, and what happens at an upgrade."""

import contextlib
import gzip
import http.client
import re
from urllib.parse import urljoin

FIRST_LOAD_MAX = 100_000
AT_ONCE = r'(?:src=|href=|from |import )"([\w./]+\.(?:js|css|svg))"'
LATER = r'(?:import|new URL)\("([\w./]+\.(?:js|css|svg|wasm))"(?!\)\.[A-Z])'


def download(server, reference):
    """The page, and all that it refers to in that way. Returns the sizes, with headers."""
    wanted, sizes = ["/"], {}
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port)) as link:
        for path in wanted:
            link.request("GET", path, headers={"Accept-Encoding": "gzip"})
            response = link.getresponse()
            assert response.status == 200, f"{path} is not in client/web/page/meson.build"
            body = response.read()
            sizes[path.rpartition("/")[2]] = len(body) + len(str(response.headers))
            text = gzip.decompress(body) if response.getheader("Content-Encoding") else body
            names = (it[it.lastindex] for it in re.finditer(reference, text.decode("latin-1")))
            wanted += {urljoin(path, name) for name in names} - set(wanted)
    return sizes


def test_the_first_load_is_small(server):
    sizes = download(server, AT_ONCE)
    print(f"{len(sizes)} files, {sum(sizes.values())} bytes with their headers")
    assert {"page.css", "main.js", "router.js"} < set(sizes)
    assert sum(sizes.values()) <= FIRST_LOAD_MAX


def test_every_file_that_is_loaded_later_is_there(server):
    assert "settings_page.js" in download(server, f"{AT_ONCE}|{LATER}")

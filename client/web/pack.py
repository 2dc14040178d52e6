"""Writes the page's files as the C table of server/http/embedded_page.h, each also compressed."""

import argparse
import gzip
import hashlib
import json
from pathlib import Path

Files = dict[str, bytes]

EDITION_DIGITS = 12
BYTES_PER_LINE = 64
ESCAPES = [f"\\{byte:o}" for byte in range(256)]


def as_module(name: str, path: str) -> bytes:
    """Makes an ES module of a CommonJS library, or one that fails where it is first used."""
    if not path:
        complaint = json.dumps(f"This server was built without node-{name}.")
        fail = f"const fail = () => {{ throw new Error({complaint}); }};\n"
        return f"{fail}export default new Proxy(fail, {{ get: fail }});\n".encode()
    return (
        b"const module = { exports: {} }, exports = module.exports;\n"
        + Path(path).read_bytes()
        + b"\nexport default module.exports;\n"
    )


def edition_of(files: Files, lacking: str) -> str:
    digest = hashlib.sha256(lacking.encode())
    for name, content in sorted(files.items()):
        digest.update(f"\0{name}\0{len(content)}\0".encode() + content)
    return digest.hexdigest()[:EDITION_DIGITS]


def span(content: bytes) -> str:
    """Compilers read a string many times faster than a list of numbers."""
    lines = (content[at : at + BYTES_PER_LINE] for at in range(0, len(content), BYTES_PER_LINE))
    text = '"\n"'.join("".join(ESCAPES[byte] for byte in line) for line in lines)
    return f'{{(const uint8_t *)"{text}", {len(content)}}}'


def table(files: Files, edition: str) -> str:
    rows = "".join(
        f'{{"{name}", {span(content)}, {span(gzip.compress(content, mtime=0))}}},\n'
        for name, content in files.items()
    )
    return (
        '#include "server/http/embedded_page.h"\n'
        f"static const page_file_t FILES[] = {{\n{rows}}};\n"
        f'const embedded_page_t EMBEDDED_PAGE = {{"{edition}", FILES, {len(files)}}};\n'
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", nargs=2, action="append", metavar=("NAME", "PATH"))
    parser.add_argument("--lacking", default="", help="why there is no module")
    parser.add_argument("output", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()

    files = {path.name: path.read_bytes() for path in options.files}
    files |= {f"{name}.js": as_module(name, path) for name, path in options.library}
    edition = edition_of(files, options.lacking)
    files["build.js"] = (
        f"export const LACKING = {json.dumps(options.lacking)};\n"
        f'export const EDITION = "{edition}";\n'
    ).encode()
    options.output.write_text(table(files, edition))


if __name__ == "__main__":
    main()

"""Writes the page's files as the C table of server/http/embedded_page.h, each also compressed.

They are served from a folder that is named after a hash of them all, the edition. So a browser may
keep them for good, and never mixes those of two releases. Only index.html lies outside it.
"""

import argparse
import gzip
import hashlib
import json
import re
from pathlib import Path

Files = dict[str, bytes]

EDITION_DIGITS = 12
BYTES_PER_LINE = 64
ESCAPES = [f"\\{byte:o}" for byte in range(256)]
IMPORT = re.compile(rb'^(?:import|export)\b(?:[^;"]* from)? "\./([^"]+)";', re.MULTILINE)
LAZY_IMPORT = re.compile(rb'\bimport\("\./([^"]+)"\)(?!\.[A-Z])')  # not a type in a comment
COMMENT_LINES = re.compile(rb"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)$", re.MULTILINE)
REFERENCE = re.compile(r'\b(href|src)="([\w.-]+)"')


def without_comments(path: Path) -> bytes:
    """They are a fifth of the download. Their lines stay, so that an error names the right one.
    eslint sees to it that no line within a template literal looks like a comment."""
    text = path.read_bytes()
    if path.suffix not in (".js", ".css"):
        return text
    return COMMENT_LINES.sub(lambda comment: b"\n" * comment[0].count(b"\n"), text)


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


def needs_of(entry: str, files: Files) -> list[str]:
    """The modules that it imports, at any depth."""
    found = [entry]
    for name in found:
        imported = dict.fromkeys(it.decode() for it in IMPORT.findall(files.get(name, b"")))
        found += [it for it in imported if it not in found]
    return found[1:]


def with_imports_hoisted(files: Files) -> Files:
    """A browser learns of imports one level at a time, and each level costs a round trip. So a
    module that is loaded lazily names all that it needs, at its end, where it moves no line."""
    entries = {name.decode() for text in files.values() for name in LAZY_IMPORT.findall(text)}
    return files | {
        name: files[name] + "".join(f'import "./{it}";\n' for it in needs_of(name, files)).encode()
        for name in entries & files.keys()
    }


def index_for(files: Files, edition: str) -> bytes:
    preloads = (f'<link rel="modulepreload" href="{it}">\n' for it in needs_of("main.js", files))
    text = files["index.html"].decode().replace("</head>", "".join(preloads) + "</head>")
    return REFERENCE.sub(rf'\1="assets/{edition}/\2"', text).encode()


def edition_of(files: Files) -> str:
    digest = hashlib.sha256()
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

    files = {path.name: without_comments(path) for path in options.files}
    files |= {f"{name}.js": as_module(name, path) for name, path in options.library}
    files["build.js"] = f"export const LACKING = {json.dumps(options.lacking)};\n".encode()
    files = with_imports_hoisted(files)
    edition = edition_of(files)
    files["index.html"] = index_for(files, edition)
    options.output.write_text(table(files, edition))


if __name__ == "__main__":
    main()

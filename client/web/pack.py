"""Writes the page's files as the C table of server/http/embedded_page.h, bundled and compressed.

They are served from a folder that is named after a hash of them all, the edition. So a browser may
keep them for good, and never mixes those of two releases. Only index.html lies outside it.
"""

import argparse
import gzip
import hashlib
import json
import re
import subprocess
import tempfile
from pathlib import Path

Files = dict[str, bytes]

EDITION_DIGITS = 12
BYTES_PER_LINE = 64
ESCAPES = [f"\\{byte:o}" for byte in range(256)]
IMPORT = re.compile(rb'(?:\bfrom|\bimport) ?"\./([^"]+)"')
LAZY_IMPORT = re.compile(rb'\bimport\("\./(\w+)\.js"\)(?!\.[A-Z])')  # not a type in a comment
STYLESHEET = re.compile(rb'<link rel="stylesheet" href="([\w.-]+)">\n')
REFERENCE = re.compile(r'\b(href|src)="([\w.-]+)"')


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


def with_one_stylesheet(files: Files) -> Files:
    index = files["index.html"]
    names = [name.decode() for name in STYLESHEET.findall(index)]
    link = b'<link rel="stylesheet" href="style.css">\n</head>'
    return {name: text for name, text in files.items() if name not in names} | {
        "index.html": STYLESHEET.sub(b"", index).replace(b"</head>", link),
        "style.css": b"".join(files[name] for name in names),
    }


def with_few_parts(files: Files) -> Files:
    """esbuild makes a file for each set of lazy imports that share a module, which would be dozens.
    So all that goes with the engine becomes the one lazy import game.js. And every lazy import
    names main.js, which keeps the first load in one piece."""
    scripts = {name: text for name, text in files.items() if name.endswith(".js")}
    lazy = {f"{it.decode()}.js" for text in scripts.values() for it in LAZY_IMPORT.findall(text)}
    players = {name for name in lazy if "engine.js" in needs_of(name, files)}
    game = players | {it for name in players for it in needs_of(name, files) if it in lazy}

    def through_game(found: re.Match[bytes]) -> bytes:
        if f"{found[1].decode()}.js" not in game:
            return found[0]
        return b'import("./game.js").then((game) => game.%s)' % found[1]

    scripts = {name: LAZY_IMPORT.sub(through_game, text) for name, text in scripts.items()}
    exports = (f'export * as {Path(name).stem} from "./{name}";\n' for name in sorted(game))
    scripts["game.js"] = "".join(exports).encode()
    for name in (lazy - game) | {"game.js"}:
        scripts[name] += b'import "./main.js";\n'
    return files | scripts


def bundled(files: Files, esbuild: str) -> Files:
    """Over HTTP/1.1 each file costs half a kilobyte of headers, and every six a round trip."""
    files = with_few_parts(with_one_stylesheet(files))
    sources = {name for name in files if name.endswith((".js", ".css"))}
    apart = sorted(name for name in sources if name.endswith(("_worker.js", ".css")))
    command = [esbuild, "--bundle", "--format=esm", "--minify", "--charset=utf8", "--outdir=out"]
    command += ["--sourcemap", "--sources-content=false", "--log-level=warning"]
    # The server writes site.js, and TweetNaCl.js asks for crypto only outside a browser.
    command += ["--external:./site.js", "--external:crypto", "--external:*.svg"]
    with tempfile.TemporaryDirectory() as folder:
        for name in sources:
            Path(folder, name).write_bytes(files[name])
        for entries in ["--splitting", "main.js", "game.js"], apart:
            subprocess.run([*command, *entries], cwd=folder, check=True)
        made = {path.name: path.read_bytes() for path in sorted(Path(folder, "out").iterdir())}
    return {name: text for name, text in files.items() if name not in sources} | made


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


def gzipped(content: bytes, libdeflate: str | None) -> bytes:
    """libdeflate searches harder than zlib, and saves a twentieth."""
    if not libdeflate:
        return gzip.compress(content, mtime=0)
    return subprocess.check_output([libdeflate, "-12", "-c"], input=content)


def table(files: Files, edition: str, libdeflate: str | None) -> str:
    rows = "".join(
        f'{{"{name}", {span(content)}, {span(gzipped(content, libdeflate))}}},\n'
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
    parser.add_argument("--esbuild", help="without it, the sources are served as they are")
    parser.add_argument("--libdeflate-gzip")
    parser.add_argument("--lacking", default="", help="why there is no module")
    parser.add_argument("output", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()

    files = {path.name: path.read_bytes() for path in options.files}
    files |= {f"{name}.js": as_module(name, path) for name, path in options.library}
    files["build.js"] = f"export const LACKING = {json.dumps(options.lacking)};\n".encode()
    if options.esbuild:
        files = bundled(files, options.esbuild)
    edition = edition_of(files)
    files["index.html"] = index_for(files, edition)
    options.output.write_text(table(files, edition, options.libdeflate_gzip))


if __name__ == "__main__":
    main()

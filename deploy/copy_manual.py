#!/usr/bin/env python3
"""Copies the README and every file that its links lead to, each to the place that they expect.

Usage: copy_manual.py SOURCES FOLDER

A link to a file that the sources lack is an error.
"""

import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

CODE = re.compile(r"^```.*?^```|`[^`\n]*`", re.MULTILINE | re.DOTALL)
LINK_TO_FILE = re.compile(r"\]\((?![a-z]+:)([^)#\s]+)")


def linked_files(page: Path, sources: Path) -> Iterator[Path]:
    for link in LINK_TO_FILE.findall(CODE.sub("", page.read_text(encoding="utf-8"))):
        target = (page.parent / link).resolve()
        if not (target.is_file() and target.is_relative_to(sources)):
            sys.exit(f"{page.relative_to(sources)} links to {link}, which is not in the sources")
        yield target


def manual_files(sources: Path) -> list[Path]:
    found = [sources / "README.md"]
    for file in found:  # which grows meanwhile
        if file.suffix == ".md":
            found += sorted(set(linked_files(file, sources)) - set(found))
    return found


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sources, folder = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    for file in manual_files(sources):
        copy = folder / file.relative_to(sources)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


if __name__ == "__main__":
    main()

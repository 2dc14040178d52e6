#!/usr/bin/env python3
"""Makes a man page from a template and its subject, so that the page cannot fall behind.

Usage: fill_page.py TEMPLATE SUBJECT OUTPUT VERSION

The subject is a program or an INI file. These lines in the template are replaced:
    @help [WORD]...   what `SUBJECT WORD... --help` prints, less its usage lines
    @commands         the help of each command that `SUBJECT --help` lists
    @settings         each key of the INI file, with its comment
"""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

MATCH_OPTIONS = "\nMatch options:\n"


def escape(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("~", r"\(ti")
    text = re.sub(r"`([^`]*)`", r"\\fB\1\\fR", text)
    return r"\&" + text if text.startswith((".", "'")) else text


def term(text: str) -> str:
    """In bold, with the words that stand for a value in italics."""
    return r"\fB" + re.sub(r"\b[A-Z][A-Z0-9x]*\b", r"\\fI\g<0>\\fB", escape(text)) + r"\fR"


def ask(program: Path, words: list[str]) -> str:
    command = [str(program.resolve()), *words, "--help"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def without_usage(text: str) -> str:
    return text.partition("\n\n")[2]


def typeset(text: str) -> list[str]:
    """A line that is set in by two spaces starts an item, and one further in goes on with it."""
    lines: list[str] = []
    in_paragraph = False
    for line in text.splitlines():
        if re.match(r"  \S", line):
            name, _, meaning = line.strip().partition("  ")
            lines += [".TP 4n", term(name), escape(meaning.strip()) or r"\&"]
            in_paragraph = False
        elif line.startswith(" "):
            if lines[-1] == r"\&":
                lines.pop()
            lines.append(escape(line.strip()))
        elif line:
            lines += [escape(line)] if in_paragraph else [".PP", escape(line)]
            in_paragraph = True
        else:
            in_paragraph = False
    return lines


def commands(program: Path) -> list[str]:
    """The match options are the same for every command, and so stand once."""
    lines: list[str] = []
    match_options: Counter[str] = Counter()
    for name in re.findall(r"^  ([a-z]+(?: [a-z]+\b)?)", ask(program, []), re.MULTILINE):
        text, _, options = ask(program, name.split()).partition(MATCH_OPTIONS)
        match_options[options] += bool(options)
        usage = " ".join(text.partition("\n\n")[0].split()[2:])
        lines += [f".SS {name}", term(usage), *typeset(without_usage(text))]
    for options in +match_options:
        lines += [".SH MATCH OPTIONS", *typeset(options)]
    return lines


def settings(file: Path) -> list[str]:
    """Keys that follow each other share the comment above them."""
    text = file.read_text(encoding="utf-8")
    lines: list[str] = []
    for heading, comment, keys in re.findall(
        r"^(\[\w+\])$|^(?=[#\w])((?:#.*\n)*)((?:\w+ =.*\n)*)", text[text.index("\n[") :], re.M
    ):
        meaning = [escape(line.lstrip("# ")) for line in comment.splitlines()]
        if heading:
            lines.append(f".SS {heading}")
        elif keys:
            lines += [".TP 4n", ", ".join(rf"\fB{escape(key)}\fR" for key in keys.splitlines())]
        lines += meaning
    return lines


def fill(template: str, subject: Path) -> list[str]:
    lines: list[str] = []
    for line in template.splitlines():
        if line.startswith("@help"):
            filling = typeset(without_usage(ask(subject, line.split()[1:])))
            lines += filling[1:] if lines[-1].startswith(".S") and filling[0] == ".PP" else filling
        elif line == "@commands":
            lines += commands(subject)
        elif line == "@settings":
            lines += settings(subject)
        else:
            lines.append(line)
    return lines


def main() -> None:
    template, subject, output, version = sys.argv[1:]
    text = Path(template).read_text(encoding="utf-8").replace("@version@", version)
    Path(output).write_text("\n".join(fill(text, Path(subject))) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

"""Which layer may use which, and what the layers that are free of I/O may ask of the system.

Run it to list the faults in the includes.
"""

import re
import subprocess
import sys
from pathlib import Path

# Each may use those before it, except that the server and the client know nothing of each other.
PURE = [
    "common/base",
    "common/map",
    "common/nav",
    "common/data",
    "common/sim",
    "common/match",
    "common/bot",
    "common/quiz",
    "common/tournament",
    "common/view",
    "protocol",
    "server/core",
    "client/core",
    "client/render",
]
LAYERS = [
    *PURE,
    "protocol/json",
    "common/platform",
    "server/store",
    "server/http",
    "server/io",
    "client/native",
    "client/native/sdl",
    "client/app",
]
MAINS = ["server/main.c", "client/tool", "client/python", "client/web/module"]

CIRCLE_MAX = 4

# A room reports what has happened, and these act on it.
ROOMS = "server/core/room"
ABOVE_ROOMS = [
    "server/core/lobby",
    "server/core/tournament",
    "server/core/admin",
    "server/core/store_requests",
]

PURE_HEADERS = re.compile(
    r"""( assert | errno | float | inttypes | limits | math | std(align|arg|bool|def|int|io|lib)
    | setjmp | string | csv | msgpack | utf8proc | zlib )\.h""",
    re.VERBOSE,
)
PURE_FUNCTIONS = re.compile(
    r"""abort | assert_fail | assert_rtn | errno_location
    | malloc | calloc | realloc | free | qsort | bsearch | l*abs | sqrt
    | mem(chr|cmp|cpy|move|set) | bcmp | bzero
    | str(len|nlen|chr|rchr|cmp|ncmp|cpy|ncpy|spn|cspn|pbrk|str|tok_r|tou?ll?) | isoc23_strtou?ll?
    | v?snprintf | ntoh[ls] | (csv|msgpack|utf8proc)_\w+
    | compress2 | compressBound | uncompress2? | crc32 | (de|in)flate\w*""",
    re.VERBOSE,
)
# Only drawing and sound may use these, since the rules must give the same results everywhere.
FLOATING_POINT = re.compile(
    r"(a?sin|a?cos|sincos|atan2|exp2?|pow|sqrt|hypot|f(abs|max|min|mod)|floor|ceil|l?round|lrint)f?"
)
COMPILER_SUPPORT = re.compile(
    r"""GLOBAL_OFFSET_TABLE_ | stack_chk_\w+ | popcount[sd]i2 | chkstk_darwin
    | tls_get_addr | tlv_bootstrap
    | (asan|ubsan|tsan|sanitizer|sancov|gcov|start|stop)_\w+""",
    re.VERBOSE,
)
# Running out of memory is reported on standard error, just before the abort.
LAST_WORDS = {"alloc.c.o": {"stderr", "stderrp", "fputs", "fwrite", "fprintf"}}
# An account stops the work that runs out of memory.
LAST_WORDS["memory_account.c.o"] = {"setjmp", "longjmp"}
# A room's account must hear of every block that these free.
COUNTED = PURE[PURE.index("common/map") : PURE.index("common/quiz")] + ["common/view", "protocol"]

INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)', re.MULTILINE)


def layer_of(path):
    around = (name for name in LAYERS + MAINS if path.is_relative_to(name))
    return max(around, key=len, default=None)


def may_use(user, used):
    if user == used:
        return True
    sides = {user.split("/")[0], used.split("/")[0]}
    if used in MAINS or sides == {"server", "client"}:
        return False
    return user in MAINS or LAYERS.index(used) < LAYERS.index(user)


def find_header(root, source, name):
    for folder in (source.parent, root, root / "common"):
        if (folder / name).is_file():
            return (folder / name).resolve().relative_to(root.resolve())
    return None


def sources(root):
    for top in ("common", "protocol", "server", "client"):
        for source in sorted((root / top).rglob("*.[ch]")):
            if "node_modules" not in source.parts:
                yield source.relative_to(root)


def includes(root, path):
    """Yields each name, and the project's header that it stands for or None."""
    for name in INCLUDE.findall((root / path).read_text(encoding="utf-8")):
        yield name, find_header(root, root / path, name)


def include_faults(root):
    for path in sources(root):
        user = layer_of(path)
        if not user:
            yield f"{path} is in no layer of tests/layering/layers.py"
            continue
        for name, header in includes(root, path):
            if header:
                allowed = layer_of(header) and may_use(user, layer_of(header))
            else:
                allowed = user not in PURE or PURE_HEADERS.fullmatch(name)
            if not allowed:
                yield f"{path} includes {name}"


def module_graph(root):
    """A module is a .c and its .h. Each has the set of the others that it includes."""
    graph = {}
    for path in sources(root):
        used = {header.with_suffix("") for _, header in includes(root, path) if header}
        graph.setdefault(path.with_suffix(""), set()).update(used)
    return graph


def reachable(graph, start):
    found, waiting = {start}, [start]
    while waiting:
        fresh = graph.get(waiting.pop(), set()) - found
        found |= fresh
        waiting += fresh
    return found


def circles(graph):
    """The groups of modules in which each one reaches all the others."""
    reach = {module: reachable(graph, module) for module in graph}
    groups = {frozenset(b for b in reach[a] if a in reach.get(b, ())) for a in graph}
    return sorted(sorted(map(str, group)) for group in groups if len(group) > 1)


def circle_faults(graph):
    for circle in circles(graph):
        if len(circle) > CIRCLE_MAX:
            yield f"{len(circle)} modules include each other in a circle: {', '.join(circle)}"


def upward_faults(graph):
    """A room must not reach what is above it, even through other modules."""
    for module in sorted(graph):
        if module.is_relative_to(ROOMS):
            for used in sorted(reachable(graph, module)):
                if any(used.is_relative_to(above) for above in ABOVE_ROOMS):
                    yield f"{module} depends on {used}"


def symbols(library):
    """Yields (object file, name, whether it is defined there)."""
    listing = subprocess.run(["nm", "-gP", library], capture_output=True, text=True, check=True)
    member = None
    for line in filter(None, listing.stdout.splitlines()):
        if line.endswith(":"):
            member = Path(line.rstrip("]):").replace("[", "/").replace("(", "/")).name
        else:
            name, kind = line.split()[:2]
            name = name.removeprefix("_") if sys.platform == "darwin" else name
            yield member, name, kind not in "Uwv"


def is_pure(layer, member, name):
    plain = name.lstrip("_").removesuffix("_chk")  # as _FORTIFY_SOURCE spells them
    if layer in COUNTED and plain in ("malloc", "calloc", "realloc", "free"):
        return False
    return (
        PURE_FUNCTIONS.fullmatch(plain)
        or (layer == "client/render" and FLOATING_POINT.fullmatch(plain))
        or (name.startswith("_") and COMPILER_SUPPORT.fullmatch(plain))
        or plain in LAST_WORDS.get(member, ())
    )


def symbol_faults(libraries):
    """Takes pairs of a layer's name and a library."""
    tables = [(layer, list(symbols(library))) for layer, library in libraries]
    owners = {}
    for layer, table in tables:
        for _, name, defined in table:
            if defined:
                owners.setdefault(name, []).append(layer)
    for user, table in tables:
        for member, name, defined in table:
            if defined:
                continue
            if name in owners:
                if not any(may_use(user, owner) for owner in owners[name]):
                    yield f"{user}/{member} uses {name} of {owners[name][0]}"
            elif user in PURE and not is_pure(user, member, name):
                yield f"{user}/{member} imports {name}"


if __name__ == "__main__":
    checkout = Path(__file__).parents[2]
    modules = module_graph(checkout)
    for fault in (*include_faults(checkout), *circle_faults(modules), *upward_faults(modules)):
        print(fault)

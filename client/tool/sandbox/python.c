#include "client/tool/sandbox/python.h"

#include "base/lines.h"
#include "client/tool/external_bot/process.h"

#include <stdlib.h>
#include <string.h>

/* It first takes the current folder off the path, since a student's file there could stand in for a
 * module. Of an environment it lists only the programs and the libraries, because its top folder
 * may be the course's own. A package that was installed in place is listed without its neighbours.
 */
static const char QUESTION[] =
    "import sys\n"
    "sys.path = [p for p in sys.path if p not in ('', '.')]\n"
    "import importlib.util, os, site\n"
    "in_venv = sys.prefix != sys.base_prefix\n"
    "link = sys.executable if in_venv else os.path.realpath(sys.executable)\n"
    "print('program', link)\n"
    "def show(path):\n"
    "    if os.path.exists(path):\n"
    "        print('show', path)\n"
    "real = os.path.realpath(link)\n"
    "for top in sys.prefix, sys.base_prefix, os.path.dirname(os.path.dirname(real)):\n"
    "    for part in 'bin', 'lib', 'lib64', 'pyvenv.cfg':\n"
    "        show(os.path.join(top, part))\n"
    "while os.path.islink(link):\n"
    "    link = os.path.normpath(os.path.join(os.path.dirname(link), os.readlink(link)))\n"
    "    show(link)\n"
    "for folder in sys.path:\n"
    "    if os.path.basename(folder) in ('site-packages', 'dist-packages'):\n"
    "        show(folder)\n"
    "        if folder not in site.getsitepackages():\n"
    "            print('import', folder)\n"
    "for name in 'numpy', 'gymnasium', 'pacbattle':\n"
    "    spec = importlib.util.find_spec(name)\n"
    "    if spec and spec.origin and spec.submodule_search_locations:\n"
    "        print('package', name)\n"
    "        folder = os.path.dirname(spec.origin)\n"
    "        if not os.path.dirname(folder).endswith('-packages'):\n"
    "            show(folder)\n"
    "            show(folder + '.libs')\n"
    "            print('import', os.path.dirname(folder))\n";

/* Few students seed their random numbers, and their grades must repeat all the same. NumPy draws
 * its seeds through random._urandom. Child processes get true ones, or they would all draw alike.
 */
const char PYTHON_START_UP[] =
    "import os\n"
    "if '" PYTHON_SEED_VARIABLE "' in os.environ:\n"
    "    import random\n"
    "    source = random.Random(int(os.environ.pop('" PYTHON_SEED_VARIABLE "')))\n"
    "    os.register_at_fork(after_in_child=source.seed)\n"
    "    random._urandom = lambda size: bytes(source.getrandbits(8) for _ in range(size))\n"
    "    def seed(self, a=None, version=2, plain=random.Random.seed):\n"
    "        plain(self, source.getrandbits(64) if a is None else a, version)\n"
    "    random.Random.seed = seed\n"
    "    random.seed = random._inst.seed\n"
    "    random.seed()\n";

static void take_line(python_t *python, span_t line)
{
    string_list_t *list = NULL;
    if (span_take_prefix(&line, "program /") && !python->program) {
        python->program = strndup((const char *)line.data - 1, line.size + 1);
    } else if (span_take_prefix(&line, "show ")) {
        list = &python->shown;
    } else if (span_take_prefix(&line, "import ")) {
        list = &python->imports;
    } else if (span_take_prefix(&line, "package ")) {
        list = &python->packages;
    }
    if (list) {
        string_list_printf(list, "%.*s", (int)line.size, (const char *)line.data);
    }
}

bool python_find(const char *named, python_t *python, error_text_t *error)
{
    *python = (python_t){0};
    bytes_t command = {0};
    bytes_t answer = {0};
    shell_add_quoted(&command, named ? named : "python3");
    bytes_add_text(&command, " -c ");
    shell_add_quoted(&command, QUESTION);
    process_t process;
    bool found = process_start(&process, bytes_text(&command), error) &&
                 process_finish(&process, &answer, error);
    for (lines_t lines = {.rest = bytes_span(&answer)}; found && lines_next(&lines);) {
        take_line(python, lines.line);
    }
    string_list_sort(&python->shown);
    bytes_free(&command);
    bytes_free(&answer);
    return python->program || !named ||
           FAIL(error, "cannot run %s: %s", named, found ? "it is no Python" : error->text);
}

void python_free(python_t *python)
{
    free(python->program);
    string_list_free(&python->shown);
    string_list_free(&python->imports);
    string_list_free(&python->packages);
}

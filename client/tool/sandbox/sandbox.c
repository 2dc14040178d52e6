#include "client/tool/sandbox/sandbox.h"

#include "base/lines.h"
#include "client/tool/folders.h"
#include "client/tool/sandbox/syscall_filter.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <jansson.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define HOME "/tmp/bot"
#define ORIGINALS "/submission"
#define START_UP_FOLDER "/tmp/.python"
#define NOBODY_ID "65534"

enum { MEMORY_MB_MIN = 64, MEMORY_MB_MAX = 1 << 20, SET_UP_MS = 60000, LINE_SIZE_MAX = 256 };

/* bwrap has these as its descriptors 3, 4 and 5. */
enum { PIPE_INFO, PIPE_GATE, PIPE_FILTER, PIPES };

/* Programs and libraries. The rest of /usr and /etc may hold the user's own work, or secrets. */
static const char *const SYSTEM_PATTERNS[] = {
    "/bin",
    "/sbin",
    "/lib",
    "/lib[36x]*",
    "/usr/bin",
    "/usr/sbin",
    "/usr/lib*",
    "/usr/share",
    "/usr/include",
    "/usr/local/bin",
    "/usr/local/lib*",
    "/etc/ld.so.cache",
    "/etc/alternatives",
    "/etc/java*",
};

bool sandbox_take_option(sandbox_t *sandbox, args_t *args)
{
    if (args_flag(args, "--no-sandbox")) {
        sandbox->is_off = true;
        return true;
    }
    return args_text(args, "--python", &sandbox->python_named) ||
           args_int32(args, "--memory-mb", MEMORY_MB_MIN, MEMORY_MB_MAX, &sandbox->memory_mb);
}

/* The kernel does not limit root's processes, so root's bots run as nobody. */
static bool is_root(void)
{
    return getuid() == 0;
}

static void add_isolation(string_list_t *words)
{
    STRING_LIST_ADD(words, "bwrap", "--unshare-all", "--unshare-user", "--hostname", "sandbox",
                    "--die-with-parent", "--new-session", "--cap-drop", "ALL", "--info-fd", "3",
                    is_root() ? "--userns-block-fd" : "--block-fd", "4", "--seccomp", "5");
    if (is_root()) {
        STRING_LIST_ADD(words, "--cap-add", "CAP_DAC_READ_SEARCH", "--cap-add", "CAP_SETUID",
                        "--cap-add", "CAP_SETGID");
    }
}

/* /tmp is the only place to write. /dev/full reads as /dev/zero does, but gives no shared memory.
 */
static void add_disks(string_list_t *words)
{
    STRING_LIST_ADD(words, "--proc", "/proc", "--remount-ro", "/proc", "--perms", "1777", "--size");
    string_list_printf(words, "%d", SANDBOX_DISK_MB << 20);
    STRING_LIST_ADD(words, "--tmpfs", "/tmp", "--dir", HOME, "--chdir", HOME, "--dir",
                    START_UP_FOLDER, "--dir", ORIGINALS, "--dir", "/dev");
    static const char *const devices[][3] = {
        {"--dev-bind", "/dev/null", "/dev/null"},
        {"--dev-bind", "/dev/full", "/dev/zero"},
        {"--dev-bind", "/dev/urandom", "/dev/urandom"},
        {"--dev-bind", "/dev/urandom", "/dev/random"},
        {"--symlink", "/tmp", "/dev/shm"},
        {"--symlink", "/proc/self/fd", "/dev/fd"},
        {"--symlink", "fd/0", "/dev/stdin"},
        {"--symlink", "fd/1", "/dev/stdout"},
        {"--symlink", "fd/2", "/dev/stderr"},
    };
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        STRING_LIST_ADD(words, devices[i][0], devices[i][1], devices[i][2]);
    }
}

/* The libraries' own threads would depend on the count of cores, and so would their sums. */
static void add_environment(string_list_t *words, const python_t *python)
{
    static const char *const variables[][2] = {
        {"HOME", HOME},           {"LANG", "C.UTF-8"},           {"PYTHONUNBUFFERED", "1"},
        {"PYTHONHASHSEED", "0"},  {"OPENBLAS_NUM_THREADS", "1"}, {"OMP_NUM_THREADS", "1"},
        {"MKL_NUM_THREADS", "1"},
    };
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        STRING_LIST_ADD(words, "--setenv", variables[i][0], variables[i][1]);
    }
    const char *program = python->program ? python->program : "/usr/bin/";
    STRING_LIST_ADD(words, "--setenv", "PATH");
    string_list_printf(words, "%.*s:/usr/local/bin:/usr/bin:/bin",
                       (int)(strrchr(program, '/') - program), program);
    bytes_t imports = {0};
    bytes_add_text(&imports, START_UP_FOLDER);
    for (size_t i = 0; i < python->imports.count; i++) {
        bytes_printf(&imports, ":%s", python->imports.items[i]);
    }
    STRING_LIST_ADD(words, "--setenv", "PYTHONPATH", bytes_text(&imports));
    bytes_free(&imports);
}

/* bwrap would make the folders above it for their owner alone, and root's bots are not the owner.
 */
static void add_read_only(string_list_t *words, const char *source, const char *target)
{
    const char *slash = strrchr(target, '/');
    if (slash > target) {
        STRING_LIST_ADD(words, "--dir");
        string_list_printf(words, "%.*s", (int)(slash - target), target);
    }
    STRING_LIST_ADD(words, "--ro-bind-try", source, target);
}

static bool is_within_any(const char *path, const string_list_t *folders)
{
    for (size_t i = 0; i < folders->count; i++) {
        if (path_is_within(path, folders->items[i])) {
            return true;
        }
    }
    return false;
}

static void list_system(string_list_t *shown)
{
    for (size_t i = 0; i < COUNT_OF(SYSTEM_PATTERNS); i++) {
        glob_t found;
        if (glob(SYSTEM_PATTERNS[i], 0, NULL, &found) == 0) {
            string_list_add_all(shown, (const char *const *)found.gl_pathv);
        }
        globfree(&found);
    }
}

static bool check_hidden(const char *shown, const char *const *secrets, size_t count,
                         error_text_t *error)
{
    char folder[PATH_SIZE];
    char secret[PATH_SIZE];
    for (size_t i = 0; i < count && path_real(shown, folder); i++) {
        if (secrets[i] && path_real_nearest(secrets[i], secret) && path_is_within(secret, folder)) {
            return FAIL(error, "every bot can read %s, so move %s out of it", shown, secrets[i]);
        }
    }
    return true;
}

static bool add_software(sandbox_t *sandbox, const char *const *secrets, size_t count,
                         error_text_t *error)
{
    string_list_t shown = {0};
    list_system(&shown);
    for (size_t i = 0; i < sandbox->python.shown.count; i++) {
        if (!is_within_any(sandbox->python.shown.items[i], &shown)) {
            STRING_LIST_ADD(&shown, sandbox->python.shown.items[i]);
        }
    }
    bool hides = true;
    for (size_t i = 0; i < shown.count && hides; i++) {
        add_read_only(&sandbox->words, shown.items[i], shown.items[i]);
        hides = check_hidden(shown.items[i], secrets, count, error);
    }
    string_list_free(&shown);
    return hides;
}

/* The script says that the walls stand, and runs nothing of the bot's until it is told to. An
 * archive often loses the permissions, so the copy gets them all. Addresses are the same in each
 * run, because the order of a set of objects follows from them. */
static void add_command(string_list_t *words, const sandbox_t *sandbox, const char *command)
{
    STRING_LIST_ADD(words, "--remount-ro", "/", "/bin/sh", "-c");
    string_list_printf(
        words,
        "exec 3>&- 4>&- 5>&-; echo && read -r go && cp -RP " ORIGINALS "/. . && "
        "echo \"$1\" >" START_UP_FOLDER "/sitecustomize.py && chmod -R a+rwx . " START_UP_FOLDER
        " && exec %s prlimit --core=0 --data=%lld --nproc=%d "
        "--nofile=%d setarch -R /bin/sh -c \"$0\"",
        is_root() ? "setpriv --reuid " NOBODY_ID " --regid " NOBODY_ID
                    " --clear-groups --inh-caps=-all"
                  : "",
        (long long)sandbox->memory_mb << 20, SANDBOX_THREADS_MAX, SANDBOX_OPEN_FILES_MAX);
    STRING_LIST_ADD(words, command, PYTHON_START_UP);
}

static void add_files(string_list_t *words, const string_list_t *files)
{
    for (size_t i = 0; i < files->count; i += 2) {
        const char *name = files->items[i + 1];
        bytes_t target = {0};
        bytes_printf(&target, "%s%s", name[0] == '/' ? "" : ORIGINALS "/",
                     strcmp(name, ".") == 0 ? "" : name);
        add_read_only(words, files->items[i], bytes_text(&target));
        bytes_free(&target);
    }
}

/* Byte by byte, so that nothing behind the end is taken. */
static bool read_through(int pipe, char end, bytes_t *text)
{
    char letter = 0;
    while (letter != end && text->size < LINE_SIZE_MAX &&
           poll(&(struct pollfd){.fd = pipe, .events = POLLIN}, 1, SET_UP_MS) > 0 &&
           read(pipe, &letter, 1) == 1) {
        bytes_add_byte(text, (uint8_t)letter);
    }
    return letter == end;
}

static pid_t read_init(int info)
{
    bytes_t text = {0};
    json_t *facts = read_through(info, '}', &text) ? json_loads(bytes_text(&text), 0, NULL) : NULL;
    pid_t init = (pid_t)json_integer_value(json_object_get(facts, "child-pid"));
    json_decref(facts);
    bytes_free(&text);
    return init;
}

static bool write_all(int file, span_t content)
{
    return write(file, content.data, content.size) == (ssize_t)content.size;
}

static bool set_for(pid_t init, const char *setting, const char *value, error_text_t *error)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", (int)init, setting);
    int file = open(path, O_WRONLY | O_CLOEXEC);
    bool done = (file >= 0 && write_all(file, span_of_text(value))) ||
                FAIL(error, "cannot set its %s: %s", setting, strerror(errno));
    process_close(&file);
    return done;
}

/* Every id stays itself, so that root can still read what it owns or has been handed. */
static bool map_ids(pid_t init, const char *map, error_text_t *error)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/self/%s", map);
    bytes_t own = {0};
    bytes_t same = {0};
    bool done = file_read(path, PATH_SIZE, &own, error);
    char *rest = (char *)bytes_text(&own);
    while (done) {
        unsigned long first = strtoul(rest, &rest, 10);
        (void)strtoul(rest, &rest, 10);
        unsigned long count = strtoul(rest, &rest, 10);
        if (count == 0) {
            break;
        }
        bytes_printf(&same, "%lu %lu %lu\n", first, first, count);
    }
    done = done && set_for(init, map, bytes_text(&same), error);
    bytes_free(&own);
    bytes_free(&same);
    return done;
}

/* bwrap has ended, or is about to. Its own words say why. */
static void explain_failure(process_t *process, error_text_t *error)
{
    bytes_t output = {0};
    if (process_finish(process, &output, error)) {
        error_set(error, "bwrap did nothing");
    }
    bytes_free(&output);
}

/* Leads bwrap from its start to the bot's. If the computer runs out of memory, bots go first. */
static monitor_t *set_up(const sandbox_t *sandbox, process_t *process, int pipes[PIPES],
                         error_text_t *error)
{
    write_all(pipes[PIPE_FILTER], bytes_span(&sandbox->filter));
    process_close(&pipes[PIPE_FILTER]);
    pid_t init = read_init(pipes[PIPE_INFO]);
    bool is_set =
        init > 0 && set_for(init, "oom_score_adj", "1000", error) &&
        (!is_root() || (map_ids(init, "uid_map", error) && map_ids(init, "gid_map", error)));
    bytes_t line = {0};
    bool stands = is_set && write_all(pipes[PIPE_GATE], span_of_text("\n")) &&
                  read_through(process->output, '\n', &line);
    bytes_free(&line);
    monitor_t *monitor = stands ? monitor_start(init, sandbox->memory_mb) : NULL;
    if (!monitor) {
        if (stands) {
            error_set(error, "cannot watch it: %s", strerror(errno));
        } else if (is_set || init <= 0) {
            explain_failure(process, error);
        }
        process_end(process);
        return NULL;
    }
    /* So that nobody, too, can open /dev/stderr. */
    fchmod(process->input, 0666);
    fchmod(process->output, 0666);
    fchmod(process->errors, 0666);
    write_all(process->input, span_of_text("\n"));
    return monitor;
}

monitor_t *sandbox_start(const sandbox_t *sandbox, const char *command, const string_list_t *files,
                         int32_t seed, process_t *process, error_text_t *error)
{
    string_list_t words = {0};
    string_list_add_all(&words, (const char *const *)sandbox->words.items);
    add_files(&words, files);
    if (seed) {
        STRING_LIST_ADD(&words, "--setenv", PYTHON_SEED_VARIABLE);
        string_list_printf(&words, "%d", seed);
    }
    add_command(&words, sandbox, command);
    static const bool we_write[PIPES] = {[PIPE_GATE] = true, [PIPE_FILTER] = true};
    int pipes[PIPES];
    monitor_t *monitor = NULL;
    if (process_start_bare(process, words.items, we_write, pipes, PIPES, error)) {
        monitor = set_up(sandbox, process, pipes, error);
        for (int32_t i = 0; i < PIPES; i++) {
            process_close(&pipes[i]);
        }
    }
    string_list_free(&words);
    if (!monitor) {
        error_set(error, "cannot make a sandbox: %s", error->text);
    }
    return monitor;
}

/* A sandbox that lacks something must stop the run, and not fail every student. */
static bool try_out(const sandbox_t *sandbox, error_text_t *error)
{
    const python_t *python = &sandbox->python;
    bytes_t command = {0};
    shell_add_quoted(&command, python->program ? python->program : "true");
    bytes_add_text(&command, " -c 'import importlib.util as u, sys\n"
                             "for name in sys.argv[1:]:\n"
                             "    assert getattr(u.find_spec(name), \"origin\", 0), "
                             "name + \" cannot be read\"'");
    for (size_t i = 0; i < python->packages.count; i++) {
        bytes_printf(&command, " %s", python->packages.items[i]);
    }
    process_t process;
    monitor_t *monitor =
        sandbox_start(sandbox, bytes_text(&command), &(string_list_t){0}, 0, &process, error);
    bytes_t output = {0};
    bool works = monitor && (process_finish(&process, &output, error) ||
                             FAIL(error, "a test program fails in the sandbox: %s", error->text));
    monitor_stop(monitor);
    bytes_free(&command);
    bytes_free(&output);
    return works;
}

/* Each sandbox takes seven descriptors, and on a server a whole class runs at once. */
static void allow_more_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

bool sandbox_open(sandbox_t *sandbox, const char *const *secrets, size_t count, error_text_t *error)
{
    sandbox->memory_mb = sandbox->memory_mb ? sandbox->memory_mb : SANDBOX_MEMORY_MB_DEFAULT;
    if (!python_find(sandbox->python_named, &sandbox->python, error)) {
        return false;
    }
    if (sandbox->is_off) {
        return true;
    }
    allow_more_files();
    add_isolation(&sandbox->words);
    add_disks(&sandbox->words);
    add_environment(&sandbox->words, &sandbox->python);
    if (!add_software(sandbox, secrets, count, error)) {
        return false;
    }
    return ((syscall_filter_build(&sandbox->filter, error) ||
             FAIL(error, "cannot make a sandbox: %s", error->text)) &&
            try_out(sandbox, error)) ||
           FAIL(error,
                "%.140s. It needs bubblewrap and user namespaces. --no-sandbox runs other people's "
                "code with your own rights instead",
                error->text);
}

void sandbox_close(sandbox_t *sandbox)
{
    python_free(&sandbox->python);
    string_list_free(&sandbox->words);
    bytes_free(&sandbox->filter);
}

/* A path must be its own resolved form, so neither a link nor .. leads anywhere else. */
static void list_if_shown(const char *word, const string_list_t *system, string_list_t *files)
{
    char here[PATH_SIZE];
    char resolved[PATH_SIZE];
    struct stat status;
    if (!path_real(".", here) || !path_real(word, resolved) || stat(resolved, &status) != 0 ||
        string_list_has(files, resolved)) {
        return;
    }
    if (word[0] == '/') {
        const char *extension = strrchr(word, '.');
        bool is_program = status.st_mode & S_IXUSR || (extension && strcmp(extension, ".py") == 0);
        if (S_ISREG(status.st_mode) && is_program && strcmp(word, resolved) == 0 &&
            !is_within_any(word, system)) {
            STRING_LIST_ADD(files, resolved, word);
        }
        return;
    }
    word += strncmp(word, "./", 2) == 0 ? 2 : 0;
    size_t length = strlen(word);
    length -= length > 0 && word[length - 1] == '/';
    char plain[2 * PATH_SIZE];
    snprintf(plain, sizeof plain, "%s/%.*s", here[1] ? here : "", (int)length, word);
    if (length > 0 && strcmp(plain, resolved) == 0 &&
        (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))) {
        STRING_LIST_ADD(files, resolved);
        string_list_printf(files, "%.*s", (int)length, word);
    }
}

void sandbox_list_named_files(const char *command, string_list_t *files)
{
    string_list_t system = {0};
    list_system(&system);
    bytes_t word = {0};
    char quote = 0;
    for (const char *at = command;; at++) {
        if (!*at || (!quote && strchr(" \t\n;&|<>()=", *at))) {
            list_if_shown(bytes_text(&word), &system, files);
            word.size = 0;
            if (!*at) {
                break;
            }
        } else if (quote ? *at == quote : *at == '\'' || *at == '"') {
            quote = (char)(quote ? 0 : *at);
        } else {
            at += !quote && *at == '\\' && at[1];
            bytes_add_byte(&word, (uint8_t)*at);
        }
    }
    bytes_free(&word);
    string_list_free(&system);
}

/* Runs other people's code under bubblewrap, behind the walls that docs/reference/sandbox.md lists.
 *
 * A bot works in a copy of its files, on a small disk in memory that is gone after the match. So it
 * may write as it likes, and no match depends on an earlier one. */
#pragma once

#include "base/args.h"
#include "client/tool/external_bot/process.h"
#include "client/tool/sandbox/monitor.h"
#include "client/tool/sandbox/python.h"

enum {
    SANDBOX_MEMORY_MB_DEFAULT = 1024,
    SANDBOX_DISK_MB = 256,
    SANDBOX_OPEN_FILES_MAX = 128,
};

/* Starts zeroed. It holds the user's options, and then what all bots' sandboxes have in common. */
typedef struct {
    bool is_off;
    int32_t memory_mb;
    const char *python_named;

    python_t python;
    string_list_t words; /* of bwrap's command line */
    bytes_t filter;
} sandbox_t;

bool sandbox_take_option(sandbox_t *sandbox, args_t *args);

#define SANDBOX_HELP                                                                               \
    "Submissions and a roster's commands run in a sandbox, with no network and none of your "      \
    "files.\n"                                                                                     \
    "  --python PROGRAM    the interpreter, with its packages (default: python3)\n"                \
    "  --memory-mb N       the memory that each bot may use (default: 1024)\n"                     \
    "  --no-sandbox        run them with your own rights instead\n"

/* Finds Python, and tries a sandbox out unless it is off. It fails if none can be had, or if one
 * would show any of the `secrets`, which are paths or NULL. Close it in either case. */
bool sandbox_open(sandbox_t *sandbox, const char *const *secrets, size_t count,
                  error_text_t *error);
void sandbox_close(sandbox_t *sandbox);

/* Runs a shell command among those files, which are listed as in bot_spec_t. Unless the seed is 0,
 * Python's random numbers follow from it. Any thread may call it. Stop the monitor before ending
 * the process. NULL if this computer could not make the sandbox.
 */
monitor_t *sandbox_start(const sandbox_t *sandbox, const char *command, const string_list_t *files,
                         int32_t seed, process_t *process, error_text_t *error);

/* Lists the files and folders that a command names, as far as a sandbox may show them. */
void sandbox_list_named_files(const char *command, string_list_t *files);

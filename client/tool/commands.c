#include "client/tool/commands.h"

#include "platform/files.h"

#include <stdio.h>
#include <stdlib.h>

int command_fail(const error_text_t *error)
{
    fprintf(stderr, PROGRAM ": %s\n", error->text);
    return EXIT_FAILURE;
}

const char *command_only_operand(args_t *args, const char *what)
{
    const char *operand = NULL;
    while (args_next(args)) {
        if (!args_operand(args, &operand)) {
            args_reject(args);
        }
    }
    if (what && !operand && !args->failed) {
        ARGS_FAIL(args, "name %s", what);
    }
    return operand;
}

bool command_read_operand(args_t *args, const char *what, size_t size_max, bytes_t *file)
{
    const char *path = command_only_operand(args, what);
    error_text_t error;
    if (!args->failed && !file_read(path, size_max, file, &error)) {
        bytes_free(file);
        command_fail(&error);
        return false;
    }
    return !args->failed;
}

#include "client/tool/commands.h"

#include "base/text.h"
#include "platform/files.h"

#include <stdio.h>

void command_print(bytes_t *text)
{
    fputs(bytes_text(text), stdout);
    bytes_free(text);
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

bool command_report_faults(const char *path, faults_t *faults, error_text_t *error)
{
    int32_t count = faults->count;
    if (count == 1) {
        error_set(error, "%s: %s", path, faults->items[0].error.text);
        faults_free(faults);
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        char shown[ERROR_TEXT_SIZE];
        text_copy(shown, sizeof shown, path);
        fprintf(stderr, PROGRAM ": %s: %s\n", shown, faults->items[i].error.text);
    }
    faults_free(faults);
    return count == 0 ||
           FAIL(error, "%s has %s%d faults", path, count == FAULTS_MAX ? "at least " : "", count);
}

csv_t *command_open_table(const char *path, const char *const *columns, size_t count,
                          error_text_t *error)
{
    bytes_t file = {0};
    csv_t *csv = file_read(path ? path : "-", CSV_FILE_MAX, &file, error)
                     ? csv_open(bytes_span(&file), columns, count, count, error)
                     : NULL;
    bytes_free(&file);
    return csv;
}

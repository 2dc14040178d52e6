#include "client/app/file_kind.h"

#include "base/text.h"
#include "protocol/replay/replay.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool starts_as_replay(const char *path)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    uint8_t head[16];
    size_t size = file ? fread(head, 1, sizeof head, file) : 0;
    if (file) {
        fclose(file);
    }
    return replay_has_signature((span_t){head, size});
}

file_kind_t file_kind_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    const char *ending = dot ? dot : "";
    if (text_equal_any_case(ending, REPLAY_EXTENSION) || starts_as_replay(path)) {
        return FILE_REPLAY;
    }
    bool is_table = text_equal_any_case(ending, ".csv") || text_equal_any_case(ending, ".tsv");
    return is_table ? FILE_QUIZ : FILE_OTHER;
}

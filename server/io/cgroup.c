#include "server/io/cgroup.h"

#include "platform/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_SIZE_MAX = 64 << 10 };

#define UNIFIED_LINE "\n0::"

/* A file that is missing, or that says "max", sets no limit. */
static uint64_t lower_to(uint64_t least, const char *root, const char *group, const char *name)
{
    bytes_t path = {0};
    bytes_t content = {0};
    bytes_printf(&path, "%s/sys/fs/cgroup%s/%s", root, group, name);
    file_read(bytes_text(&path), FILE_SIZE_MAX, &content, &(error_text_t){0});
    uint64_t limit = strtoull(bytes_text(&content), NULL, 10);
    bytes_free(&path);
    bytes_free(&content);
    return limit > 0 && (least == 0 || limit < least) ? limit : least;
}

/* A container may show the host's path for its group, and have that group mounted at the top. The
 * walk gets there too. */
uint64_t cgroup_memory_limit(const char *root)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/proc/self/cgroup", root);
    bytes_t lines = {0};
    bytes_add_text(&lines, "\n");
    file_read(path, FILE_SIZE_MAX, &lines, &(error_text_t){0});
    const char *line = strstr(bytes_text(&lines), UNIFIED_LINE);
    const char *start = line ? line + strlen(UNIFIED_LINE) : "";
    char group[PATH_SIZE];
    snprintf(group, sizeof group, "%.*s/", (int)strcspn(start, "\n"), start);
    bytes_free(&lines);

    uint64_t least = 0;
    for (char *slash; (slash = strrchr(group, '/'));) {
        *slash = 0;
        least = lower_to(least, root, group, "memory.max");
        least = lower_to(least, root, group, "memory.high");
    }
    return least;
}

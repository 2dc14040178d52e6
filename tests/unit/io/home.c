#include "tests/unit/io/home.h"

#include "platform/files.h"

#include <criterion/criterion.h>
#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

static char home[] = "/tmp/pacbattle-test-XXXXXX";
static bytes_t content;

void home_create(void)
{
    cr_assert(mkdtemp(home));
    setenv("XDG_DATA_HOME", home, 1);
}

void home_remove(void)
{
    char path[PATH_SIZE];
    setenv("XDG_DATA_HOME", home, 1);
    user_path(FOLDER_DATA, "", path);
    DIR *folder = opendir(path);
    if (folder) {
        for (const struct dirent *entry; (entry = readdir(folder));) {
            unlinkat(dirfd(folder), entry->d_name, 0);
        }
        closedir(folder);
    }
    rmdir(path);
    rmdir(home);
    bytes_free(&content);
}

const char *home_read(const char *name)
{
    char path[PATH_SIZE];
    error_text_t error;
    content.size = 0;
    cr_assert(user_path(FOLDER_DATA, name, path) && file_read(path, 1 << 20, &content, &error));
    return bytes_text(&content);
}

void home_write(const char *name, const char *text)
{
    char path[PATH_SIZE];
    error_text_t error;
    cr_assert(user_path(FOLDER_DATA, name, path) && file_replace(path, span_of_text(text), &error));
}

const address_t *at(const char *text)
{
    static address_t address;
    error_text_t error;
    cr_assert(address_parse(text, &address, &error));
    return &address;
}

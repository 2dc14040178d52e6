#include "platform/files.h"
#include "tests/unit/io/home.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(files, .init = home_create, .fini = home_remove);

static mode_t replace(const char *path)
{
    error_text_t error;
    struct stat status;
    cr_assert(file_replace(path, span_of_text("new"), &error), "%s", error.text);
    cr_assert_eq(lstat(path, &status), 0);
    return status.st_mode;
}

Test(files, a_link_stays_a_link_and_its_file_changes)
{
    char link[PATH_SIZE];
    home_write("real", "old");
    cr_assert(user_path(FOLDER_DATA, "link", link) && symlink("real", link) == 0);
    cr_expect(S_ISLNK(replace(link)));
    cr_expect_str_eq(home_read("real"), "new");
}

Test(files, a_pipe_stays_a_pipe_and_gets_the_content)
{
    char path[PATH_SIZE];
    char got[8] = "";
    home_write("real", "so that the folder is there");
    cr_assert(user_path(FOLDER_DATA, "pipe", path) && mkfifo(path, 0600) == 0);
    int reader = open(path, O_RDONLY | O_NONBLOCK);
    cr_expect(S_ISFIFO(replace(path)));
    cr_expect_eq(read(reader, got, sizeof got - 1), 3);
    cr_expect_str_eq(got, "new");
    close(reader);
}

Test(files, a_folder_that_cannot_be_made_is_named_with_its_own_cause)
{
    char path[PATH_SIZE];
    error_text_t error;
    home_write("file", "");
    cr_assert(user_path(FOLDER_DATA, "file/first/second/new", path));
    cr_assert_not(file_replace(path, span_of_text("new"), &error));
    cr_expect(strstr(error.text, "file/first: Not a directory"), "%s", error.text);
}

/* Release 1 guessed the encoding of a host's files. Now they must be UTF-8. */
#include "platform/files.h"
#include "server/io/ban_file.h"
#include "server/io/config_file.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char path[] = "/tmp/pacbattle-host-file-XXXXXX";
static error_text_t error;

static void write_file(const char *text)
{
    int file = mkstemp(path);
    cr_assert(file >= 0 && close(file) == 0 && file_replace(path, span_of_text(text), &error));
}

static void remove_file(void)
{
    unlink(path);
}

TestSuite(host_files, .fini = remove_file);

Test(host_files, bans_in_another_encoding_are_refused_with_their_line)
{
    write_file("version 1\nname Ann\nname Ren\xE9\n");
    bans_t bans;
    cr_assert_not(ban_file_read(path, &bans, &error));
    cr_expect(strstr(error.text, ":3: ") && strstr(error.text, "UTF-8"), "%s", error.text);
    cr_expect_eq(bans.count, 0);
}

Test(host_files, settings_in_another_encoding_are_refused_but_still_lead_to_the_data)
{
    write_file("[server]\n\nname = Caf\xE9 data = /wrong\ndata = /right\n");
    configuration_t configuration = configuration_defaults();
    cr_assert_not(config_file_read(path, &configuration, &error));
    cr_expect(strstr(error.text, ":3: ") && strstr(error.text, "UTF-8"), "%s", error.text);
    config_file_salvage(path, &configuration);
    cr_expect_str_eq(configuration.data, "/right");
}

#include "client/app/ui/text_entry.h"

#include <criterion/criterion.h>

static char text[12];
static const text_entry_t ENTRY = {text, sizeof text, 5};
static caret_t caret;

static bool edit(command_t command, const char *typed)
{
    return entry_edit(ENTRY, &caret, (ui_input_t){.command = command, .text = typed});
}

Test(text_entry, typing_replaces_a_default_and_then_adds)
{
    edit(COMMAND_TYPE, "root");
    caret = entry_focus(ENTRY);
    edit(COMMAND_TYPE, "A");
    edit(COMMAND_TYPE, "d");
    cr_expect_str_eq(text, "Ad");
}

Test(text_entry, the_caret_moves_and_erases_by_whole_characters)
{
    edit(COMMAND_TYPE, "a李éb");
    edit(COMMAND_LEFT, NULL);
    edit(COMMAND_ERASE, NULL);
    cr_expect_str_eq(text, "a李b");
    edit(COMMAND_HOME, NULL);
    edit(COMMAND_ERASE, NULL);
    edit(COMMAND_RIGHT, NULL);
    edit(COMMAND_DELETE, NULL);
    edit(COMMAND_TYPE, "-");
    edit(COMMAND_END, NULL);
    edit(COMMAND_DELETE, NULL);
    cr_expect_str_eq(text, "a-b");
}

Test(text_entry, it_stops_at_the_limit_in_characters_and_in_bytes)
{
    edit(COMMAND_TYPE, "abcdefg");
    cr_expect_str_eq(text, "abcde");
    edit(COMMAND_SELECT_ALL, NULL);
    edit(COMMAND_TYPE, "李李李李");
    cr_expect_str_eq(text, "李李李");
}

Test(text_entry, a_paste_loses_its_blanks_and_controls)
{
    edit(COMMAND_PASTE, " \ta\x1b\xFF b\r\n");
    cr_expect_str_eq(text, "a b");
}

Test(text_entry, other_commands_are_left_for_the_form)
{
    cr_expect_not(edit(COMMAND_DOWN, NULL));
    cr_expect_not(edit(COMMAND_ACCEPT, NULL));
}

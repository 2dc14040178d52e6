#include "client/native/name_transfer.h"

#include "base/text.h"
#include "platform/system.h"

static void aim(session_options_t *options, const char *name)
{
    options->purpose = JOIN_NAME;
    options->players = 1;
    text_copy(options->names[0], NAME_SIZE, name);
}

void name_transfer_offer(session_options_t *options, const char *name)
{
    uint8_t random[NAME_CODE_LETTERS];
    system_random(random, sizeof random);
    name_code_make(random, options->offered_code);
    aim(options, name);
}

void name_transfer_take(session_options_t *options, const char *name, const char *code)
{
    text_copy(options->codes[0], NAME_CODE_SIZE, code);
    aim(options, name);
}

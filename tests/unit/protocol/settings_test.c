#include "match/settings.h"
#include "protocol/tournament_records.h"

#include <criterion/criterion.h>

Test(settings, every_option_has_a_field_on_the_wire_with_the_same_upper_bound)
{
    for (const option_t *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        int32_t fields = 0;
        for (size_t i = 0; i < SETTINGS_RECORD.count; i++) {
            const field_t *field = &SETTINGS_RECORD.fields[i];
            fields += field->offset == option->offset && field->high == option->high;
        }
        cr_expect(fields == 1 || option->kind == TAKES_MAZE || option->kind == TAKES_SEED,
                  "append a line for %s to SETTINGS_RECORD", option->flag);
    }
}

/* The last release refuses a rule set above 1 and a bot level above 4, and skips appended fields.
 */
Test(settings, a_duel_with_a_passive_bot_is_written_so_that_the_last_release_can_read_it)
{
    enum { TAG = 1, RULES = TAG + 1, BOT_LEVEL = TAG + 10 };
    const settings_t duel = {.rules = RULES_DUEL, .bot_level = BOT_HARD_PASSIVE};
    bytes_t out = {0};
    codec_write(&out, 0, &SETTINGS_RECORD, &duel);
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    cr_assert_eq(msgpack_unpack_next(&unpacked, (const char *)out.data, out.size, NULL),
                 MSGPACK_UNPACK_SUCCESS);
    const msgpack_object_array *fields = &unpacked.data.via.array;
    cr_expect(fields->ptr[RULES].via.u64 == 0 && fields->ptr[BOT_LEVEL].via.u64 == 0);
    settings_t read;
    error_text_t error;
    cr_assert(codec_read(fields->ptr + TAG, fields->size - TAG, &SETTINGS_RECORD, &read, &error));
    cr_expect(read.rules == RULES_DUEL && read.bot_level == BOT_HARD_PASSIVE);
    msgpack_unpacked_destroy(&unpacked);
    bytes_free(&out);
}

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

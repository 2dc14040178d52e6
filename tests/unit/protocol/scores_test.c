#include "protocol/framing.h"
#include "protocol/json/documents.h"
#include "protocol/scores_records.h"

#include <criterion/criterion.h>
#include <string.h>

static const scores_player_t PLAYERS[] = {
    {1, "=1+2", PLAYER_CLAIMED, 3, 1662, 290, true, 6, 3, 2, 1, 900, false},
    {2, "a,\"b\"", PLAYER_GUEST, 0, 1500, 350, true, 1, 0, 0, 0, 70, true},
};

Test(scores_text, json_has_names_as_typed_and_null_for_no_rating)
{
    bytes_t out = {0};
    bytes_add_json_line(&out, scores_to_json(NULL, 0));
    bytes_add_json_line(&out, scores_to_json(PLAYERS, 2));
    cr_expect_str_eq(
        bytes_text(&out),
        "[]\n[{\"name\":\"=1+2\",\"rank\":1,\"rating\":1662,\"deviation\":290,\"provisional\":true,"
        "\"matches\":6,\"wins\":3,\"draws\":2,\"losses\":1,\"best_score\":900,\"guest\":false,"
        "\"bot\":false},"
        "{\"name\":\"a,\\\"b\\\"\",\"rank\":2,\"rating\":null,\"deviation\":null,"
        "\"provisional\":true,\"matches\":1,\"wins\":0,\"draws\":0,\"losses\":0,\"best_score\":70,"
        "\"guest\":true,\"bot\":true}]\n");
    bytes_free(&out);
}

Test(scores_text, no_name_in_csv_is_a_formula)
{
    bytes_t out = {0};
    scores_add_csv(&out, PLAYERS, 2);
    cr_expect_str_eq(
        bytes_text(&out),
        "name,rank,rating,deviation,provisional,matches,wins,draws,losses,best_score,guest,bot\n"
        "\"'=1+2\",1,1662,290,true,6,3,2,1,900,false,false\n"
        "\"a,\"\"b\"\"\",2,,,true,1,0,0,0,70,true,true\n");
    static const scores_player_t risky[] = {{.name = "+1"},  {.name = "-1"},   {.name = "@A1"},
                                            {.name = " =1"}, {.name = "\t=1"}, {.name = "＝1"}};
    for (size_t i = 0; i < COUNT_OF(risky); i++) {
        out.size = 0;
        scores_add_csv(&out, &risky[i], 1);
        cr_expect(strstr(bytes_text(&out), "\n\"'"), "%zu", i);
    }
    bytes_free(&out);
}

/* Gives every field its longest value. */
static void fill(const record_t *record, char *value)
{
    for (const field_t *field = record->fields; field < record->fields + record->count; field++) {
        if (field->capacity) {
            *(int32_t *)(value + field->count_offset) = (int32_t)field->capacity;
        }
        for (size_t i = 0; i == 0 || i < field->capacity; i++) {
            char *at = value + field->offset + i * field->size;
            if (field->kind == FIELD_RECORD) {
                fill(field->record, at);
            } else if (field->kind == FIELD_TEXT) {
                memset(at, 'x', field->size - 1);
            } else if (field->kind == FIELD_INT32) {
                *(int32_t *)at = (int32_t)field->high;
            } else {
                *(int64_t *)at = field->high;
            }
        }
    }
}

Test(scores_records, the_largest_page_fits_a_frame_and_comes_back_whole)
{
    static scores_page_t sent;
    static scores_page_t received;
    fill(&SCORES_PAGE_RECORD, (char *)&sent);
    bytes_t out = {0};
    codec_write(&out, 0, &SCORES_PAGE_RECORD, &sent);
    cr_expect(out.size <= FRAME_SIZE_MAX && framing_scan(bytes_span(&out)));
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    cr_assert_eq(msgpack_unpack_next(&unpacked, (const char *)out.data, out.size, &(size_t){0}),
                 MSGPACK_UNPACK_SUCCESS);
    msgpack_object_array items = unpacked.data.via.array;
    error_text_t error;
    cr_expect(codec_read(items.ptr + 1, items.size - 1, &SCORES_PAGE_RECORD, &received, &error));
    cr_expect_arr_eq((const char *)&sent, (const char *)&received, sizeof sent);
    msgpack_unpacked_destroy(&unpacked);
    bytes_free(&out);
}

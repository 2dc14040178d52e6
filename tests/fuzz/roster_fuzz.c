/* A roster that is read has names that are valid and differ. Each fault is a line of plain text. */
#include "tests/fuzz/fuzz_target.h"

#include "base/text.h"
#include "client/tool/roster.h"
#include "protocol/names.h"

#include <string.h>

static void check_student(const roster_t *roster, int32_t place)
{
    const student_t *student = &roster->students[place];
    char name[NAME_SIZE];
    error_text_t error;
    REQUIRE(name_normalise(student->name, name, &error) && strcmp(name, student->name) == 0);
    REQUIRE(strlen(student->id) < STUDENT_ID_SIZE);
    for (int32_t i = 0; i < place; i++) {
        REQUIRE(!names_equal(name, roster->students[i].name));
        REQUIRE(!student->id[0] || strcmp(student->id, roster->students[i].id) != 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    roster_t roster;
    faults_t faults = {0};
    bool done = roster_read((span_t){data, size}, size % 2, &roster, &faults);
    REQUIRE(done == (faults.count == 0));
    for (int32_t i = 0; i < faults.count; i++) {
        REQUIRE(text_printable_length(span_of_text(faults.items[i].error.text)) > 0);
    }
    for (int32_t i = 0; done && i < roster.count; i++) {
        check_student(&roster, i);
    }
    roster_free(&roster);
    faults_free(&faults);
    return 0;
}

/* Whatever is read, written out again as plain quoted CSV, must read the same. */
#include "tests/fuzz/fuzz_target.h"

#include "base/csv.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void add_quoted(bytes_t *out, const char *cell)
{
    bytes_add_byte(out, '"');
    for (; *cell; cell++) {
        bytes_add(out, "\"", *cell == '"');
        bytes_add_byte(out, (uint8_t)*cell);
    }
    bytes_add_text(out, "\",");
}

static bool rewrite(span_t file, bytes_t *out)
{
    static const char *const names[] = {"x", "word"};
    error_text_t error;
    csv_t *csv = csv_open(file, names, 2, 2, &error);
    bytes_add_text(out, "word,x\n");
    int32_t number = 0;
    while (csv && csv_next(csv) && csv_integer(csv, 0, INT32_MIN, INT32_MAX, &number)) {
        add_quoted(out, csv_text(csv, 1));
        bytes_printf(out, "%d\n", number);
    }
    bool done = csv && csv_close(csv, &error);
    if (!done && text_printable_length(span_of_text(error.text)) <= 0) {
        abort();
    }
    return done;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bytes_t once = {0}, twice = {0};
    if (rewrite((span_t){data, size}, &once) &&
        (!rewrite(bytes_span(&once), &twice) ||
         strcmp(bytes_text(&once), bytes_text(&twice)) != 0)) {
        abort();
    }
    bytes_free(&once);
    bytes_free(&twice);
    return 0;
}

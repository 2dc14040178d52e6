#include "base/csv.h"

#include "base/numbers.h"

#include <criterion/criterion.h>

static const char *const NAMES[] = {"from_x", "word", "note"};

/* The rows as "number word;", or the fault. */
static void expect_reading(span_t file, const char *wanted)
{
    error_text_t error;
    bytes_t rows = {0};
    csv_t *csv = csv_open(file, NAMES, 3, 2, &error);
    int32_t number = 0;
    while (csv && csv_next(csv) && csv_integer(csv, 0, -99, 9999, &number)) {
        bytes_printf(&rows, "%d %s%s;", number, csv_text(csv, 1), csv_text(csv, 2));
    }
    const char *got = csv && csv_close(csv, &error) ? bytes_text(&rows) : error.text;
    cr_expect_str_eq(got, wanted, "wanted \"%s\", got \"%s\"", wanted, got);
    bytes_free(&rows);
}

static void expect_text(const char *file, const char *wanted)
{
    expect_reading(span_of_text(file), wanted);
}

Test(csv, reads_a_table_however_it_was_saved)
{
    static const char *const files[] = {
        "from_x,word\n12,é\n3,b\n",
        "\uFEFFfrom_x,word\r\n12,é\r\n3,b",
        "from_x,word\r12,é\r3,b\r",
        "from_x;word\n12,0;é\n3,00;b\n",
        "from_x\tword\n1.2E+01\té\n+3\tb\n",
        "sep=:\nfrom_x:word\n12.0:é\n'3:b\n",
        "\"from_x\", \"word\"\n\"12\", \"é\" \n 3 , b \n",
        "Queries; week 2,,\n\"a 6\"\" title\",\n,,\n From X ,WORD,\n\n12,é,\n,,\n3,b,,,\n\n",
        "id,Word,other,FROM-X\n1,é,\"x,\ny\",12\n2,b,,3\n",
        "from_x,word\n12,é\nfrom_x,word\n3,b\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect_text(files[i], "12 é;3 b;");
    }
}

Test(csv, keeps_a_quote_inside_a_plain_cell)
{
    expect_text("from_x,word\n1,6\" nail\n2,see \"Emma\"\n", "1 6\" nail;2 see \"Emma\";");
}

Test(csv, text_after_a_closing_quote_does_not_swallow_the_rows_below)
{
    expect_text("\"Emma\" quiz\nfrom_x,word\n1,\"Emma\" again\n2,\"b\"\n",
                "line 3: a cell has text after its closing quote; put the whole cell in quotes, "
                "and write each quote inside it twice");
}

Test(csv, keeps_what_is_quoted_and_takes_optional_columns)
{
    expect_text("note,from_x,word\n!,-1,\"a,\"\"b\"\"\r\nc\"\n,2", "-1 a,\"b\"\nc!;2 ;");
    expect_text("from_x,word\n", "");
}

Test(csv, names_the_line_and_cause_of_a_fault)
{
    expect_text("\n", "the input is empty; the table needs a header row that names from_x, word");
    expect_text("1,a\n", "found no header; the table needs a header row that names from_x, word");
    expect_text("title\nfrom_x;wrod\n", "line 2: the header lacks word");
    expect_text("from_x,word,Word\n", "line 1: two columns are named word");
    expect_text("from_x,word\n1,\"a\n2,b\n", "line 2: a quote is never closed");
    expect_text("from_x,word\n1,5,a\n", "line 2: the row has more cells than the header's 2");
    expect_text("from_x,word\n1,\"a\nb\"\n\n\x1b,c",
                "line 5: from_x must be a whole number from -99 to 9999, not \"?\"");
}

Test(csv, refuses_numbers_that_are_not_plainly_whole)
{
    static const char *const cells[] = {"",      "1.5",  "1,000", "1.000",
                                        "12a",   "1e",   "1e-1",  "-",
                                        "10000", "-100", "1e99",  "99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        bytes_t file = {0}, fault = {0};
        bytes_printf(&file, "from_x;word\n%s;a", cells[i]);
        bytes_printf(&fault, "line 2: from_x must be a whole number from -99 to 9999, not \"%s\"",
                     cells[i]);
        expect_text(bytes_text(&file), bytes_text(&fault));
        bytes_free(&fault);
        bytes_free(&file);
    }
}

Test(csv, one_wanted_column_still_finds_the_separator)
{
    static const char *const names[] = {"stick"}, *const ways[] = {"up", NULL, "down"};
    error_text_t error;
    csv_t *csv = csv_open(span_of_text("Stick;frame\nDOWN;1\nback;2\n"), names, 1, 1, &error);
    int32_t way = 0;
    cr_expect(csv_has_column(csv, 0) && csv_next(csv) && csv_choice(csv, 0, ways, 3, &way));
    cr_expect_eq(way, 2);
    cr_expect(csv_next(csv) && !csv_choice(csv, 0, ways, 3, &way) && !csv_next(csv));
    cr_expect_not(csv_close(csv, &error));
    cr_expect_str_eq(error.text, "line 3: stick must be one of up, down, not \"back\"");
}

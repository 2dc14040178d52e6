#include "base/args.h"

#include <criterion/criterion.h>

typedef struct {
    args_t args;
    int32_t count, colour;
    const char *file;
} parsed_args_t;

static parsed_args_t parse(char **words)
{
    static const char *const colours[] = {NULL, "red", "green", "blue"};
    parsed_args_t parsed = {.args = {.rest = words}};
    args_t *args = &parsed.args;
    while (args_next(args)) {
        if (!args_int32(args, "--count", 1, 9, &parsed.count) &&
            !args_choice(args, "--colour", colours, 4, &parsed.colour) &&
            !args_operand(args, &parsed.file)) {
            args_reject(args);
        }
    }
    return parsed;
}

Test(args, takes_both_spellings_of_a_value)
{
    parsed_args_t parsed = parse((char *[]){"--count=3", "-", "--colour", "BLUE", NULL});
    cr_expect_not(parsed.args.failed);
    cr_expect_eq(parsed.count, 3);
    cr_expect_eq(parsed.colour, 3);
    cr_expect_str_eq(parsed.file, "-");
}

static void expect_fault(char **words, const char *message)
{
    parsed_args_t parsed = parse(words);
    cr_expect(parsed.args.failed);
    cr_expect_str_eq(parsed.args.error.text, message);
}

Test(args, names_each_fault)
{
    expect_fault((char *[]){"--count", NULL}, "--count needs a value");
    expect_fault((char *[]){"--count", "0", NULL},
                 "--count takes a whole number from 1 to 9, not \"0\"");
    expect_fault((char *[]){"--colour=pink", NULL},
                 "--colour takes red, green or blue, not \"pink\"");
    expect_fault((char *[]){"--counter", NULL}, "unknown option \"--counter\"");
    expect_fault((char *[]){"a", "b", NULL}, "unexpected argument \"b\"");
}

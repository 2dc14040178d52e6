#include "base/numbers.h"
#include "map/maze_read.h"

#include <criterion/criterion.h>
#include <string.h>

static void expect_refusal(span_t text, const char *start)
{
    error_text_t error = {""};
    maze_t *maze = maze_read(text, NULL, &error);
    cr_expect(!maze && strncmp(error.text, start, strlen(start)) == 0, "wanted \"%s\", got \"%s\"",
              start, error.text);
    maze_destroy(maze);
}

#define BOX "####\n#..#\n####\n"
#define HEADER "type octile\nheight 2\nwidth 3\nmap\n"

Test(broken_mazes, get_their_line_column_and_cause)
{
    static const char *const cases[][2] = {
        {" \r\n", "line 1, column 1: the file is empty"},
        {"hello there\n", "line 1, column 1: found no maze"},
        {"###\n###\n", "line 1, column 1: the maze is all walls"},
        {"####\n\n#.é#\n####", "line 3, column 3: \"é\" is not a tile"},
        {"####\n#.\x1b#\n####", "line 2, column 3: \"?\" is not a tile"},
        {"####\n#\t.#\n####", "line 2, column 2: a tab is not a tile"},
        {"####\n#.#\n####", "line 2, column 4: this row has 3 tiles, and the others have 4"},
        {"####\n#...#\n####", "line 2, column 5: this row has 5 tiles, and the others have 4"},
        {"#####\n#P.P#\n#####", "line 2, column 4: there is one P too many"},
        {"#GGGGG.#", "line 1, column 6: there is one G too many"},
        {"pacbattle maze 2\n" BOX, "line 1, column 16: this maze is in format 2"},
        {"pacbattle maze\n" BOX, "line 1, column 15: expected \"pacbattle maze 1\""},
        {BOX "strat: 1,1", "line 4, column 1: unknown setting \"strat\""},
        {"width: 4\n" BOX, "line 1, column 1: unknown setting \"width\""},
        {BOX "start: 0,0", "line 4, column 8: this place is not on open floor"},
        {BOX "start: 2.5,1", "line 4, column 8: this place is not on open floor"},
        {BOX "start: 1,1.5", "line 4, column 8: only x may lie between two tiles"},
        {BOX "homes: 1,1 99999999999,1", "line 4, column 12: this place is outside the 4 x 3"},
        {BOX "fruit: 1,x", "line 4, column 10: expected a place as x,y"},
        {BOX "fruit: 1,1 2,1", "line 4, column 12: this setting takes at most 1 x,y place"},
        {BOX "ghosts: 5", "line 4, column 9: ghosts takes a number from 0 to 4"},
        {BOX "ghosts: 1\nghosts: 2", "line 5, column 1: this setting was already given"},
        {BOX "scatter: 0,300", "line 4, column 10: a scatter target is two whole numbers"},
        {BOX "tunnels: maybe", "line 4, column 10: tunnels takes on or off"},
        {"%%%%\n%.%\n%%%%", "line 2, column 4: this row has 3 tiles, and the first has 4"},
        {"[['a','.'],\n ['¿', wall(1, [2])]]", "line 2, column 8: an expression cannot be read"},
        {"[['a','.'],\n ['a' + x, '.']]", "line 2, column 3: an expression cannot be read"},
        {"[['a','.'],\n [`${x}`, '.']]", "line 2, column 3: an expression cannot be read"},
        {"[['a','.'],\n ['a']]", "line 2, column 6: this row has 1 tiles, and the first has 2"},
        {"[['a','.'],\n ['a' '.']]", "line 2, column 7: a comma is missing before this tile"},
        {"[['a','.']\n ['a','.']]", "line 2, column 2: a comma is missing before this row"},
        {"[['a','.'],\n ['a',,'.']]", "line 2, column 7: a tile is missing"},
        {"[['a','.'],\n ['a','.]\n]", "line 2, column 7: this quote is never closed"},
        {"[['a','.'],\n ['a','.'", "line 2, column 2: this row has no closing ]"},
        {"m = [['a','.'],\n ['a','.']", "line 1, column 5: this array has no closing ]"},
        {"[['a','.'],\n ...rows]", "line 2, column 2: expected a row of symbols"},
        {"[[]]", "line 1, column 1: this array has no tiles"},
        {"keys = ['a', '.']", "line 1, column 1: found no array of rows"},
        {HEADER "...\n.x.\n", "line 6, column 2: \"x\" is not one of"},
        {HEADER "...\n....\n", "line 6, column 4: this row has 4 tiles, and the header says 3"},
        {HEADER "...\n", "line 6, column 1: the map ends after 1 of its 2 rows"},
        {HEADER "...\n...\n...\n", "line 7, column 1: the header says 2 rows"},
        {"type octile\nheight 2\nmap\n..\n..\n", "line 3, column 1: the header has no width"},
        {"type octile\nheight -2\n", "line 2, column 8: expected a number of tiles"},
        {"type octile\nheight 99999999999\n", "line 2, column 1: the maze is over the limit"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal(span_of_text(cases[i][0]), cases[i][1]);
    }
}

static bytes_t repeated(const char *first, const char *piece, int32_t times, const char *last)
{
    bytes_t text = {0};
    bytes_add_text(&text, first);
    for (int32_t i = 0; i < times; i++) {
        bytes_add_text(&text, piece);
    }
    bytes_add_text(&text, last);
    return text;
}

Test(broken_mazes, the_side_limit_is_exact_in_every_format)
{
    static const char *const shapes[][3] = {
        {"", ".", ""},    {"", "#.\n", ""},     {"%", ".", ""},
        {"", "%.\n", ""}, {"[[", "'.',", "]]"}, {"[", "['.'],", "]"},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        for (int32_t over = 0; over < 2; over++) {
            int32_t times = MAZE_SIDE_MAX + over - (shapes[i][0][0] == '%');
            bytes_t text = repeated(shapes[i][0], shapes[i][1], times, shapes[i][2]);
            error_text_t error = {""};
            maze_t *maze = maze_read(bytes_span(&text), NULL, &error);
            cr_expect(over ? strstr(error.text, "limit of 1024 x 1024") != NULL : maze != NULL,
                      "shape %zu: %s", i, error.text);
            maze_destroy(maze);
            bytes_free(&text);
        }
    }
}

Test(broken_mazes, huge_and_deep_files_are_refused)
{
    bytes_t text = repeated("", "[", MAZE_FILE_MAX, "");
    expect_refusal(bytes_span(&text), "line 1, column 4194304: this row has no closing ]");
    bytes_add_byte(&text, '[');
    expect_refusal(bytes_span(&text), "the maze is over the limit of 4 MiB");
    bytes_free(&text);
}

#include "base/numbers.h"
#include "map/maze_read.h"
#include "map/playable.h"
#include "platform/maze_files.h"
#include "tests/support/maze_promises.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#define SAMPLES SOURCE_ROOT "/tests/unit/map/samples/"

static maze_warnings_t warnings;
static error_text_t error;
static legend_t legend;

static maze_t *read_text(const char *text, const char *given)
{
    legend = (legend_t){.given = given};
    warnings.count = 0;
    return maze_read_with_legend(span_of_text(text), &legend, &warnings, &error);
}

static maze_t *read_sample(const char *path, const char *given)
{
    legend = (legend_t){.given = given};
    warnings.count = 0;
    return maze_load_symbols(path, &legend, &warnings, &error);
}

static bool was_warned(const char *part)
{
    bool found = false;
    for (int32_t i = 0; i < warnings.count; i++) {
        found |= strstr(warnings.items[i].text, part) != NULL;
    }
    return found;
}

static void expect_food(maze_t *maze, int32_t dots, int32_t pellets)
{
    cr_assert(maze, "%s", error.text);
    cr_expect_eq(maze_count(maze, TILE_DOT), dots);
    cr_expect_eq(maze_count(maze, TILE_PELLET), pellets);
    cr_expect(maze_keeps_promises_sealed_too(maze, &error), "%s", error.text);
    maze_destroy(maze);
}

static void expect_refusal(maze_t *maze, const char *part)
{
    cr_expect(!maze && strstr(error.text, part), "wanted \"%s\", got \"%s\"", part,
              maze ? "a maze" : error.text);
    maze_destroy(maze);
}

Test(code_mazes, the_samples_are_read_or_asked_about)
{
    expect_refusal(read_sample(SAMPLES "unknown-symbol.js.txt", NULL),
                   "'P' (4) is, as in --legend 'P=pellet'");
    expect_food(read_sample(SAMPLES "unknown-symbol.js.txt", "P=pellet"), 23, 4);
    expect_refusal(read_sample(SAMPLES "one-tile.js.txt", NULL), "'d' (11)");
    expect_food(read_sample(SAMPLES "one-tile.js.txt", "W=wall, 'd'=Dot, p = pellet"), 11, 1);
    expect_refusal(read_sample(SAMPLES "numbers.js.txt", NULL), "--legend '1=wall,2=dot,3=pellet'");
    expect_food(read_sample(SAMPLES "numbers.js.txt", "1=wall,2=dot,3=pellet"), 11, 1);
    maze_t *maze = read_sample(SAMPLES "string-rows.js.txt", NULL);
    cr_assert(maze && maze->width == 9 && maze->height == 5);
    cr_expect(!legend_leaves_doubt(&legend));
    expect_food(maze, 14, 2);
}

Test(code_mazes, one_tile_is_no_room_to_play)
{
    maze_t *maze = read_sample(SAMPLES "one-tile.js.txt", "p=pellet,other=wall");
    cr_expect(!maze_check_room(maze, &error));
    cr_expect(was_warned("no room to play"));
    cr_expect(maze_check_playable(maze, &error), "a replay that has such a maze must still open");
    maze_destroy(maze);
}

Test(code_mazes, a_stored_maze_keeps_the_walls_that_it_had_and_names_them)
{
    legend = (legend_t){.is_stored = true};
    expect_food(maze_load_symbols(SAMPLES "unknown-symbol.js.txt", &legend, &warnings, &error), 23,
                0);
    cr_expect(was_warned("taken for walls: 'P' (4)"));
}

#define A "#######"
#define B "#o...P#"
#define C "#.###.#"
#define D "#.....#"
#define Q(row) "\"" row "\""
#define ROWS(glue)                                                                                 \
    Q(A) glue Q(B)                                                                                 \
    glue Q(C)                                                                                      \
    glue Q(D)                                                                                      \
    glue Q(A)
#define LINES A "\n" B "\n" C "\n" D "\n" A "\n"

Test(code_mazes, drawings_are_found_in_each_language)
{
    static const char *const programs[] = {
        "const colours = ['#ff0000', '#00ff00', '#0000ff'];\nconst m = [" ROWS(",") "].map(f)",
        "import os  # it's needed\n# old = [\"###\", \"#.#\", \"###\"]\nM = (\n" ROWS(",\n") ",\n)",
        "#include <stdio.h>\nchar m[5][8] = {\n{" ROWS("},\n{") "}};",
        "const char *m =\n" ROWS("\n") ";\nint main() { puts(\"hi\"); }",
        "level = {size: 7, rows:\n" ROWS(" +\n") ", name: 'one'}",
        "m = [list(" ROWS("),\n list(") ")]",
        "m = [" ROWS(".split(''),\n") ".split('')]",
        "m = \"\"\"\\\n" LINES "\"\"\"",
        "const m = `\n" LINES "`",
        "auto m = R\"(\n" LINES ")\";",
        "m = \"" A "\\n" B "\\n" C "\\n" D "\\n" A "\\n\"",
        "m =\n\"" A "\\n\"\n\"" B "\\n\"\n\"" C "\\n\"\n\"" D "\\n\"\n\"" A "\\n\";",
        "m = ['# # # # # # #', '# o . . . P #', '# . # # # . #', '# . . . . . #', '# # # # # # #']",
        "levels = [[" ROWS(",") "], ['#####', '#...#', '#...#', '#####']]",
    };
    maze_t *drawn = read_text(LINES, NULL);
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        maze_t *maze = read_text(programs[i], NULL);
        cr_expect(maze && maze_equal(maze, drawn), "%s: %s", programs[i], error.text);
        maze_destroy(maze);
    }
    maze_destroy(drawn);
}

#define NUMBERS(open, close)                                                                       \
    open "1,1,1,1,1" close ",\n" open "1,0,0,-1,1" close ",\n" open "1,0,1,0,1" close ",\n" open   \
         "1,0,0,0,1" close ",\n" open "1,1,1,1,1" close

Test(code_mazes, numbers_are_found_in_each_language)
{
    static const char *const programs[] = {
        "const dirs = [[0,1],[1,0],[0,-1]], rgb = [[0,0,0],[9,9,9],[1,2,3]]; m = [" NUMBERS(
            "[", "]") "]",
        "game({ level: [" NUMBERS("[", "]") "] })",
        "m = np.array([" NUMBERS("[", "]") "])  # [1] is a wall",
        "m = (" NUMBERS("(", ")") ")",
        "#define W 5\nint m[5][W] = {" NUMBERS("{", "}") "};",
        "const layout = [\n" NUMBERS("", "") "\n]",
        "m = np.array([\n" NUMBERS("", "") "])",
        "class A { #map = [" NUMBERS("[", "]") "]; f() { return this.#map } }",
    };
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        expect_refusal(read_text(programs[i], NULL), "'1' (17), '0' (7), '-1' (1)");
        expect_food(read_text(programs[i], "1=wall,0=dot,-1=pellet"), 7, 1);
    }
}

Test(code_mazes, a_wrapped_list_is_cut_into_its_rows)
{
    bytes_t text = {0};
    bytes_add_text(&text, "layout = [");
    for (int32_t i = 0; i < 15 * 9; i++) {
        int32_t x = i % 15, y = i / 15;
        bool is_wall = x == 0 || y == 0 || x == 14 || y == 8 || (x % 2 == 0 && y % 2 == 0);
        bytes_printf(&text, "%d,%s", is_wall, i % 26 == 25 ? "\n" : "");
    }
    bytes_add_text(&text, "]");
    expect_food(read_text(bytes_text(&text), "1=wall,0=dot"), 13 * 7 - 6 * 3, 0);
    cr_expect(was_warned("rows of 15 tiles"));
    bytes_free(&text);
}

Test(code_mazes, no_row_is_left_out_in_silence)
{
    static const char *const cases[][2] = {
        {"m = [\n'#' * 7,\n" ROWS(",\n") "]", "line 3, column 1: what comes before this row"},
        {"m = [\n" ROWS(",\n") ",\nlast]", "line 7, column 1: an expression"},
        {"m = [\n" ROWS(",\n") ",\n\"" A ",\n]", "line 7, column 1: this row lacks a quote"},
        {"m = [\n" ROWS(",\n") ",\n" A "\",\n]", "line 7, column 1: this row lacks a quote"},
        {"m = [\n" ROWS(",\n") ",\n\"###\"]", "line 7, column 5: this row has 3 tiles"},
        {"PK\x03\x04", "this is a workbook"},
        {"steps = [[0, 1], [1, 0]]\nm = make_maze()", "found no array of rows"},
        {"m = [“" A "”, “" B "”]", "curly quotes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal(read_text(cases[i][0], NULL), cases[i][1]);
    }
}

Test(code_mazes, a_legend_can_name_any_symbol_and_any_maze)
{
    const char *levels = "[[" ROWS(",") "], ['=======', '=,,,,,=', '=, ,,,=', '=======']]";
    expect_food(read_text(levels, NULL), 10, 1);
    cr_expect(was_warned("holds 2 maps") && legend_leaves_doubt(&legend));
    expect_food(read_text(levels, "maze=2,==wall,,=dot,space=pellet"), 9, 1);
    expect_food(read_text(levels, "x=dot"), 10, 1);
    cr_expect(was_warned("names 'x', which is not in the maze"));
    expect_refusal(read_text(levels, "maze=3"), "the file holds 2");
    expect_refusal(read_text(levels, "o=cake"), "the legend has \"o=cake\"");
    expect_refusal(read_text("pacbattle maze 1\n" LINES, "o=dot"), "takes no legend");
    expect_refusal(read_text("XXXXX\nX..*X\nX...X\nXXXXX", NULL), "'X' (14), '*' (1)");
    expect_food(read_text("XXXXX\nX..*X\nX...X\nXXXXX", "X=wall,*=pellet"), 5, 1);
    expect_refusal(read_text("1,1,1,1\n1,2,3,1\n1,1,1,1", NULL), "'1' (10), '2' (1), '3' (1)");
    expect_food(read_text("XXX .XX\nX.....X\nXXXXXXX", "X=wall"), 6, 0);
}

Test(code_mazes, a_known_piece_of_wall_in_a_corridor_is_asked_about)
{
    expect_refusal(read_text("[['-','-','-','-','-'], ['|','+','.','.','|'], ['|','.','b','.','|'],"
                             " ['|','.','.','.','|'], ['-','-','-','-','-']]",
                             NULL),
                   "'+' (1) is");
}

Test(pelita, bots_are_the_team_starts)
{
    static const char *const layouts[] = {
        "########\n#a .. y#\n#b .. x#\n########\n",
        "########\n#0 .. 3#\n#2 .. 1#\n########\n",
        "layout = '''\n    ########\n    #a .. y#\n    #b .. x#\n    ########\n    '''",
    };
    const tile_t starts[HEROES_MAX] = {{1, 1}, {6, 2}, {1, 2}, {6, 1}};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        maze_t *maze = read_text(layouts[i], NULL);
        for (int32_t hero = 0; maze && hero < HEROES_MAX; hero++) {
            cr_expect(tile_equal(pixel_tile(maze->team_starts[hero]), starts[hero]));
        }
        expect_food(maze, 4, 0);
    }
}

/* Writes a small maze with a house, giving each of `#.o -HP` the text at that place in `cells`. */
static const char *write_maze(const char *before, const char *open, const char *const cells[7],
                              const char *between, const char *close, const char *after)
{
    static const char *const rows[] = {
        "###############", "#o...........o#", "#.###.###.###.#", "#.#         #.#",
        "#.# ###-### #.#", "#.# #HHHHH# #.#", "#.# ####### #.#", "#.#         #.#",
        "#.###.###.###.#", "#o.....P.....o#", "###############",
    };
    static const char symbols[] = "#.o -HP";
    static char text[4096];
    bytes_t out = {0};
    bytes_add_text(&out, before);
    for (size_t y = 0; y < COUNT_OF(rows); y++) {
        for (const char *at = rows[y]; *at; at++) {
            bytes_printf(&out, "%s%s", at == rows[y] ? open : between,
                         cells[strchr(symbols, *at) - symbols]);
        }
        bytes_printf(&out, "%s\n", close);
    }
    snprintf(text, sizeof text, "%s%s", bytes_text(&out), after);
    bytes_free(&out);
    return text;
}

static void expect_suggestion(const char *text, const char *wanted)
{
    expect_refusal(read_text(text, NULL), "not playable until you say");
    bytes_t got = {0};
    legend_write(&legend, &got);
    cr_expect_str_eq(bytes_text(&got), wanted, "got %s", bytes_text(&got));
    bytes_free(&got);
}

Test(code_mazes, a_table_has_a_tile_in_each_cell)
{
    static const char *const drawn[] = {"#", ".", "o", "", "-", "", "P"};
    static const char *const spaced[] = {"#", ".", "o", " ", "-", " ", "P"};
    static const char *const numbers[] = {"12", "7", "8", "-1", "3", "-1", "7"};
    for (const char *separator = ",;\t"; *separator; separator++) {
        const char *between = (char[]){*separator, 0};
        expect_food(read_text(write_maze("", "", drawn, between, "", ""), NULL), 39, 4);
        expect_food(read_text(write_maze("", between, spaced, between, between, ""), NULL), 39, 4);
    }
    expect_food(read_text(write_maze("", "", spaced, " ", "", ""), NULL), 39, 4);
    expect_food(read_text(write_maze("", "['", spaced, "', '", "']", ""), NULL), 39, 4);
    const char *const layouts[][4] = {
        {"", "", ",", ","},       {"", "\"", "\",\"", "\""}, {"15 11\n", "", "  ", ""},
        {"", "[", ", ", "]"},     {"", " [", " ", "]"},      {"My level,,\n", "", ",", ""},
        {"sep=;\n", "", ";", ""},
    };
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const char *const *parts = layouts[i];
        expect_suggestion(write_maze(parts[0], parts[1], numbers, parts[2], parts[3], ""),
                          "12=wall,8=pellet,7=dot,-1=floor,3=door");
    }
    static const char *const floats[] = {"1.0", "2.", "3.000e+00", "0.0", "#N/A", "0", "2"};
    expect_suggestion(write_maze("```\nLevel,one\n\n", "", floats, ",", "", "```\n"),
                      "1=wall,3=pellet,2=dot,0=floor,#N/A=door");
    expect_refusal(read_text("1,1,1,1\n1,0,1\n1,1,1,1\n", NULL),
                   "line 2, column 6: this row has 3");
}

Test(code_mazes, the_suggestion_follows_where_the_symbols_lie)
{
    static const char *const cells[] = {"1", "0", "3", "4", "5", "2", "6"};
    expect_suggestion(write_maze("m = [", "[", cells, ",", "],", "]"),
                      "1=wall,3=pellet,0=dot,4=floor,5=door,2=house,6=start");
    expect_suggestion("m = [[6,4,4,4,4,4,4,4,5], [3,2,1,1,1,1,1,2,3], [3,1,6,4,4,4,5,1,3],"
                      "[3,1,3,0,0,0,3,1,3], [3,1,7,4,4,4,8,1,3], [3,1,1,1,1,1,1,1,3],"
                      "[7,4,4,4,4,4,4,4,8]]",
                      "6=wall,4=wall,5=wall,3=wall,2=pellet,1=dot,0=floor,7=wall,8=wall");
}

Test(code_mazes, the_suggestion_follows_what_the_program_says)
{
    static const char *const cells[] = {"1", "0", "3", "4", "1", "1", "0"};
    static const char *const notes[] = {
        "// 0 - empty\n// 3 - cherry\n// 4 - pac-dots\n",
        "# 0 = path (no pellet), 3 = fruit, 4: food\n",
        "#define EMPTY 0\n#define FRUIT 3\n#define TILE_DOT 4\n#define GHOST_COUNT 4\n",
        "const Tile = {EMPTY: 0, CHERRY: 3, DOT: 4};\nlet dots = 0;\n",
    };
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        bytes_t after = {0};
        bytes_printf(&after, "]\n%s", notes[i]);
        expect_suggestion(write_maze("m = [", "[", cells, ",", "],", bytes_text(&after)),
                          "1=wall,3=fruit,0=floor,4=dot");
        bytes_free(&after);
    }
}

Test(code_mazes, a_usual_symbol_is_asked_about_if_the_program_says_otherwise)
{
    static const char *const cells[] = {"#", ".", "o", " ", "G", " ", "P"};
    expect_suggestion(write_maze("// G = gate\nm = [", "'", cells, "", "',", "]"),
                      "#=wall,o=pellet,.=dot,space=floor,G=door,P=start");
    const char *agrees = "# - dots are eaten\n# o = pellet, G: ghost, ' ' = tunnel\nm = [";
    expect_food(read_text(write_maze(agrees, "'", cells, "", "',", "]"), NULL), 39, 4);
}

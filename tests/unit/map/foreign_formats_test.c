#include "base/numbers.h"
#include "map/maze_read.h"
#include "tests/support/maze_promises.h"
#include "tests/support/mazes.h"

#include <criterion/criterion.h>
#include <string.h>

/* Compares kinds alone, with rows joined by '/'. */
static void expect_tiles(const char *text, const char *rows)
{
    maze_t *maze = maze_of_text(text);
    bytes_t drawn = {0};
    for (int32_t y = 0; y < maze->height; y++) {
        bytes_add_text(&drawn, y ? "/" : "");
        for (int32_t x = 0; x < maze->width; x++) {
            bytes_add_byte(&drawn, (uint8_t) "# .o-H"[maze_kind(maze, (tile_t){x, y})]);
        }
    }
    cr_expect_str_eq(bytes_text(&drawn), rows, "got %s from:\n%s", bytes_text(&drawn), text);
    error_text_t error;
    cr_expect(maze_keeps_promises_sealed_too(maze, &error), "%s", error.text);
    bytes_free(&drawn);
    maze_destroy(maze);
}

#define MAP "[['1','a','a','2'],['b','.',' ','b'],['b','p','','b'],['4','a','a','3']]"
#define OLD "[['a','a','a'],['.','.','.'],['.','a','a']]"
#define TILES "####/#. #/#o #/####"

Test(symbols, finds_the_map_among_other_code)
{
    static const char *const scripts[] = {
        MAP,
        "// const map = " OLD "\nconst map = " MAP ";",
        "/* let a =\n" OLD " */ var b=" MAP,
        "const dirs = [[0, 1], [1, 0], [-1, 0]], keys = [['p', 'pause'], ['.', 'step']]\nm = " MAP,
        "const pad = [['q','w','e'], ['a','p','d'], ['z','x','.']]; const map = " MAP,
        "const note = \"" OLD "\", page = `\n" OLD "`\nconst map = " MAP,
        "const quote = /['`]/g; const half = width / 2; const map = " MAP,
        "<p>Bob's game</p>\n<script>\nwidth = 4\nconst map = " MAP "\nmap[0][1]</script>",
        "canvas = {\nwidth: 400,\nheight: 400 }\nconst map = " MAP,
        "const levels = [" MAP ", " OLD "]",
        "{\"name\": \"json\", \"map\": " MAP "}",
    };
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        expect_tiles(scripts[i], TILES);
    }
}

Test(symbols, any_token_on_the_edge_can_be_a_wall)
{
    expect_tiles("[ // top [\n [ '[', \"]\" , '//', '/*', ],\n['\\\\','.',' ','\\''] , /* ] */\n"
                 "['¿', `p`, \"\", 'square'],\n['o','P',',','..',],\n];",
                 TILES);
}

Test(symbols, a_room_behind_a_door_symbol_becomes_the_house)
{
    expect_tiles("[['.','.','.','.','.','.','.'],['.','1','-','d','-','2','.'],"
                 "['.','|',' ',' ',' ','|','.'],['.','4','-','-','-','3','.'],"
                 "['.','.','.','.','.','.','.']]",
                 "......./.##-##./.#HHH#./.#####./.......");
}

Test(berkeley, takes_the_files_quirks)
{
    expect_tiles("%%%%\r\n%.P% \r\n%oG%\r\n%%%%%", TILES);
    expect_tiles("A layout of mine\n\n  %%%%\n  %.x%\n\n  %o[%\n  %%%%\n", TILES);
    expect_tiles("%%%%\n .P\n%%%%\n", "####/ .  /####");
    expect_tiles("P.%\n..%\n", " .#/..#");
}

Test(moving_ai, knows_every_terrain)
{
    expect_tiles("type octile\nheight 2\nwidth 4\nmap\n.GS.\n@OTW\n", "    /####");
    expect_tiles("TYPE octile \r\nWidth 2\r\nHeight 1\r\n\r\nMap\r\n.@ \r\n\r\n", " #");
}

/* With a byte order mark, CRLF, trailing spaces and blank lines. */
static bytes_t resaved(span_t clean)
{
    bytes_t text = {0};
    bytes_add_text(&text, "\uFEFF");
    for (size_t i = 0; i < clean.size; i++) {
        if (clean.data[i] == '\n') {
            bytes_add_text(&text, "  \r\n\r\n");
        } else if (clean.data[i] != '\r') {
            bytes_add_byte(&text, clean.data[i]);
        }
    }
    return text;
}

static void check_shared(const char *path)
{
    maze_t *maze = shared_maze(path);
    error_text_t error;
    cr_expect(maze_keeps_promises_sealed_too(maze, &error), "%s: %s", path, error.text);
    bytes_t clean = shared_file(path);
    bytes_t other = resaved(bytes_span(&clean));
    maze_t *again = maze_read(bytes_span(&other), NULL, &error);
    cr_expect(again && maze_equal(maze, again), "%s changes when saved on Windows", path);
    maze_destroy(again);
    bytes_free(&other);
    bytes_free(&clean);
    maze_destroy(maze);
}

Test(shared_mazes, load_and_convert_however_they_are_saved)
{
    for (int32_t i = 0; i < SHARED_MAZE_COUNT; i++) {
        check_shared(SHARED_MAZES[i]);
    }
    check_shared("nav/movingai/arena.map");
    check_shared("nav/movingai/brc202d.map");
}

Test(shared_mazes, berkeley_layouts_keep_every_dot_and_pellet)
{
    for (int32_t i = 0; strstr(SHARED_MAZES[i], "berkeley"); i++) {
        bytes_t text = shared_file(SHARED_MAZES[i]);
        int32_t dots = 0, pellets = 0;
        for (size_t at = 0; at < text.size; at++) {
            dots += text.data[at] == '.';
            pellets += text.data[at] == 'o';
        }
        maze_t *maze = shared_maze(SHARED_MAZES[i]);
        cr_expect_eq(maze_count(maze, TILE_DOT), dots, "%s", SHARED_MAZES[i]);
        cr_expect_eq(maze_count(maze, TILE_PELLET), pellets, "%s", SHARED_MAZES[i]);
        maze_destroy(maze);
        bytes_free(&text);
    }
}

#include "base/numbers.h"
#include "map/maze_read.h"
#include "map/playable.h"
#include "platform/files.h"
#include "tests/support/maze_promises.h"
#include "tests/support/mazes.h"

#include <criterion/criterion.h>
#include <string.h>

#define BOX "######\n#P..G#\n#.##.#\n#....#\n######\n"

Test(door_format, the_sample_reads_as_it_always_has)
{
    static const door_t expected[] = {
        {{1, 2}, 0, 0, 0, {4, 1}}, {{3, 2}, 1, 0, 0, {4, 1}},  {{4, 2}, 1, 0, 0, {4, 1}},
        {{7, 2}, 1, 0, 0, {8, 1}}, {{7, 3}, 0, 60, 1, {0, 0}}, {{9, 4}, 0, 4, 4, {0, 0}},
        {{3, 5}, 1, 3, 2, {0, 0}}, {{4, 5}, 1, 3, 2, {0, 0}},  {{5, 5}, 1, 3, 2, {0, 0}},
    };
    bytes_t text = {0};
    error_text_t error;
    cr_assert(
        file_read(SOURCE_ROOT "/tests/unit/map/samples/doors.maze", MAZE_FILE_MAX, &text, &error));
    maze_t *maze = maze_of_text(bytes_text(&text));
    cr_expect_eq(maze->door_count, COUNT_OF(expected));
    cr_expect_arr_eq(maze->doors, expected, sizeof expected);
    cr_expect_eq(maze_kind(maze, (tile_t){7, 3}), TILE_DOT);
    cr_expect(maze_check_playable(maze, &error), "%s", error.text);
    cr_expect(maze_keeps_promises_sealed_too(maze, &error), "%s", error.text);
    maze_destroy(maze);
    bytes_free(&text);
}

Test(door_format, lines_may_be_typed_loosely)
{
    maze_t *clean = maze_of_text(BOX "door: 2,3 3,3 shut 2 open 5\n");
    maze_t *loose = maze_of_text("Doors = (3, 3) TO (2, 3); Closed 2, Open 5 // wide\r\n" BOX);
    cr_expect(clean->door_count == 2 && maze_equal(clean, loose));
    maze_destroy(clean);
    maze_destroy(loose);
}

Test(door_format, a_maze_too_large_for_a_board_keeps_its_doors)
{
    maze_t *maze =
        maze_of_text("door: 69,0 shut switch 2,0\n"
                     "......................................................................\n");
    error_text_t error;
    cr_expect(maze->door_count == 1 && maze->doors[0].tile.x == 69);
    cr_expect(maze_keeps_promises(maze, &error), "%s", error.text);
    maze_destroy(maze);
}

Test(door_format, faults_get_their_line_column_and_cause)
{
    static const char *const cases[][2] = {
        {BOX "door:", "line 6, column 6: expected a tile as x,y"},
        {BOX "door: 1.5,3 open 1 shut 1", "line 6, column 7: expected a tile as x,y"},
        {BOX "door: 2,2 open 1 shut 1", "line 6, column 7: this place is not on open floor"},
        {BOX "door: 1,3 9,3 open 1 shut 1", "line 6, column 11: this place is outside the 6 x 5"},
        {BOX "door: 1,1 to 4,3 open 1 shut 1", "line 6, column 7: a wide door must lie in one"},
        {BOX "door: 2,1 to 2,3 open 1 shut 1", "line 6, column 7: this door crosses a wall at 2,2"},
        {BOX "door: 2,3 2,3 open 1 shut 1", "line 6, column 11: the door at 2,3 was already given"},
        {BOX "door: 2,3", "line 6, column 10: say what works this door"},
        {BOX "door: 2,3 open 0 shut 1", "line 6, column 16: expected whole seconds from 1 to 60"},
        {BOX "door: 2,3 open 1 shut 61", "line 6, column 23: expected whole seconds"},
        {BOX "door: 2,3 open 1.5 shut 1", "line 6, column 16: expected whole seconds"},
        {BOX "door: 2,3 open 1 open 1", "line 6, column 18: expected \"shut\" and its seconds"},
        {BOX "door: 2,3 shut switch 0,0", "line 6, column 23: this place is not on open floor"},
        {BOX "door: 2,3 open 1 shut 1 switch 1,2", "line 6, column 25: expected the end"},
        {"#####\n#.D.#\n#####", "line 2, column 3: this door has no switch"},
        {"#####\n#.Ts#\n#####", "line 2, column 4: this switch works no door"},
        {"#.TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT#", "line 1, column 33: a maze takes at most 30 door"},
        {"#.SSSSSSSSSSSSSSSSSSSSSSSSSSSSSSS#", "line 1, column 33: there are more switches"},
        {"#.TTTTTTTTTTTTTTTTTTTTTTTTTTTTTT#\ndoor: 1,0 open 1 shut 1",
         "line 1, column 32: a maze takes at most 30 door"},
        {"#...............................#\ndoor: 1,0 to 31,0 open 1 shut 1",
         "line 2, column 7: a maze takes at most 30 door"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        error_text_t error = {""};
        maze_t *maze = maze_read(span_of_text(cases[i][0]), NULL, &error);
        cr_expect(!maze && strncmp(error.text, cases[i][1], strlen(cases[i][1])) == 0,
                  "wanted \"%s\", got \"%s\"", cases[i][1], error.text);
        maze_destroy(maze);
    }
}

static bool has_note(const char *text, const char *words)
{
    maze_warnings_t notes = {0};
    error_text_t error;
    maze_t *maze = maze_read(span_of_text(text), &notes, &error);
    cr_assert(maze, "%s", error.text);
    bool found = false;
    for (int32_t i = 0; i < notes.count; i++) {
        found |= strstr(notes.items[i].text, words) != NULL;
    }
    maze_destroy(maze);
    return found;
}

Test(door_layout, one_that_cannot_be_cleared_is_unplayable_and_says_why)
{
    static const char *const cases[][2] = {
        {"#P1234G.D S.#", "no use of the switches opens a way to the dot at 11,0"},
        /* The switch that opens the first door shuts the second. */
        {"#P1234G S _ _o#\ndoor: 10,0 shut switch 8,0\ndoor: 12,0 open switch 8,0",
         "to the pellet at 13,0"},
        {"#P123G.S.D.4#", "from the start at 11,0"},
        {BOX "door: 1,1 open 1 shut 1", "would start inside a door, at 1,1"},
        {BOX "door: 4,1 open 1 shut 1", "would start inside a door, at 4,1"},
        {BOX "start: 2.5,3\ndoor: 3,3 open 1 shut 1", "would start inside a door, at 2,3"},
        {BOX "door: 2,3 open switch 2,3", "the switch at 2,3 is inside a door"},
        {"#P.G..DSD.#", "the switch at 7,0 needs plain floor beside it"},
        {"#PG.SD..SD..SD..SD..SD..SD..SD..SD..SD.#", "at most 8 switches"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        maze_t *maze = maze_of_text(cases[i][0]);
        error_text_t error = {""};
        cr_expect(!maze_check_playable(maze, &error) && strstr(error.text, cases[i][1]),
                  "wanted \"%s\", got \"%s\"", cases[i][1], error.text);
        cr_expect(has_note(cases[i][0], cases[i][1]), "case %zu", i);
        maze_destroy(maze);
    }
}

Test(door_layout, a_chain_of_switches_is_playable_and_starts_are_chosen_outside_it)
{
    static const char *const texts[] = {"#P....G...SD..SD..SD.......#",
                                        "#.........SD..SD..SD.......#"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        maze_t *maze = maze_of_text(texts[i]);
        error_text_t error;
        cr_expect(maze_check_playable(maze, &error), "%s", error.text);
        maze_destroy(maze);
    }
}

Test(door_layout, nothing_off_the_wire_is_trusted)
{
    maze_t *sound = maze_of_text(BOX "door: 2,3 open 1 shut 1\ndoor: 3,3 shut switch 1,2");
    error_text_t error;
    cr_assert(maze_check_playable(sound, &error), "%s", error.text);
    maze_t maze;
    const struct {
        int32_t *member;
        int32_t value;
    } changes[] = {
        {&maze.terrain, TERRAIN_OPEN},     {&maze.door_count, -1},
        {&maze.door_count, DOORS_MAX + 1}, {&maze.door_count, 3},
        {&maze.doors[0].tile.x, 3},        {&maze.doors[0].tile.x, INT32_MAX},
        {&maze.doors[0].tile.y, 2},        {&maze.doors[0].starts_shut, 2},
        {&maze.doors[0].open_seconds, -1}, {&maze.doors[0].open_seconds, 0},
        {&maze.doors[0].shut_seconds, 0},  {&maze.doors[0].shut_seconds, DOOR_SECONDS_MAX + 1},
        {&maze.doors[1].shut_seconds, 1},  {&maze.doors[1].switch_tile.y, INT32_MIN},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        maze = *sound;
        *changes[i].member = changes[i].value;
        cr_expect(!maze_check_playable(&maze, &error), "change %zu", i);
    }
    maze_destroy(sound);
}

#include "map/native_doors.h"

#include "base/numbers.h"
#include "map/doors.h"

#include <stdlib.h>

#define TOO_MANY_DOORS "a maze takes at most %d door tiles"
#define FAIL_AT_MARK(mark, format, ...)                                                            \
    FAIL(error, "line %d, column %d: " format, (mark)->line, (mark)->column, __VA_ARGS__)

bool native_doors_mark(door_marks_t *marks, door_mark_t mark, error_text_t *error)
{
    if (mark.symbol != 'S') {
        if (marks->door_count == DOORS_MAX) {
            return FAIL_AT_MARK(&mark, TOO_MANY_DOORS, DOORS_MAX);
        }
        marks->doors[marks->door_count++] = mark;
    } else {
        if (marks->switch_count == DOORS_MAX) {
            return FAIL_AT_MARK(&mark, "there are more switches than the %d doors allowed",
                                DOORS_MAX);
        }
        marks->switches[marks->switch_count++] = mark;
    }
    return true;
}

static bool take_word(span_t *text, const char *word)
{
    bool taken = span_take_prefix(text, word);
    if (taken) {
        setting_skip_separators(text);
    }
    return taken;
}

static bool starts_with_digit(span_t text)
{
    return text.size > 0 && text.data[0] >= '0' && text.data[0] <= '9';
}

static bool take_tile(const lines_t *lines, span_t *text, const maze_t *maze, tile_t *tile,
                      error_text_t *error)
{
    const uint8_t *at = text->data;
    tile_t halves;
    if (!setting_take_number(text, &halves.x) || !setting_take_number(text, &halves.y) ||
        halves.x % 2 != 0 || halves.y % 2 != 0) {
        return FAIL_AT(lines, at, "expected a tile as x,y, such as 3,5");
    }
    *tile = (tile_t){halves.x / 2, halves.y / 2};
    if (!maze_contains(maze, *tile)) {
        return FAIL_AT(lines, at, "this place is outside the %d x %d maze", maze->width,
                       maze->height);
    }
    return maze_is_open(maze, *tile) || FAIL_AT(lines, at, "this place is not on open floor");
}

/* One tile, or a straight run such as `3,5 to 8,5`. */
static bool take_run(const lines_t *lines, span_t *text, maze_t *maze, error_text_t *error)
{
    const uint8_t *at = text->data;
    tile_t tile, last;
    if (!take_tile(lines, text, maze, &tile, error)) {
        return false;
    }
    last = tile;
    if (take_word(text, "to") && !take_tile(lines, text, maze, &last, error)) {
        return false;
    }
    if (tile.x != last.x && tile.y != last.y) {
        return FAIL_AT(lines, at, "a wide door must lie in one row or one column");
    }
    for (;; tile.x += sign_i32(last.x - tile.x), tile.y += sign_i32(last.y - tile.y)) {
        if (!maze_is_open(maze, tile)) {
            return FAIL_AT(lines, at, "this door crosses a wall at %d,%d", tile.x, tile.y);
        }
        if (doors_on_tile(maze, tile)) {
            return FAIL_AT(lines, at, "the door at %d,%d was already given", tile.x, tile.y);
        }
        if (maze->door_count == DOORS_MAX) {
            return FAIL_AT(lines, at, TOO_MANY_DOORS, DOORS_MAX);
        }
        maze->doors[maze->door_count++].tile = tile;
        if (tile_equal(tile, last)) {
            return true;
        }
    }
}

static bool take_seconds(const lines_t *lines, span_t *text, int32_t *seconds, error_text_t *error)
{
    const uint8_t *at = text->data;
    int32_t halves = 0;
    if (!setting_take_number(text, &halves) || halves % 2 != 0 || halves < 2 ||
        halves > 2 * DOOR_SECONDS_MAX) {
        return FAIL_AT(lines, at, "expected whole seconds from 1 to %d", DOOR_SECONDS_MAX);
    }
    *seconds = halves / 2;
    return true;
}

static bool take_shut(span_t *text)
{
    return take_word(text, "shut") || take_word(text, "closed");
}

/* `open 4 shut 2`, `shut 2 open 4`, `shut switch 3,5` or `open switch 3,5`. */
static bool take_timer_or_switch(const lines_t *lines, span_t *text, const maze_t *maze,
                                 door_t *door, error_text_t *error)
{
    bool starts_open = take_word(text, "open");
    bool says_how = starts_open || take_shut(text);
    door->starts_shut = !starts_open;
    if (take_word(text, "switch")) {
        return take_tile(lines, text, maze, &door->switch_tile, error);
    }
    if (!says_how) {
        return FAIL_AT(lines, text->data,
                       "say what works this door, as in \"open 4 shut 2\" or \"shut switch 3,5\"");
    }
    int32_t *first = starts_open ? &door->open_seconds : &door->shut_seconds;
    int32_t *second = starts_open ? &door->shut_seconds : &door->open_seconds;
    if (!take_seconds(lines, text, first, error)) {
        return false;
    }
    if (starts_open ? !take_shut(text) : !take_word(text, "open")) {
        return FAIL_AT(lines, text->data, "expected \"%s\" and its seconds",
                       starts_open ? "shut" : "open");
    }
    return take_seconds(lines, text, second, error);
}

bool native_doors_read(const lines_t *lines, span_t value, maze_t *maze, error_text_t *error)
{
    int32_t first = maze->door_count;
    setting_skip_separators(&value);
    do {
        if (!take_run(lines, &value, maze, error)) {
            return false;
        }
    } while (starts_with_digit(value));
    door_t door = {0};
    if (!take_timer_or_switch(lines, &value, maze, &door, error)) {
        return false;
    }
    for (int32_t i = first; i < maze->door_count; i++) {
        door.tile = maze->doors[i].tile;
        maze->doors[i] = door;
    }
    return value.size == 0 || FAIL_AT(lines, value.data, "expected the end of the line");
}

static bool add_drawn(maze_t *maze, const door_mark_t *mark, door_t door, error_text_t *error)
{
    if (maze->door_count == DOORS_MAX) {
        return FAIL_AT_MARK(mark, TOO_MANY_DOORS, DOORS_MAX);
    }
    door.tile = mark->tile;
    maze->doors[maze->door_count++] = door;
    return true;
}

/* Equal symbols that touch form one wide door. Each copies the timer or switch of its neighbour. */
static bool widen_doors(const door_marks_t *marks, maze_t *maze, error_text_t *error)
{
    const door_mark_t *end = marks->doors + marks->door_count;
    for (int32_t i = 0; i < maze->door_count; i++) {
        int32_t symbol = 0;
        for (const door_mark_t *mark = marks->doors; mark < end; mark++) {
            symbol = tile_equal(mark->tile, maze->doors[i].tile) ? mark->symbol : symbol;
        }
        for (const door_mark_t *mark = marks->doors; mark < end; mark++) {
            if (mark->symbol == symbol &&
                tile_distance_squared(mark->tile, maze->doors[i].tile) == 1 &&
                !doors_on_tile(maze, mark->tile) && !add_drawn(maze, mark, maze->doors[i], error)) {
                return false;
            }
        }
    }
    return true;
}

static door_t door_as_drawn(const door_marks_t *marks, const door_mark_t *mark)
{
    if (mark->symbol == 'T') {
        return (door_t){.open_seconds = DRAWN_DOOR_SECONDS, .shut_seconds = DRAWN_DOOR_SECONDS};
    }
    door_t door = {.starts_shut = 1, .switch_tile = marks->switches[0].tile};
    for (int32_t i = 1; i < marks->switch_count; i++) {
        if (tile_distance_squared(mark->tile, marks->switches[i].tile) <
            tile_distance_squared(mark->tile, door.switch_tile)) {
            door.switch_tile = marks->switches[i].tile;
        }
    }
    return door;
}

static int compare_doors(const void *left, const void *right)
{
    tile_t a = ((const door_t *)left)->tile, b = ((const door_t *)right)->tile;
    return a.y != b.y ? a.y - b.y : a.x - b.x;
}

bool native_doors_finish(const door_marks_t *marks, maze_t *maze, error_text_t *error)
{
    for (const door_mark_t *mark = marks->doors; mark < marks->doors + marks->door_count; mark++) {
        if (!widen_doors(marks, maze, error)) {
            return false;
        }
        if (doors_on_tile(maze, mark->tile)) {
            continue;
        }
        if (mark->symbol == 'D' && marks->switch_count == 0) {
            return FAIL_AT_MARK(mark, "this door has no switch; draw an %c, or a %c for a timer",
                                'S', 'T');
        }
        if (!add_drawn(maze, mark, door_as_drawn(marks, mark), error)) {
            return false;
        }
    }
    for (int32_t i = 0; i < marks->switch_count; i++) {
        const door_mark_t *mark = &marks->switches[i];
        if (!doors_switched_at(maze, mark->tile)) {
            return FAIL_AT_MARK(mark,
                                "this switch works no door; draw a D near it, or add a line "
                                "such as \"door: 3,5 shut switch %d,%d\"",
                                mark->tile.x, mark->tile.y);
        }
    }
    qsort(maze->doors, (size_t)maze->door_count, sizeof *maze->doors, compare_doors);
    return true;
}

static bool work_alike(const door_t *a, const door_t *b)
{
    return a->starts_shut == b->starts_shut && a->open_seconds == b->open_seconds &&
           a->shut_seconds == b->shut_seconds && tile_equal(a->switch_tile, b->switch_tile);
}

void native_doors_write(const maze_t *maze, bytes_t *out)
{
    int32_t written = 0;
    for (int32_t i = 0; i < maze->door_count; i++) {
        const door_t *door = &maze->doors[i];
        if (written >> i & 1) {
            continue;
        }
        bytes_add_text(out, "door:");
        for (int32_t other = i; other < maze->door_count; other++) {
            if (work_alike(door, &maze->doors[other])) {
                bytes_printf(out, " %d,%d", maze->doors[other].tile.x, maze->doors[other].tile.y);
                written |= 1 << other;
            }
        }
        if (door_has_switch(door)) {
            bytes_printf(out, " %s switch %d,%d\n", door->starts_shut ? "shut" : "open",
                         door->switch_tile.x, door->switch_tile.y);
        } else if (door->starts_shut) {
            bytes_printf(out, " shut %d open %d\n", door->shut_seconds, door->open_seconds);
        } else {
            bytes_printf(out, " open %d shut %d\n", door->open_seconds, door->shut_seconds);
        }
    }
}

char native_doors_symbol(const maze_t *maze, tile_t tile)
{
    int32_t doors = doors_on_tile(maze, tile);
    if (doors) {
        return door_has_switch(&maze->doors[__builtin_ctz((uint32_t)doors)]) ? 'D' : 'T';
    }
    return doors_switched_at(maze, tile) ? 'S' : ' ';
}

/* `maze check`, `maze convert` and `maze generate`. */
#include "client/tool/commands.h"

#include "base/text.h"
#include "map/doors.h"
#include "map/maze_generate.h"
#include "map/maze_write.h"
#include "map/playable.h"
#include "platform/maze_files.h"
#include "protocol/json/writer.h"

#include <stdio.h>
#include <string.h>

static maze_t *load_operand(args_t *args, maze_warnings_t *findings, error_text_t *error)
{
    const char *source = NULL, *legend = NULL;
    while (args_next(args)) {
        if (!args_text(args, "--legend", &legend) && !args_operand(args, &source)) {
            args_reject(args);
        }
    }
    if (!args->failed && !source) {
        ARGS_FAIL(args, "name a maze file");
    }
    return args->failed ? NULL : maze_load_with_legend(source, legend, findings, error);
}

static int32_t count_switches(const maze_t *maze)
{
    int32_t count = 0, counted = 0;
    for (int32_t i = 0; i < maze->door_count; i++) {
        if (door_has_switch(&maze->doors[i]) && !(counted >> i & 1)) {
            counted |= doors_switched_at(maze, maze->doors[i].switch_tile);
            count++;
        }
    }
    return count;
}

bool command_maze_check(args_t *args, error_text_t *error)
{
    maze_warnings_t findings = {0};
    maze_t *maze = load_operand(args, &findings, error);
    if (!maze) {
        return false;
    }
    json_t *warnings = json_array();
    for (int32_t i = 0; i < findings.count; i++) {
        json_array_append_new(warnings, text_to_json(findings.items[i].text));
    }
    print_json_line(
        stdout,
        json_pack("{so si si si si si sb si si sb so}", "name", text_to_json(maze->name), "width",
                  maze->width, "height", maze->height, "dots", maze_count(maze, TILE_DOT),
                  "pellets", maze_count(maze, TILE_PELLET), "ghosts", maze->ghosts, "house",
                  maze->has_house, "doors", maze->door_count, "switches", count_switches(maze),
                  "playable", maze_check_playable(maze, error) && maze_check_room(maze, error),
                  "warnings", warnings));
    maze_destroy(maze);
    return true;
}

static bool print_maze(maze_t *maze)
{
    bytes_t out = {0};
    maze_write(maze, &out);
    maze_destroy(maze);
    command_print(&out);
    return true;
}

bool command_maze_convert(args_t *args, error_text_t *error)
{
    maze_warnings_t findings = {0};
    maze_t *maze = load_operand(args, &findings, error);
    if (!maze) {
        return false;
    }
    for (int32_t i = 0; i < findings.count; i++) {
        fprintf(stderr, "warning: %s\n", findings.items[i].text);
    }
    return print_maze(maze);
}

/* "28x31". The generator checks the range. */
static bool parse_size(const char *text, int64_t *width, int64_t *height)
{
    char copy[32];
    text_copy(copy, sizeof copy, text);
    char *cross = strpbrk(copy, "xX");
    if (!cross) {
        return false;
    }
    *cross = 0;
    return text_to_integer(copy, 0, INT32_MAX, width) &&
           text_to_integer(cross + 1, 0, INT32_MAX, height);
}

bool command_maze_generate(args_t *args, error_text_t *error)
{
    (void)error; /* every fault is in the arguments */
    int64_t seed = -1, width = MAZE_GENERATE_WIDTH, height = MAZE_GENERATE_HEIGHT;
    const char *size = NULL;
    while (args_next(args)) {
        if (!args_int64(args, "--seed", 0, INT64_MAX, &seed) && !args_text(args, "--size", &size)) {
            args_reject(args);
        }
    }
    if (!args->failed && size && !parse_size(size, &width, &height)) {
        ARGS_FAIL(args, "--size takes a width and a height, such as 28x31, not \"%s\"", size);
    }
    if (!args->failed && seed < 0) {
        ARGS_FAIL(args, "--seed is needed: any whole number will do");
    }
    if (args->failed) {
        return false;
    }
    maze_t *maze = maze_generate((uint64_t)seed, (int32_t)width, (int32_t)height, &args->error);
    args->failed = !maze;
    return maze && print_maze(maze);
}

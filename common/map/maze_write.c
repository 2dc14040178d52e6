#include "map/maze_write.h"

#include "map/formats.h"
#include "map/native_doors.h"
#include "map/spawn_points.h"

static void write_spots(bytes_t *out, const char *key, const pixel_t *spots, int32_t count)
{
    bytes_printf(out, "%s:", key);
    for (int32_t i = 0; i < count; i++) {
        bytes_printf(out, " %s", spot_text(spots[i]).text);
    }
    bytes_add_byte(out, '\n');
}

static void write_places(const maze_t *maze, bytes_t *out)
{
    write_spots(out, "start", &maze->start, 1);
    write_spots(out, "team starts", maze->team_starts, HEROES_MAX);
    write_spots(out, "fruit", &maze->fruit, 1);
    bytes_printf(out, "ghosts: %d\n", maze->ghosts);
    if (!maze->has_house) {
        write_spots(out, "homes", maze->homes, GHOSTS_MAX);
    }
    bytes_add_text(out, "scatter:");
    for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
        tile_t target = maze->scatter_targets[ghost];
        bytes_printf(out, " %d,%d", target.x, target.y);
    }
    bytes_add_byte(out, '\n');
}

void maze_write(const maze_t *maze, bytes_t *out)
{
    bytes_printf(out, NATIVE_FORMAT_TITLE " %d\n", NATIVE_FORMAT_VERSION);
    if (maze->name[0]) {
        bytes_printf(out, "name: %s\n", maze->name);
    }
    if (maze->sealed) {
        bytes_add_text(out, "tunnels: off\n");
    }
    if (!maze_is_larger_than_a_board(maze)) {
        write_places(maze, out);
    }
    native_doors_write(maze, out);
    bytes_add_byte(out, '\n');
    for (int32_t y = 0; y < maze->height; y++) {
        for (int32_t x = 0; x < maze->width; x++) {
            char symbol = native_symbol(maze_tile(maze, (tile_t){x, y}));
            /* Letters in the first row could make it look like a title. */
            if (symbol == ' ' && y > 0) {
                symbol = native_doors_symbol(maze, (tile_t){x, y});
            }
            /* A space at either end of a line would not survive every editor. */
            bool at_edge = x == 0 || x == maze->width - 1;
            bytes_add_byte(out, (uint8_t)(symbol == ' ' && at_edge ? '_' : symbol));
        }
        bytes_add_byte(out, '\n');
    }
}

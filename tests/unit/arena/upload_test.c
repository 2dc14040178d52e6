#include "protocol/maze_message.h"
#include "protocol/room.h"
#include "tests/support/mazes.h"
#include "tests/support/scenario.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

static void expect_refusal(span_t upload, const char *words)
{
    error_text_t error;
    cr_assert_null(maze_upload_read(upload, &error));
    cr_expect(strstr(error.text, words), "%s", error.text);
}

Test(upload, every_moving_ai_map_arrives_whole)
{
    for (int32_t i = 0; i < SCENARIOS; i++) {
        char path[64];
        snprintf(path, sizeof path, "nav/movingai/%s.map", SCENARIO_NAMES[i]);
        maze_t *sent = shared_maze(path);
        bytes_t upload = {0};
        error_text_t error;
        cr_assert(maze_upload_write(sent, &upload, &error), "%s: %s", path, error.text);
        maze_t *read = maze_upload_read(bytes_span(&upload), &error);
        cr_expect(read && maze_equal(sent, read), "%s", path);
        maze_destroy(sent);
        maze_destroy(read);
        bytes_free(&upload);
    }
}

/* 65 x 1 tiles, named "a", with floor at 1 and 64. The zlib stream is a stored one. */
static const uint8_t BITMAP[] = {0,    1, 65, 0, 1, 0, 1, 'a', 0x78, 0x01, 1, 9,    0, 0xF6,
                                 0xFF, 2, 0,  0, 0, 0, 0, 0,   0,    1,    0, 0x1C, 0, 0x04};

Test(upload, a_bitmap_keeps_its_form)
{
    error_text_t error;
    maze_t *maze = maze_upload_read((span_t){BITMAP, sizeof BITMAP}, &error);
    cr_assert(maze, "%s", error.text);
    cr_expect(maze->width == 65 && maze->height == 1 && strcmp(maze->name, "a") == 0);
    cr_expect(maze_count(maze, TILE_FLOOR) == 2 && maze_is_open(maze, (tile_t){1, 0}) &&
              maze_is_open(maze, (tile_t){64, 0}));
    maze_destroy(maze);
}

Test(upload, a_bitmap_that_is_cut_short_or_belies_its_size_is_refused)
{
    for (size_t size = 3; size < sizeof BITMAP; size++) {
        expect_refusal((span_t){BITMAP, size}, "damaged");
    }
    static const uint8_t changes[][2] = {{2, 64}, {2, 73}, {3, 255}, {4, 0}, {5, 255}, {6, 255}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        uint8_t changed[sizeof BITMAP];
        memcpy(changed, BITMAP, sizeof changed);
        changed[changes[i][0]] = changes[i][1];
        expect_refusal((span_t){changed, sizeof changed}, "damaged");
    }
}

Test(upload, a_pattern_that_packs_well_but_would_be_slow_to_mesh_is_refused_at_both_ends)
{
    maze_t *maze = maze_create(600, 600);
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        maze->tiles[i] = i % 2 && i / maze->width % 2 ? TILE_WALL : TILE_FLOOR;
    }
    bytes_t upload = {0};
    error_text_t error;
    cr_expect(!maze_upload_write(maze, &upload, &error) && strstr(error.text, "maze folder"));
    cr_expect_lt(upload.size, MAZE_UPLOAD_MAX);
    expect_refusal(bytes_span(&upload), "too intricate");
    maze_destroy(maze);
    bytes_free(&upload);
}

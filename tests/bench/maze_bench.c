/* What a server pays for a maze: drawing a random one, and reading one that a player sent. */
#include "map/maze_generate.h"
#include "map/maze_read.h"
#include "map/maze_write.h"

#include <stdio.h>
#include <time.h>

enum { RUNS = 2000 };

static double micros_each(clock_t since)
{
    return (double)(clock() - since) * 1e6 / CLOCKS_PER_SEC / RUNS;
}

static void measure(int32_t width, int32_t height)
{
    error_text_t error;
    clock_t start = clock();
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        maze_destroy(maze_generate(seed, width, height, &error));
    }
    double generate = micros_each(start);

    maze_t *maze = maze_generate(0, width, height, &error);
    bytes_t text = {0};
    maze_write(maze, &text);
    start = clock();
    for (int32_t run = 0; run < RUNS; run++) {
        maze_destroy(maze_read(bytes_span(&text), NULL, &error));
    }
    printf("%dx%d: generate %.0f us, read %.0f us of CPU time, %zu bytes\n", width, height,
           generate, micros_each(start), text.size);
    bytes_free(&text);
    maze_destroy(maze);
}

int main(void)
{
    measure(MAZE_GENERATE_WIDTH, MAZE_GENERATE_HEIGHT);
    measure(MAZE_PLAY_SIDE_MAX, MAZE_PLAY_SIDE_MAX);
    return 0;
}

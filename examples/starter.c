/* A Pacbattle bot: it walks to the nearest food by a way that keeps clear of ghosts, or as a
 * ghost to the hero. Build it with: cc -O2 -o starter starter.c -ljansson */
#include <assert.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 1024 };
static const char *const MOVES[] = {"up", "left", "down", "right"};
static const int DX[] = {0, -1, 0, 1}, DY[] = {-1, 0, 1, 0};
static char grid[SIDE][SIDE];
static struct step {
    int x, y, first;
} queue[SIDE * SIDE];

static int number(json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

static bool is(json_t *object, const char *key, const char *text)
{
    return strcmp(json_string_value(json_object_get(object, key)), text) == 0;
}

static const char *choose(json_t *state)
{
    json_t *maze = json_object_get(state, "maze");
    int height = (int)json_array_size(maze);
    int width = (int)json_string_length(json_array_get(maze, 0));
    assert(height > 0 && width > 0);
    for (int y = 0; y < height; y++) {
        memcpy(grid[y], json_string_value(json_array_get(maze, y)), width);
    }
    bool hero = is(json_object_get(state, "you"), "kind", "hero");
    json_t *others = json_object_get(state, hero ? "ghosts" : "heroes");
    for (size_t i = 0; i < json_array_size(others); i++) {
        json_t *other = json_array_get(others, i);
        int x = number(other, "x"), y = number(other, "y");
        if (!hero || is(other, "look", "blue")) {
            grid[y][x] = '!';
        }
        for (int move = 0; move < 4 && hero && is(other, "look", "normal"); move++) {
            grid[y][x] = grid[(y + DY[move] + height) % height][(x + DX[move] + width) % width] =
                '#';
        }
    }
    /* A breadth-first search, which walls up the tiles that it has seen. */
    json_t *from = json_object_get(state, "from");
    queue[0] = (struct step){number(from, "x"), number(from, "y"), 0};
    grid[queue[0].y][queue[0].x] = '#';
    for (int head = 0, count = 1; head < count; head++) {
        for (int move = 0; move < 4; move++) {
            int x = (queue[head].x + DX[move] + width) % width;
            int y = (queue[head].y + DY[move] + height) % height;
            int first = head ? queue[head].first : move;
            if (strchr(hero ? "!.o" : "!", grid[y][x])) {
                return MOVES[first];
            }
            if (grid[y][x] != '#') {
                grid[y][x] = '#';
                queue[count++] = (struct step){x, y, first};
            }
        }
    }
    return "none";
}

int main(void)
{
    /* The last state has a "result". A bot that learns would save after this loop. */
    for (json_t *state; (state = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL));) {
        const char *move = choose(state);
        printf("{\"move\":\"%s\",\"note\":\"going %s\"}\n", move, move);
        fflush(stdout);
        json_decref(state);
    }
}

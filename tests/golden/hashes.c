/* Prints a hash of every frame of scripted matches. hashes.sh compares them with hashes.txt. */
#include "map/maze_read.h"
#include "match/turn_state.h"
#include "tests/support/script.h"
#include "tests/support/small_mazes.h"
#include "tests/support/world_script.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { CLASSIC_FRAMES = 12000, SMALL_FRAMES = 3000, WORLD_FRAMES = 1800 };

static int32_t event_counts[EVENT_KINDS];

static bool step(script_t *script, match_t *match, events_t *events)
{
    return turn_has_throng(&match->turn) ? world_script_step(&script->rng, match, events)
                                         : script_step(script, match, events);
}

static void print_match(const char *name, const maze_t *maze, settings_t wanted, int32_t setup,
                        int32_t frames_max)
{
    uint64_t hash = hash_of(0, maze ? maze->width : 0, setup);
    match_t *match = script_match(wanted, maze, hash);
    const settings_t *settings = &match->settings;
    script_t script = {.rng.seed = hash, .style = setup % 2 ? SCRIPT_KEEN : SCRIPT_MOODY};
    events_t events;
    int32_t frames = 0;
    for (; frames < frames_max && step(&script, match, &events); frames++) {
        if (!turn_has_throng(&match->turn) ||
            frames % FRAMES_PER_TICK == 0) { /* a world's is slow to make */
            hash = hash_add(hash, (int64_t)(turn_hash(&match->map, &match->turn) >> 1));
        }
        for (const event_t *event = events.items; event < events.items + events.count; event++) {
            hash = hash_add(hash_of(hash, event->kind, event->actor), event->points);
            event_counts[event->kind]++;
        }
    }
    result_t result;
    match_result(match, &result);
    printf("%016" PRIx64 " rules=%d %s %s%s%s ghosts=%s level=%d frames=%d score=%d\n",
           hash_of(hash, result.winner, result.ending), rules_id_of(settings), name,
           MODE_NAMES[settings->mode], settings->rules ? "/" : "",
           settings->rules ? RULE_SET_NAMES[settings->rules] : "",
           GHOST_CHOICE_NAMES[settings->ghosts], result.level, frames, result.standings[0].score);
    match_destroy(match);
}

/* From the file, so that this program builds from the sources alone. */
static maze_t *read_shipped(const char *path)
{
    static uint8_t text[16 << 10];
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(text, 1, sizeof text, file) : 0;
    error_text_t error;
    maze_t *maze = maze_read((span_t){text, size}, NULL, &error);
    if (!file || fclose(file) != 0 || !maze) {
        fprintf(stderr, "cannot read %s\n", path);
        exit(EXIT_FAILURE);
    }
    return maze;
}

static void print_worlds(void)
{
    const settings_t swarm = {.mode = MODE_SWARM, .seats = 4, .side = 48, .throng = 150};
    const settings_t arena = {.mode = MODE_ARENA, .seats = 2, .throng = 40};
    maze_t *foundry = read_shipped(SOURCE_ROOT "/common/data/arenas/foundry.maze");
    print_match("random", NULL, swarm, 0, WORLD_FRAMES);
    print_match("random", NULL, (settings_t){.mode = MODE_SWARM, .level = 3}, 1, WORLD_FRAMES);
    print_match("foundry", foundry, arena, 0, WORLD_FRAMES);
    print_match("random", NULL, (settings_t){.mode = MODE_ARENA, .level = 3}, 1, WORLD_FRAMES);
    maze_destroy(foundry);
}

int main(void)
{
    for (int32_t i = -1; i < SMALL_MAZES; i++) {
        maze_t *maze = i < 0 ? read_shipped(SOURCE_ROOT "/common/data/mazes/classic.maze")
                             : small_maze(SMALL_MAZE_NAMES[i]);
        for (int32_t setup = 0; setup < SCRIPT_SETUPS; setup++) {
            print_match(i < 0 ? "classic" : SMALL_MAZE_NAMES[i], maze, script_setup(setup), setup,
                        i < 0 ? CLASSIC_FRAMES : SMALL_FRAMES);
        }
        maze_destroy(maze);
    }
    print_match("random", NULL, (settings_t){.rules = RULES_DUEL}, 1, CLASSIC_FRAMES);
    print_worlds();
    for (int32_t kind = 0; kind < EVENT_KINDS; kind++) {
        if (event_counts[kind] == 0) {
            fprintf(stderr, "no match had an event of kind %d, so no hash guards it\n", kind);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}

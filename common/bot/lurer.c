#include "bot/lurer.h"

#include "base/hash.h"
#include "sim/board/brain.h"

enum { GUESS_TILES_MAX = 48, SIGHT_TILES = 8, PINCER_TILES = 12, HURRY_FRAMES = 120 };

/* The hero's likely way from where he stands. */
typedef struct {
    int32_t count;
    uint16_t nodes[GUESS_TILES_MAX];
} guess_t;

static bool is_passed(const guess_t *guess, int32_t node)
{
    for (int32_t i = 0; i < guess->count; i++) {
        if (guess->nodes[i] == node) {
            return true;
        }
    }
    return false;
}

/* The dots along the best way on from a node, where the nearer ones count for more. */
static int32_t appeal(const bot_map_t *map, const dots_t *dots, const guess_t *guess, int32_t at,
                      dir_t dir, int32_t tiles)
{
    int32_t next = map->nodes[at].next[dir];
    const node_t *node = &map->nodes[next];
    bool has_dot = node->index >= 0 && dots_has(dots, node->index) && !is_passed(guess, next);
    int32_t best = 0;
    uint32_t dirs = tiles > 1 ? node_onward(node, dir) : 0;
    for (int32_t left = tiles - (dirs_fork(dirs) ? 2 : 1); dirs; dirs &= dirs - 1) {
        best = max_i32(best, appeal(map, dots, guess, next, dirs_first(dirs), left));
    }
    return has_dot * tiles + best;
}

static void guess_way(const bot_map_t *map, const observation_t *observation, int32_t here,
                      int32_t tiles, guess_t *guess)
{
    dir_t heading = observation->actors[0].dir;
    guess->count = 0;
    do {
        guess->nodes[guess->count++] = (uint16_t)here;
        uint32_t dirs = node_onward(&map->nodes[here], heading);
        dir_t way = dirs_first(dirs);
        int32_t best = -1;
        for (uint32_t rest = dirs_fork(dirs) ? dirs : 0; rest; rest &= rest - 1) {
            dir_t dir = dirs_first(rest);
            int32_t value = 2 * appeal(map, observation->dots, guess, here, dir, SIGHT_TILES) +
                            (dir == heading);
            if (value > best) {
                best = value;
                way = dir;
            }
        }
        heading = way;
        here = map->nodes[here].next[way];
    } while (guess->count < min_i32(tiles, GUESS_TILES_MAX));
}

static int32_t stray(const bot_map_t *map, int32_t node, int32_t tiles, uint64_t chance)
{
    dir_t heading = (dir_t)hash_below(chance, DIR_NONE);
    for (int32_t step = 0; step < tiles; step++) {
        uint32_t dirs = node_onward(&map->nodes[node], heading);
        heading = brain_any_exit(dirs, hash_add(chance, step));
        node = map->nodes[node].next[heading];
    }
    return node;
}

/* How many ghosts that can catch are within so many tiles of a tile. */
static int32_t threats_near(const observation_t *observation, tile_t tile, int32_t tiles)
{
    int32_t count = 0;
    for (int32_t actor = FIRST_GHOST; actor < ACTORS_MAX; actor++) {
        const actor_t *ghost = &observation->actors[actor];
        count += ghost->look == LOOK_NORMAL &&
                 tile_distance_squared(pixel_tile(ghost->at), tile) <= tiles * tiles;
    }
    return count;
}

/* Whether it must spend its lures now, to get them all placed. */
static bool is_short_of_time(const observation_t *observation)
{
    int32_t left = observation->clock_end - observation->frame - LURE_DELAY_FRAMES;
    return left < lures_left(&observation->lures) * HURRY_FRAMES;
}

bool bot_aim_lure(bot_map_t *map, const observation_t *observation, const lure_skill_t *skill,
                  tile_t *tile)
{
    const actor_t *hero = &observation->actors[0];
    int32_t here = bot_map_node(map, hero->at);
    if (here == NO_NODE ||
        threats_near(observation, pixel_tile(hero->at), 2 * WALK_SIDE_MAX) == 0) {
        return false;
    }
    if (skill->waits_for_pincer && !is_short_of_time(observation) &&
        threats_near(observation, pixel_tile(hero->at), PINCER_TILES) < 2) {
        return false;
    }
    guess_t guess;
    guess_way(map, observation, here, skill->lead_tiles, &guess);
    uint64_t chance = hash_of((uint64_t)observation->frame, hero->at.x, hero->at.y);
    int32_t aim = stray(map, guess.nodes[guess.count - 1],
                        hash_below(hash_add(chance, -1), skill->stray_tiles + 1), chance);
    *tile = node_tile(&map->nodes[aim]);
    return maze_is_open(map->maze, *tile);
}

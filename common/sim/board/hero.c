#include "sim/board/hero.h"

#include "sim/board/fright.h"
#include "sim/board/house.h"

pixel_t hero_start(const maze_t *maze, const sim_t *sim, int32_t index)
{
    if (sim->setup.lures) {
        return sim->setup.start;
    }
    int32_t heroes = sim->setup.heroes;
    return heroes > 1 ? maze->team_starts[(sim->setup.first_start + index) % heroes] : maze->start;
}

void hero_take_start(const sim_map_t *map, sim_t *sim, int32_t index)
{
    const maze_t *maze = map->maze;
    hero_t hero = {.at = hero_start(maze, sim, index), .dir = DIR_LEFT, .pause_beats = 1};
    if (sim->setup.heroes > 1) {
        /* Two take a mirrored pair of starts, and each faces its own side's edge. */
        hero.dir = 2 * hero.at.x < maze->width * TILE_PIXELS ? DIR_LEFT : DIR_RIGHT;
    }
    sim->heroes[index] = hero;
}

bool hero_may_eat(const sim_t *sim, uint8_t tile)
{
    return (tile & TILE_KIND_MASK) != TILE_PELLET || sim->setup.pellet_side == ANY_SIDE ||
           sim->setup.pellet_side == ((tile & MARK_SECOND_SIDE) != 0);
}

/* He turns wherever he is within his tile, and then drifts onto the centre line as he goes. That
 * diagonal is cornering, his one edge over the ghosts. */
void hero_step(const maze_t *maze, hero_t *hero, dir_t stick, uint32_t exits)
{
    tile_t tile = pixel_tile(hero->at);
    if (exits & dir_bit(stick)) {
        hero->dir = stick;
    }
    pixel_t centre = tile_centre(tile);
    int32_t dx = dir_dx(hero->dir);
    int32_t dy = dir_dy(hero->dir);
    bool centred = dx ? hero->at.x == centre.x : hero->at.y == centre.y;
    if (centred && !(exits & dir_bit(hero->dir))) {
        return;
    }
    hero->at.x += dx ? dx : sign_i32(centre.x - hero->at.x);
    hero->at.y += dy ? dy : sign_i32(centre.y - hero->at.y);
    hero->at = maze_wrap_pixel(maze, hero->at);
}

/* The arcade asks for the exact pixel. Cornering can miss a tile's centre, so there any will do. */
static bool touches_fruit(const maze_t *maze, pixel_t at)
{
    return pixel_equal(at, maze->fruit) || pixel_equal(tile_centre(pixel_tile(at)), maze->fruit);
}

static void eat(const sim_map_t *map, sim_t *sim, int32_t index, events_t *events)
{
    hero_t *hero = &sim->heroes[index];
    if (sim->fruit_frames > 0 && touches_fruit(map->maze, hero->at)) {
        sim->fruit_frames = 0;
        events_add(events, EVENT_FRUIT, index, sim_level(sim)->fruit_points);
    }
    tile_t tile = pixel_tile(hero->at);
    if (!dots_at(&sim->dots, map->maze, tile) || !hero_may_eat(sim, maze_tile(map->maze, tile))) {
        return;
    }
    dots_flip(&sim->dots, maze_index(map->maze, tile));
    sim->dots_left--;
    sim->edible_left--;
    house_count_dot(map, sim);
    if (maze_kind(map->maze, tile) == TILE_PELLET) {
        hero->pause_beats = PELLET_PAUSE_BEATS;
        events_add(events, EVENT_PELLET, index, PELLET_POINTS);
        fright_begin(map, sim, index);
    } else {
        hero->pause_beats = DOT_PAUSE_BEATS;
        events_add(events, EVENT_DOT, index, DOT_POINTS);
    }
}

void hero_beat(const sim_map_t *map, sim_t *sim, int32_t index, dir_t stick, events_t *events)
{
    hero_t *hero = &sim->heroes[index];
    if (hero->dead) {
        return;
    }
    if (hero->pause_beats > 0) {
        hero->pause_beats--;
        return;
    }
    const level_t *level = sim_level(sim);
    bool steps = fright_empowers(sim, hero)
                     ? speed_steps(level->fright_hero_speed, &hero->cursors[HERO_PACE_FRIGHT])
                     : speed_steps(level->hero_speed, &hero->cursors[HERO_PACE_NORMAL]);
    if (steps) {
        sim->idle_held = false;
        hero_step(map->maze, hero, stick, walk_exits(&map->walk, pixel_tile(hero->at)));
        eat(map, sim, index, events);
    }
}

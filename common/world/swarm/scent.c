#include "world/swarm/scent.h"

#include <string.h>

typedef struct {
    int32_t frames; /* from one order to the next */
    int32_t work;   /* in all that time */
    int32_t kept;   /* enough to go back two seconds, with a wrong guess or two among them */
} recipe_t;

static const recipe_t RECIPES[SCENTS] = {
    [SCENT_NEAR] = {30, 2400, SCENT_FIELDS_MAX},
    [SCENT_FAR] = {150, LABYRINTH_SIDE_MAX *LABYRINTH_SIDE_MAX, 4},
};

void scents_init(scents_t *scents, const corridors_t *corridors)
{
    *scents = (scents_t){.corridors = corridors};
    for (int32_t kind = 0; kind < SCENTS; kind++) {
        for (int32_t i = 0; i < RECIPES[kind].kept; i++) {
            scents->kept[kind][i].field = field_create(corridors->open_grid);
        }
    }
}

void scents_free(scents_t *scents)
{
    for (int32_t kind = 0; kind < SCENTS; kind++) {
        for (int32_t i = 0; i < RECIPES[kind].kept; i++) {
            field_destroy(scents->kept[kind][i].field);
        }
    }
}

static scent_order_t order_now(const sim_t *sim)
{
    scent_order_t order = {.shut_doors = sim->doors.shut};
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        bool plays = hero < sim->setup.heroes && !sim->heroes[hero].dead;
        order.goals[hero] = plays ? pixel_tile(sim->heroes[hero].at) : (tile_t){-1, -1};
    }
    return order;
}

void scents_start(swarm_state_t *state, const sim_t *sim)
{
    for (int32_t kind = 0; kind < SCENTS; kind++) {
        state->scents[kind].in_use = state->scents[kind].coming = order_now(sim);
    }
}

static void begin(scents_t *scents, kept_field_t *kept, const scent_order_t *order)
{
    const maze_t *maze = scents->corridors->maze;
    tile_t bars[DOORS_MAX];
    int32_t count = 0;
    for (int32_t i = 0; i < maze->door_count; i++) {
        bars[count] = maze->doors[i].tile;
        count += order->shut_doors >> i & 1;
    }
    field_begin_barred(kept->field, order->goals, HEROES_MAX, bars, count);
    kept->order = *order;
    kept->work_done = 0;
    scents->fields_begun++;
}

static const field_t *build(scents_t *scents, scent_kind_t kind, const scent_order_t *order,
                            int32_t work_due)
{
    kept_field_t *all = scents->kept[kind], *found = NULL, *oldest = all;
    for (kept_field_t *kept = all; !found && kept < all + RECIPES[kind].kept; kept++) {
        found = kept->last_used && memcmp(&kept->order, order, sizeof *order) == 0 ? kept : NULL;
        oldest = kept->last_used < oldest->last_used ? kept : oldest;
    }
    if (!found) {
        found = oldest;
        begin(scents, found, order);
    }
    found->last_used = ++scents->uses;
    if (found->work_done < work_due) {
        field_advance(found->field, &(work_t){work_due - found->work_done});
        found->work_done = work_due;
    }
    return found->field;
}

static int32_t whole_work(const scents_t *scents, scent_kind_t kind)
{
    return min_i32(RECIPES[kind].work, scents->corridors->open_tiles);
}

void scents_step(scents_t *scents, swarm_state_t *state, const sim_t *sim)
{
    for (scent_kind_t kind = 0; kind < SCENTS; kind++) {
        scent_t *scent = &state->scents[kind];
        int32_t frames = RECIPES[kind].frames, age = sim->frame % frames;
        if (age == 0) {
            *scent = (scent_t){.in_use = scent->coming, .coming = order_now(sim)};
        }
        build(scents, kind, &scent->coming, whole_work(scents, kind) * (age + 1) / frames);
    }
}

void scents_take_up(scents_t *scents, const swarm_state_t *state)
{
    for (scent_kind_t kind = 0; kind < SCENTS; kind++) {
        scents->in_use[kind] =
            build(scents, kind, &state->scents[kind].in_use, whole_work(scents, kind));
    }
}

whiff_t scents_at(const scents_t *scents, tile_t tile)
{
    for (scent_kind_t kind = 0; kind < SCENTS; kind++) {
        const field_t *field = scents->in_use[kind];
        path_cost_t cost = field_cost(field, tile);
        if (cost < 0) {
            continue;
        }
        whiff_t whiff = {.steps = (int32_t)min_i64(cost / COST_STRAIGHT, NO_SCENT - 1)};
        for (uint32_t ways = corridors_exits(scents->corridors, tile, 0); ways; ways &= ways - 1) {
            dir_t dir = (dir_t)__builtin_ctz(ways);
            path_cost_t next = field_cost(field, tile_step(tile, dir, 1));
            *(next >= 0 && next < cost ? &whiff.toward : &whiff.away) |= dir_bit(dir);
        }
        return whiff;
    }
    return (whiff_t){.steps = NO_SCENT};
}

field_t *scents_borrow_field(scents_t *scents)
{
    kept_field_t *kept = &scents->kept[SCENT_FAR][0];
    kept->last_used = 0;
    return kept->field;
}

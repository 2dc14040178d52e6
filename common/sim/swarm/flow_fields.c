#include "sim/swarm/flow_fields.h"

#include <string.h>

typedef struct {
    int32_t frames; /* from one key to the next */
    int32_t work;   /* in all that time */
    int32_t kept;   /* enough to go back two seconds, with a wrong guess or two among them */
} flow_budget_t;

static const flow_budget_t BUDGETS[FLOW_FIELDS] = {
    [FLOW_NEAR] = {30, 2400, FLOW_FIELDS_MAX},
    [FLOW_FAR] = {150, LABYRINTH_SIDE_MAX *LABYRINTH_SIDE_MAX, 4},
};

void flow_fields_init(flow_fields_t *flow_fields, const corridors_t *corridors)
{
    *flow_fields = (flow_fields_t){.corridors = corridors};
    for (int32_t kind = 0; kind < FLOW_FIELDS; kind++) {
        for (int32_t i = 0; i < BUDGETS[kind].kept; i++) {
            flow_fields->kept[kind][i].field = field_create(corridors->open_grid);
        }
    }
}

void flow_fields_free(flow_fields_t *flow_fields)
{
    for (int32_t kind = 0; kind < FLOW_FIELDS; kind++) {
        for (int32_t i = 0; i < BUDGETS[kind].kept; i++) {
            field_destroy(flow_fields->kept[kind][i].field);
        }
    }
}

static flow_order_t key_now(const sim_t *sim)
{
    flow_order_t key = {.shut_doors = sim->doors.shut};
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        bool plays = hero < sim->setup.heroes && !sim->heroes[hero].dead;
        key.goals[hero] = plays ? pixel_tile(sim->heroes[hero].at) : (tile_t){-1, -1};
    }
    return key;
}

void flow_fields_start(swarm_state_t *state, const sim_t *sim)
{
    for (int32_t kind = 0; kind < FLOW_FIELDS; kind++) {
        state->flow_fields[kind].in_use = state->flow_fields[kind].coming = key_now(sim);
    }
}

static void begin(flow_fields_t *flow_fields, kept_field_t *kept, const flow_order_t *key)
{
    const maze_t *maze = flow_fields->corridors->maze;
    tile_t bars[DOORS_MAX];
    int32_t count = 0;
    for (int32_t i = 0; i < maze->door_count; i++) {
        bars[count] = maze->doors[i].tile;
        count += key->shut_doors >> i & 1;
    }
    field_begin_barred(kept->field, key->goals, HEROES_MAX, bars, count);
    kept->key = *key;
    kept->work_done = 0;
    flow_fields->fields_begun++;
}

static const distance_field_t *build(flow_fields_t *flow_fields, flow_kind_t kind,
                                     const flow_order_t *key, int32_t work_due)
{
    kept_field_t *all = flow_fields->kept[kind], *found = NULL, *oldest = all;
    for (kept_field_t *kept = all; !found && kept < all + BUDGETS[kind].kept; kept++) {
        found = kept->last_used && memcmp(&kept->key, key, sizeof *key) == 0 ? kept : NULL;
        oldest = kept->last_used < oldest->last_used ? kept : oldest;
    }
    if (!found) {
        found = oldest;
        begin(flow_fields, found, key);
    }
    found->last_used = ++flow_fields->uses;
    if (found->work_done < work_due) {
        field_advance(found->field, &(work_t){work_due - found->work_done});
        found->work_done = work_due;
    }
    return found->field;
}

static int32_t whole_work(const flow_fields_t *flow_fields, flow_kind_t kind)
{
    return min_i32(BUDGETS[kind].work, flow_fields->corridors->open_tiles);
}

void flow_fields_step(flow_fields_t *flow_fields, swarm_state_t *state, const sim_t *sim)
{
    for (flow_kind_t kind = 0; kind < FLOW_FIELDS; kind++) {
        flow_t *flow = &state->flow_fields[kind];
        int32_t frames = BUDGETS[kind].frames, age = sim->frame % frames;
        if (age == 0) {
            *flow = (flow_t){.in_use = flow->coming, .coming = key_now(sim)};
        }
        build(flow_fields, kind, &flow->coming, whole_work(flow_fields, kind) * (age + 1) / frames);
    }
}

void flow_fields_take_up(flow_fields_t *flow_fields, const swarm_state_t *state)
{
    for (flow_kind_t kind = 0; kind < FLOW_FIELDS; kind++) {
        flow_fields->in_use[kind] = build(flow_fields, kind, &state->flow_fields[kind].in_use,
                                          whole_work(flow_fields, kind));
    }
}

flow_sample_t flow_fields_at(const flow_fields_t *flow_fields, tile_t tile)
{
    for (flow_kind_t kind = 0; kind < FLOW_FIELDS; kind++) {
        const distance_field_t *field = flow_fields->in_use[kind];
        path_cost_t cost = field_cost(field, tile);
        if (cost < 0) {
            continue;
        }
        flow_sample_t sample = {.steps = (int32_t)min_i64(cost / COST_STRAIGHT, NO_FLOW - 1)};
        for (uint32_t ways = corridors_exits(flow_fields->corridors, tile, 0); ways;
             ways &= ways - 1) {
            dir_t dir = dirs_first(ways);
            path_cost_t next = field_cost(field, tile_step(tile, dir, 1));
            *(next >= 0 && next < cost ? &sample.toward : &sample.away) |= dir_bit(dir);
        }
        return sample;
    }
    return (flow_sample_t){.steps = NO_FLOW};
}

distance_field_t *flow_fields_borrow_field(flow_fields_t *flow_fields)
{
    kept_field_t *kept = &flow_fields->kept[FLOW_FAR][0];
    kept->last_used = 0;
    return kept->field;
}

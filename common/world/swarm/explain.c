/* The swarm's part of the minds overlay. */
#include "world/swarm/swarm.h"

enum { STEPS_PER_BAND = 2 };

static void sketch_field(const swarm_t *swarm, sketch_t *sketch)
{
    scents_take_up(&swarm->cache->scents, swarm->state);
    for (int32_t i = 0; i < SKETCH_WIDTH * SKETCH_HEIGHT; i++) {
        tile_t tile = {sketch->corner.x + i % SKETCH_WIDTH, sketch->corner.y + i / SKETCH_WIDTH};
        whiff_t whiff = scents_at(&swarm->cache->scents, tile);
        if (whiff.toward) {
            sketch->flow[i] = sketch_flow((dir_t)__builtin_ctz(whiff.toward),
                                          min_i32(whiff.steps / STEPS_PER_BAND, SKETCH_BANDS - 1));
        }
    }
}

/* A leg for each straight part of what is left of the route. */
static void sketch_leader(const swarm_leader_t *leader, int32_t owner, sketch_t *sketch)
{
    pixel_t from = leader_pixel(leader);
    sketch_add_word(sketch, owner, from, LEADER_ACTION_NAMES[leader->action]);
    if (leader->route_steps == 0) {
        return;
    }
    sketch_add(sketch, SKETCH_GOAL, owner, tile_centre(leader->goal), tile_centre(leader->goal));
    tile_t tile = leader->ahead;
    dir_t heading = (dir_t)leader->dir;
    for (int32_t step = leader->route_taken; step <= leader->route_steps; step++) {
        dir_t dir = step < leader->route_steps ? leader_route_dir(leader, step) : DIR_NONE;
        if (dir != heading && !pixel_equal(from, tile_centre(tile))) {
            sketch_add(sketch, SKETCH_PATH, owner, from, tile_centre(tile));
            from = tile_centre(tile);
        }
        heading = dir;
        tile = tile_step(tile, dir, 1);
    }
}

static void sketch_clusters(const swarm_t *swarm, sketch_t *sketch)
{
    int32_t count;
    const cluster_t *all =
        hpa_clusters(corridors_clusters(swarm->corridors, swarm_barred_doors(swarm)), &count);
    for (const cluster_t *cluster = all; cluster < all + count; cluster++) {
        tile_t end = {cluster->origin.x + CLUSTER_PITCH, cluster->origin.y + CLUSTER_PITCH};
        tile_t corner = {min_i32(end.x, swarm->maze->width - 1),
                         min_i32(end.y, swarm->maze->height - 1)};
        sketch_add(sketch, SKETCH_CLUSTER, SKETCH_ANYONE, tile_centre(cluster->origin),
                   tile_centre(corner));
        for (int32_t i = 0; i < cluster->portal_count; i++) {
            tile_t site = cluster->sites[i];
            if (site.x < end.x && site.y < end.y) { /* the rest are the next cluster's too */
                sketch_add(sketch, SKETCH_PORTAL, SKETCH_ANYONE, tile_centre(site),
                           tile_centre(site));
            }
        }
    }
}

void swarm_explain(const world_t *world, const sim_t *sim, sketch_t *sketch)
{
    swarm_t swarm = swarm_of(world, sim);
    sketch_field(&swarm, sketch);
    for (int32_t i = 0; i < world->maze->ghosts; i++) {
        sketch_leader(&swarm.state->leaders[i], i, sketch);
    }
    sketch_clusters(&swarm, sketch);
}

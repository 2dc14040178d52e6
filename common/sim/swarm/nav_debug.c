/* The swarm's part of the minds overlay. */
#include "sim/swarm/swarm.h"

enum { STEPS_PER_BAND = 2 };

static void nav_debug_field(const swarm_t *swarm, nav_debug_t *nav_debug)
{
    flow_fields_take_up(&swarm->cache->flow_fields, swarm->state);
    for (int32_t i = 0; i < NAV_DEBUG_WIDTH * NAV_DEBUG_HEIGHT; i++) {
        tile_t tile = {nav_debug->corner.x + i % NAV_DEBUG_WIDTH,
                       nav_debug->corner.y + i / NAV_DEBUG_WIDTH};
        flow_sample_t sample = flow_fields_at(&swarm->cache->flow_fields, tile);
        if (sample.toward) {
            nav_debug->flow[i] =
                nav_debug_flow((dir_t)__builtin_ctz(sample.toward),
                               min_i32(sample.steps / STEPS_PER_BAND, NAV_DEBUG_BANDS - 1));
        }
    }
}

/* A leg for each straight part of what is left of the route. */
static void nav_debug_leader(const swarm_leader_t *leader, int32_t owner, nav_debug_t *nav_debug)
{
    pixel_t from = leader_pixel(leader);
    nav_debug_add_word(nav_debug, owner, from, LEADER_ACTION_NAMES[leader->action]);
    if (leader->route_steps == 0) {
        return;
    }
    nav_debug_add(nav_debug, NAV_DEBUG_GOAL, owner, tile_centre(leader->goal),
                  tile_centre(leader->goal));
    tile_t tile = leader->ahead;
    dir_t heading = (dir_t)leader->dir;
    for (int32_t step = leader->route_taken; step <= leader->route_steps; step++) {
        dir_t dir = step < leader->route_steps ? leader_route_dir(leader, step) : DIR_NONE;
        if (dir != heading && !pixel_equal(from, tile_centre(tile))) {
            nav_debug_add(nav_debug, NAV_DEBUG_PATH, owner, from, tile_centre(tile));
            from = tile_centre(tile);
        }
        heading = dir;
        tile = tile_step(tile, dir, 1);
    }
}

static void nav_debug_clusters(const swarm_t *swarm, nav_debug_t *nav_debug)
{
    int32_t count;
    const cluster_t *all =
        hpa_clusters(corridors_clusters(swarm->corridors, swarm_barred_doors(swarm)), &count);
    for (const cluster_t *cluster = all; cluster < all + count; cluster++) {
        tile_t end = {cluster->origin.x + CLUSTER_PITCH, cluster->origin.y + CLUSTER_PITCH};
        tile_t corner = {min_i32(end.x, swarm->maze->width - 1),
                         min_i32(end.y, swarm->maze->height - 1)};
        nav_debug_add(nav_debug, NAV_DEBUG_CLUSTER, NAV_DEBUG_ANYONE, tile_centre(cluster->origin),
                      tile_centre(corner));
        for (int32_t i = 0; i < cluster->portal_count; i++) {
            tile_t site = cluster->sites[i];
            if (site.x < end.x && site.y < end.y) { /* the rest are the next cluster's too */
                nav_debug_add(nav_debug, NAV_DEBUG_PORTAL, NAV_DEBUG_ANYONE, tile_centre(site),
                              tile_centre(site));
            }
        }
    }
}

void swarm_explain(const world_t *world, const sim_t *sim, nav_debug_t *nav_debug)
{
    swarm_t swarm = swarm_of(world, sim);
    nav_debug_field(&swarm, nav_debug);
    for (int32_t i = 0; i < world->maze->ghosts; i++) {
        nav_debug_leader(&swarm.state->leaders[i], i, nav_debug);
    }
    nav_debug_clusters(&swarm, nav_debug);
}

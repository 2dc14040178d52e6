/* A navigation mesh: the places where an agent's centre may be, as convex polygons of one cost
 * each. Walls lie along the axes, so the polygons are rectangles.
 *
 * A mesh depends on the tiles' costs alone, never on the order of changes or on earlier searches.
 * To roll a game back, set the tiles as they were and refresh. */
#pragma once

#include "nav/mesh/ground.h"

enum { NAVMESH_NO_LIMIT = INT32_MAX };

/* Holds the memory for any number of searches. It keeps no pointer to the maze. */
typedef struct navmesh navmesh_t;

typedef struct {
    vec_t from, to;
    int32_t work_limit; /* how many polygons the search may expand */
    bounds_t shunned;   /* a polygon that this cuts in two is a last resort; zeroed for none */
} mesh_query_t;

typedef enum {
    ROUTE_NONE, /* an end is off the mesh, or there is no way between them */
    ROUTE_FOUND,
    ROUTE_PARTIAL, /* the work ran out: it leads to the place nearest the goal that was reached */
} mesh_route_kind_t;

typedef struct {
    mesh_route_kind_t kind;
    const vec_t *corners; /* after the start, up to the end; valid until the mesh is next used */
    int32_t corner_count;
    int32_t work;
} mesh_route_t;

/* Routes stay `radius` from the walls along both axes, so a gap must be wider than twice that. The
 * radius is from 0 to NAVMESH_RADIUS_MAX. */
navmesh_t *navmesh_create(const maze_t *maze, int32_t radius);
void navmesh_destroy(navmesh_t *mesh);

/* A mesh that is built over many frames: each call does one of so many shares of the sectors. It
 * has only its ground until a refresh, which does whatever is left, with the same result. */
navmesh_t *navmesh_begin(const maze_t *maze, int32_t radius);
void navmesh_build_share(navmesh_t *mesh, int32_t shares);

const ground_t *navmesh_ground(const navmesh_t *mesh);
int32_t navmesh_radius(const navmesh_t *mesh);

/* Change any number of tiles, then refresh before the mesh is used again. That rebuilds only the
 * sectors near tiles that differ, and returns how many. */
void navmesh_set_cost(navmesh_t *mesh, tile_t tile, uint8_t cost);
int32_t navmesh_refresh(navmesh_t *mesh);

/* Sets memory aside for changes around a tile. A refresh allocates only when it outgrows that. */
void navmesh_expect_change(navmesh_t *mesh, tile_t tile);

/* Moves a point to the nearest place on the mesh. False if there is none within `reach`. */
bool navmesh_snap(const navmesh_t *mesh, vec_t *point, int32_t reach);

/* Allocates nothing. */
mesh_route_t navmesh_route(navmesh_t *mesh, mesh_query_t query);

/* Each leg is rounded up, so that no route seems shorter than it is. */
int64_t mesh_route_length(vec_t from, mesh_route_t route);

/* Lists up to `most` of the polygons that touch an area, and returns how many. */
int32_t navmesh_polygons_in(const navmesh_t *mesh, bounds_t area, bounds_t *boxes, int32_t most);

/* A* over polygons. Measuring between the middles of portals would misjudge long polygons badly, so
 * each node carries the funnel of the way that reached it, and is priced by the taut line. */
#include "nav/mesh/navmesh.h"
#include "nav/mesh/polygons.h"

#include <stdlib.h>

enum { SHUNNED_TOLL = 256 * FIXED_ONE };

typedef struct {
    navmesh_t *mesh;
    mesh_query_t query;
    const polygon_t *goal;
} mesh_search_t;

/* Within 0.3% of the distance, with no root: a circle is taken for a polygon of 32 sides. */
static inline int64_t rough_distance(vec_t a, vec_t b)
{
    int64_t dx = abs(a.x - b.x), dy = abs(a.y - b.y);
    int64_t more = max_i64(dx, dy), less = min_i64(dx, dy);
    return max_i64(max_i64(1022 * more + 101 * less, 982 * more + 298 * less),
                   max_i64(905 * more + 484 * less, 794 * more + 651 * less)) >>
           10;
}

/* Where the shortest line from one point to another touches y = 0: the value of x. */
static inline int32_t touch_axis(int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y)
{
    int64_t before = abs(from_y), after = abs(to_y);
    return before == 0 ? from_x : from_x + (int32_t)((to_x - from_x) * before / (before + after));
}

/* The point of a portal that makes the way from one point to another shortest. */
static inline vec_t best_crossing(mesh_portal_t portal, vec_t from, vec_t to)
{
    vec_t a = portal.left, b = portal.right;
    if (a.y == b.y) {
        int32_t x = touch_axis(from.x, from.y - a.y, to.x, to.y - a.y);
        return (vec_t){clamp_i32(x, min_i32(a.x, b.x), max_i32(a.x, b.x)), a.y};
    }
    int32_t y = touch_axis(from.y, from.x - a.x, to.y, to.x - a.x);
    return (vec_t){a.x, clamp_i32(y, min_i32(a.y, b.y), max_i32(a.y, b.y))};
}

static bool cuts_in_two(bounds_t blade, bounds_t box)
{
    if (blade.high.x <= box.low.x || blade.low.x >= box.high.x || blade.high.y <= box.low.y ||
        blade.low.y >= box.high.y) {
        return false;
    }
    return (blade.low.x <= box.low.x && blade.high.x >= box.high.x) ||
           (blade.low.y <= box.low.y && blade.high.y >= box.high.y);
}

static int32_t node_number(const navmesh_t *mesh, polygon_id_t id)
{
    return mesh->sectors[id.sector].first_polygon + id.index;
}

static inline void move_apex(mesh_way_t *way, vec_t apex, uint8_t cost)
{
    way->apex_cost += rough_distance(way->funnel.apex, apex) * cost;
    way->funnel = (funnel_t){apex, apex, apex};
}

/* Of the portals since a new apex only the latest is known, so this may cut a corner slightly. */
static inline mesh_way_t pass_through(const mesh_node_t *node, mesh_portal_t portal, uint8_t cost)
{
    mesh_way_t way = node->way;
    funnel_bend_t bend = funnel_narrow(&way.funnel, portal);
    if (bend == FUNNEL_OPEN) {
        return way;
    }
    bool left = bend == FUNNEL_BENDS_LEFT;
    move_apex(&way, left ? way.funnel.left : way.funnel.right, cost);
    vec_t post = left ? node->entrance->portal.left : node->entrance->portal.right;
    int64_t side = funnel_side(&way.funnel, post, left ? portal.right : portal.left);
    if (left ? side < 0 : side > 0) {
        move_apex(&way, post, cost);
    }
    way.funnel.left = portal.left;
    way.funnel.right = portal.right;
    return way;
}

static inline bool is_closed(const navmesh_t *mesh, polygon_id_t id)
{
    return mesh->nodes[node_number(mesh, id)].closed_in == mesh->searches;
}

/* Most slivers along a wall lead only back to where the search has been. */
static inline bool leads_on(const navmesh_t *mesh, polygon_id_t id)
{
    const polygon_t *polygon = mesh_polygon(mesh, id);
    const mesh_link_t *links = sector_link_at(&mesh->sectors[id.sector], polygon->first_link);
    for (int32_t i = 0; i < polygon->link_count; i++) {
        if (!is_closed(mesh, links[i].to)) {
            return true;
        }
    }
    return false;
}

static inline void follow(const mesh_search_t *search, int32_t from, uint8_t cost,
                          const mesh_link_t *link)
{
    navmesh_t *mesh = search->mesh;
    const polygon_t *polygon = mesh_polygon(mesh, link->to);
    if (is_closed(mesh, link->to) || (polygon != search->goal && !leads_on(mesh, link->to))) {
        return;
    }
    mesh_way_t way = pass_through(&mesh->nodes[from], link->portal, cost);
    vec_t crossing = best_crossing(link->portal, way.funnel.apex, search->query.to);
    if (polygon->cost != cost) {
        move_apex(&way, crossing, cost);
    }
    way.apex_cost += cuts_in_two(search->query.shunned, polygon->box) ? SHUNNED_TOLL : 0;
    int64_t rest = rough_distance(crossing, search->query.to);
    int64_t total = way.apex_cost + rough_distance(way.funnel.apex, crossing) * cost +
                    rest * (polygon == search->goal ? polygon->cost : GROUND_PLAIN);
    int32_t number = node_number(mesh, link->to);
    mesh_node_t *node = &mesh->nodes[number];
    if (node->seen_in != mesh->searches || total < node->total) {
        *node = (mesh_node_t){mesh->searches, 0, total, way, from, link};
        open_list_push(&mesh->open, (open_entry_t){total, (int32_t)rest, number});
    }
}

static void expand(const mesh_search_t *search, int32_t number, polygon_id_t id)
{
    const sector_t *sector = &search->mesh->sectors[id.sector];
    const polygon_t *polygon = sector_polygon(sector, id.index);
    search->mesh->nodes[number].closed_in = search->mesh->searches;
    for (int32_t i = 0; i < polygon->link_count; i++) {
        follow(search, number, polygon->cost, sector_link_at(sector, polygon->first_link + i));
    }
}

static void begin_search(navmesh_t *mesh, int32_t start, vec_t from)
{
    if (mesh->searches == UINT32_MAX) {
        mesh->searches = 0;
        for (int32_t i = 0; i < mesh->node_capacity; i++) {
            mesh->nodes[i].seen_in = mesh->nodes[i].closed_in = 0;
        }
    }
    mesh->nodes[start] =
        (mesh_node_t){.seen_in = ++mesh->searches, .way.funnel = {from, from, from}};
    mesh->open.count = 0;
    open_list_push(&mesh->open, (open_entry_t){.remaining = INT32_MAX, .node = start});
}

static int32_t pull_taut(navmesh_t *mesh, int32_t last, vec_t from, vec_t to)
{
    mesh_portal_t *end = mesh->corridor + mesh->node_capacity, *first = end;
    *--first = (mesh_portal_t){to, to};
    for (int32_t at = last; mesh->nodes[at].entrance; at = mesh->nodes[at].parent) {
        *--first = mesh->nodes[at].entrance->portal;
    }
    return funnel_pull(from, first, (int32_t)(end - first), mesh->corners);
}

mesh_route_t navmesh_route(navmesh_t *mesh, mesh_query_t query)
{
    polygon_id_t start, goal;
    if (!mesh_locate(mesh, query.from, &start) || !mesh_locate(mesh, query.to, &goal) ||
        mesh->regions[mesh_island(mesh, start)] != mesh->regions[mesh_island(mesh, goal)]) {
        return (mesh_route_t){.kind = ROUTE_NONE};
    }
    mesh_search_t search = {mesh, query, mesh_polygon(mesh, goal)};
    mesh_route_t route = {.kind = ROUTE_PARTIAL, .corners = mesh->corners};
    int32_t goal_number = node_number(mesh, goal);
    open_entry_t nearest = {.remaining = INT32_MAX, .node = node_number(mesh, start)};
    begin_search(mesh, nearest.node, query.from);
    for (;;) {
        open_entry_t entry = open_list_pop(&mesh->open);
        const mesh_node_t *node = &mesh->nodes[entry.node];
        if (entry.node == goal_number) {
            route.kind = ROUTE_FOUND;
            nearest = entry;
            break;
        }
        if (node->closed_in == mesh->searches) {
            continue;
        }
        nearest = entry.remaining < nearest.remaining ? entry : nearest;
        if (route.work >= query.work_limit) {
            break;
        }
        route.work++;
        expand(&search, entry.node, node->entrance ? node->entrance->to : start);
    }
    const mesh_link_t *entrance = mesh->nodes[nearest.node].entrance;
    vec_t end = bounds_nearest(mesh_polygon(mesh, entrance ? entrance->to : start)->box, query.to);
    route.corner_count = pull_taut(mesh, nearest.node, query.from, end);
    return route;
}

int64_t mesh_route_length(vec_t from, mesh_route_t route)
{
    int64_t length = 0;
    for (int32_t i = 0; i < route.corner_count; from = route.corners[i++]) {
        int64_t squared = vec_distance_squared(from, route.corners[i]);
        length += squared == 0 ? 0 : square_root(squared - 1) + 1;
    }
    return length;
}

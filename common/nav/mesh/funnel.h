/* The funnel algorithm. Given the edges that a route crosses, it finds the shortest line through
 * them, like a string pulled tight. */
#pragma once

#include "base/fixed.h"

/* The edge between two polygons, as one who crosses it sees it. */
typedef struct {
    vec_t left, right;
} mesh_portal_t;

/* What can be seen from the last corner through the portals since. */
typedef struct {
    vec_t apex, left, right;
} funnel_t;

typedef enum { FUNNEL_OPEN, FUNNEL_BENDS_LEFT, FUNNEL_BENDS_RIGHT } funnel_bend_t;

/* Positive when the point is to the right of the line from the apex through `edge`. */
static inline int64_t funnel_side(const funnel_t *funnel, vec_t edge, vec_t point)
{
    return vec_cross(vec_sub(edge, funnel->apex), vec_sub(point, funnel->apex));
}

/* Narrows the funnel to a portal. If that is wholly out of sight, it leaves the funnel alone and
 * says which side is in the way. */
static inline funnel_bend_t funnel_narrow(funnel_t *funnel, mesh_portal_t portal)
{
    bool left_narrows = funnel_side(funnel, funnel->left, portal.left) >= 0;
    bool right_narrows = funnel_side(funnel, funnel->right, portal.right) <= 0;
    if (right_narrows && funnel_side(funnel, funnel->left, portal.right) < 0) {
        return FUNNEL_BENDS_LEFT;
    }
    if (left_narrows && funnel_side(funnel, funnel->right, portal.left) > 0) {
        return FUNNEL_BENDS_RIGHT;
    }
    funnel->left = left_narrows ? portal.left : funnel->left;
    funnel->right = right_narrows ? portal.right : funnel->right;
    return FUNNEL_OPEN;
}

/* The shortest line from a point through the portals, of which the last is the end: a single point.
 * Writes at most one corner for each portal, and returns how many. */
int32_t funnel_pull(vec_t from, const mesh_portal_t *portals, int32_t count, vec_t *corners);

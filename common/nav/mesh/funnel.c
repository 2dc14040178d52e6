#include "nav/mesh/funnel.h"

int32_t funnel_pull(vec_t from, const mesh_portal_t *portals, int32_t count, vec_t *corners)
{
    funnel_t funnel = {from, from, from};
    int32_t corner_count = 0, left_at = 0, right_at = 0;
    for (int32_t i = 0; i < count; i++) {
        funnel_bend_t bend = funnel_narrow(&funnel, portals[i]);
        if (bend == FUNNEL_OPEN) {
            left_at = vec_equal(funnel.left, portals[i].left) ? i : left_at;
            right_at = vec_equal(funnel.right, portals[i].right) ? i : right_at;
        } else {
            vec_t corner = bend == FUNNEL_BENDS_LEFT ? funnel.left : funnel.right;
            corners[corner_count++] = corner;
            funnel = (funnel_t){corner, corner, corner};
            i = bend == FUNNEL_BENDS_LEFT ? left_at : right_at;
        }
    }
    corners[corner_count++] = portals[count - 1].left;
    return corner_count;
}

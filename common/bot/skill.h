/* The numbers that make a board's bots easy or hard. All of them think in the same way, within a
 * player's limits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    CHASE_BY_EYE,  /* in a straight line, like the arcade's ghosts */
    CHASE_BY_PATH, /* by the shortest way */
    CHASE_AHEAD,   /* to where the hero is going, and away from a pellet that he is about to eat */
} chase_t;

typedef struct {
    int32_t lapse_percent; /* of the time, the stick is left as it is */
    int32_t notice_tiles;  /* others who are further off are overlooked */
    int32_t route_tiles;   /* how far it thinks ahead */
    int32_t routes;        /* how many ways it compares in each direction */
    int32_t margin_frames; /* a ghost that passes within this time is a near miss */
    bool sees_pincers;     /* it knows how each ghost hunts */

    int32_t fear_points;  /* what it would pay not to die */
    int32_t prey_points;  /* what a blue ghost or a helpless rival seems worth */
    int32_t bait_percent; /* of the points for the ghosts near a pellet, added to its worth */
    int32_t early_pellet_points; /* also added, while there is time to spare */
    int32_t late_pellet_points;  /* or this, when there is none */
    int32_t random_points;       /* how much one dot may appeal more than another */

    chase_t chase; /* when it steers a ghost */
} skill_t;

/* How well it places the lures of a duel. All zero for a bot that places none. */
typedef struct {
    int32_t lead_tiles;    /* how far along the hero's likely way it aims */
    int32_t stray_tiles;   /* how far its aim may be off */
    int32_t wait_frames;   /* between two lures, beyond the least that every bot waits */
    bool waits_for_pincer; /* while it has time, it keeps a lure until a ghost can cut him off */
} lure_skill_t;

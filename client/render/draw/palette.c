#include "client/render/draw/palette.h"

#include "client/render/draw/accessibility.h"

/* The seats, and then the ghosts. None of the seats' colours is a ghost's. The second set differs
 * in lightness and between blue and yellow, which red-green colour blindness leaves alone. */
static const colour_t ACTOR_COLOURS[2][SEATS_MAX + GHOSTS_MAX] = {
    {0xFFFFDD33, 0xFF52F07A, 0xFFB98AFF, 0xFFF2F4FF, 0xFFFF3B47, 0xFFFF9AD9, 0xFF3DE0F5,
     0xFFFF9F38},
    {0xFFFFE23D, 0xFF4FA8FF, 0xFFE8742A, 0xFFF4F6FF, 0xFFE0521F, 0xFFFFD3F0, 0xFF2FB4F0,
     0xFFFFBE2E},
};

colour_t seat_colour(int32_t seat)
{
    return ACTOR_COLOURS[accessibility_now().colour_blind]
                        [seat >= 0 && seat < SEATS_MAX ? seat : 0];
}

colour_t ghost_colour(int32_t ghost)
{
    return ACTOR_COLOURS[accessibility_now().colour_blind][SEATS_MAX + ghost];
}

int32_t palette_badge(colour_t colour)
{
    for (int32_t badge = 0; accessibility_now().colour_blind && badge < SEATS_MAX + GHOSTS_MAX;
         badge++) {
        if ((ACTOR_COLOURS[true][badge] ^ colour) << 8 == 0) {
            return badge;
        }
    }
    return NO_BADGE;
}

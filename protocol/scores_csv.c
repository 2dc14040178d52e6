#include "protocol/scores_csv.h"

#include "base/text.h"

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

void scores_add_csv(bytes_t *out, const scores_player_t *players, size_t count)
{
    /* The name leads, so that its quotes hold even where a spreadsheet splits at semicolons. */
    bytes_add_text(
        out,
        "name,rank,rating,deviation,provisional,matches,wins,draws,losses,best_score,guest,bot\n");
    for (const scores_player_t *player = players; count > 0; player++, count--) {
        text_add_csv(out, player->name);
        bytes_printf(out, ",%d,", player->rank);
        if (player->rated_matches > 0) {
            bytes_printf(out, "%d,%d", player->rating, player->deviation);
        } else {
            bytes_add_byte(out, ',');
        }
        bytes_printf(out, ",%s,%d,%d,%d,%d,%d,%s,%s\n", truth(player->provisional), player->matches,
                     player->wins, player->draws, player->losses, player->best_score,
                     truth(player->kind == PLAYER_GUEST), truth(player->is_program));
    }
}

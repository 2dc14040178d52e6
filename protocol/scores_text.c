#include "protocol/scores_text.h"

#include "base/text.h"

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

void scores_add_json_player(bytes_t *out, const scores_player_t *player)
{
    bytes_add_text(out, "{\"name\":");
    text_add_json(out, player->name);
    bytes_printf(out, ",\"rank\":%d,", player->rank);
    if (player->rated_matches > 0) {
        bytes_printf(out, "\"rating\":%d,\"deviation\":%d", player->rating, player->deviation);
    } else {
        bytes_add_text(out, "\"rating\":null,\"deviation\":null");
    }
    bytes_printf(out,
                 ",\"provisional\":%s,\"matches\":%d,\"wins\":%d,\"draws\":%d,\"losses\":%d,"
                 "\"best_score\":%d,\"guest\":%s,\"bot\":%s}",
                 truth(player->provisional), player->matches, player->wins, player->draws,
                 player->losses, player->best_score, truth(player->kind == PLAYER_GUEST),
                 truth(player->is_program));
}

void scores_add_json(bytes_t *out, const scores_player_t *players, size_t count)
{
    bytes_add_byte(out, '[');
    for (size_t i = 0; i < count; i++) {
        bytes_add_text(out, i ? "," : "");
        scores_add_json_player(out, &players[i]);
    }
    bytes_add_text(out, "]\n");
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

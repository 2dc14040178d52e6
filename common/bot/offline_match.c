#include "bot/offline_match.h"

#include "base/numbers.h"
#include "bot/bot.h"

typedef struct {
    const bot_level_t *levels;
    bot_t *bot;
    offline_guest_t *guest;
    offline_witness_t *witness;
    void *context;
} offline_players_t;

static void ask_guest(match_t *match, const offline_players_t *players, int32_t seat,
                      turn_input_t *input)
{
    observation_t observation;
    observation_of_turn(&observation, &match->map, &match->turn, match->settings.mode, seat);
    if (!players->guest(players->context, seat, &observation, input)) {
        match->forfeited[seat] = true;
        input->sticks[seat] = DIR_NONE;
    }
    if (!turn_accepts_lure(&match->map, &match->turn, input->lure)) {
        input->lure = (lure_order_t){0};
    }
}

static void ask_player(match_t *match, const offline_players_t *players, int32_t seat,
                       turn_input_t *input)
{
    const turn_t *turn = &match->turn;
    bot_level_t level = players->levels[seat];
    bool is_guest = level == BOT_NONE && players->guest && !match->forfeited[seat];
    bool thinks = is_guest ? turn->frame % FRAMES_PER_TICK == 0 : bot_thinks(turn->frame, level);
    bool lures = seat == turn_lure_seat(turn);
    if (!thinks || (!lures && turn_seat_actor(turn, seat) < 0)) {
        return;
    }
    if (is_guest) {
        ask_guest(match, players, seat, input);
    } else if (lures) {
        input->lure = bot_lure_in_turn(players->bot, &match->map, turn, level);
    } else {
        observation_t observation;
        observation_of_turn(&observation, &match->map, turn, match->settings.mode, seat);
        input->sticks[seat] = bot_choose(players->bot, &observation, level);
    }
}

static bool is_settled(const match_t *match)
{
    int32_t left = 0;
    for (int32_t seat = 0; seat < match->settings.seats; seat++) {
        left += !match->forfeited[seat];
    }
    return left < (mode_has_lives(match->settings.mode) ? 1 : 2);
}

/* False if forfeits have ended the match. */
static bool play_turn(match_t *match, const offline_players_t *players, input_log_t *log)
{
    turn_t *turn = &match->turn;
    while (!turn_is_over(turn)) {
        turn_input_t input = turn_held_input(turn);
        for (int32_t seat = 0; seat < match->settings.seats; seat++) {
            ask_player(match, players, seat, &input);
        }
        if (players->guest && is_settled(match)) {
            return false;
        }
        if (log) {
            input_log_add_input(log, turn, &input);
        }
        events_t events;
        turn_step(&match->map, turn, &input, &events);
        if (players->witness && events.count > 0) {
            players->witness(players->context, &events);
        }
    }
    return true;
}

void offline_play_with(match_t *match, const bot_level_t levels[SEATS_MAX], offline_guest_t *guest,
                       offline_witness_t *witness, void *context, input_log_t *log,
                       bytes_t *cleared_frames)
{
    offline_players_t players = {levels, bot_create(match->maze), guest, witness, context};
    int32_t maze_serial = match->maze_serial;
    while (play_turn(match, &players, log)) {
        if (cleared_frames && match->turn.phase == PHASE_CLEARED) {
            int32_t frames = match->turn.phase_start - COUNTDOWN_FRAMES;
            bytes_add(cleared_frames, &frames, sizeof frames);
        }
        if (!match_next_turn(match)) {
            break;
        }
        if (maze_serial != match->maze_serial) {
            bot_destroy(players.bot);
            players.bot = bot_create(match->maze);
            maze_serial = match->maze_serial;
        }
    }
    bot_destroy(players.bot);
}

void offline_play(match_t *match, const bot_level_t levels[SEATS_MAX], input_log_t *log)
{
    offline_play_with(match, levels, NULL, NULL, NULL, log, NULL);
}

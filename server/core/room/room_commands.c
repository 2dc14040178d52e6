#include "server/core/room/room_commands.h"

#include "server/core/net/capacity.h"
#include "server/core/room/broadcast.h"
#include "server/core/room/match_runner.h"
#include "server/core/room/room_quiz.h"

#define UNPAUSE_DELAY MILLISECONDS(600)
#define EMOTE_GAP SECONDS(2)

static void set_ready(room_t *room, const peer_t *peer, bool ready, micros_t now)
{
    if (!room_is_playing(room) && (ready || !room_seeks_players(room))) {
        for (int32_t i = 0; i < peer->seat_count; i++) {
            room->info.seats[peer->seats[i]].wants_rematch = ready;
        }
        room_settle(room, now);
    }
}

static void fill_with_bots(room_t *room, const peer_t *peer, micros_t now)
{
    for (int32_t seat = 0; seat < room->info.seat_count && !room->info.tournament; seat++) {
        if (room->info.seats[seat].state == SEAT_EMPTY) {
            room_seat_bot(room, seat, true);
        }
    }
    set_ready(room, peer, true, now);
}

static void pause_match(room_t *room, peer_t *peer, bool paused, micros_t now)
{
    if (!room_is_playing(room) || room->game->is_over || room->game->saving ||
        paused == (room->info.pause == PAUSE_ASKED)) {
        return;
    }
    int32_t people = room_count_seats(room, SEAT_PRESENT) + room_count_seats(room, SEAT_AWAY);
    if (people > peer->seat_count) {
        peer_notify(peer, "a match with people on other computers cannot be paused");
    } else if (paused) {
        game_pause(room, PAUSE_ASKED, now);
        broadcast_send_info(room);
    } else {
        game_resume(room, UNPAUSE_DELAY, now);
    }
}

static bool change(room_t *room, peer_t *peer, const message_t *message, error_text_t *error)
{
    if (room_is_playing(room)) {
        return FAIL(error, "the maze and the settings can be changed only between matches");
    }
    if (room->info.tournament) {
        return FAIL(error, "a tournament's maze and settings are its host's to choose");
    }
    if (room->info.quick) {
        return FAIL(error, "a quick match keeps its maze and settings; make a room to choose them");
    }
    int32_t mode =
        message->type == MSG_SET_UP ? message->as.settings.mode : room->info.settings.mode;
    if (!capacity_afford_maze(room, peer, mode, error)) {
        return false;
    }
    return message->type == MSG_CHOOSE_MAZE
               ? room_choose_maze(room, message->as.choose_maze.name, message->as.choose_maze.text,
                                  error)
               : room_change_settings(room, &message->as.settings, error);
}

/* Those who agreed to the old game by hand have not agreed to the new one. */
static void change_game(room_t *room, peer_t *peer, const message_t *message, micros_t now)
{
    error_text_t error;
    if (!change(room, peer, message, &error)) {
        peer_notify(peer, error.text);
        return;
    }
    room_charge_ip(room, peer->ip_usage);
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        const peer_t *other = room->seats[seat].peer;
        if (other && other != peer && other->readies_by_hand) {
            room->info.seats[seat].wants_rematch = false;
        }
    }
    room_settle(room, now);
}

static void pass_emote_on(room_t *room, peer_t *peer, const emote_t *emote, micros_t now)
{
    bool own_seat = emote->seat < room->info.seat_count && room->seats[emote->seat].peer == peer;
    if (own_seat && emote->kind != EMOTE_NONE && now >= peer->may_emote) {
        peer->may_emote = now + EMOTE_GAP;
        broadcast_send_to_all(room, MSG_EMOTE, emote);
    }
}

void room_commands_take(room_t *room, peer_t *peer, const message_t *message, micros_t now)
{
    switch (message->type) {
    case MSG_REMATCH:
    case MSG_UNREADY:
        set_ready(room, peer, message->type == MSG_REMATCH, now);
        break;
    case MSG_START:
        fill_with_bots(room, peer, now);
        break;
    case MSG_ASK_PAUSE:
        pause_match(room, peer, message->as.ask.wanted, now);
        break;
    case MSG_ASK_PREDICTION:
        peer->predicts &= message->as.ask.wanted;
        broadcast_send_state(room, peer);
        break;
    case MSG_CHOOSE_MAZE:
    case MSG_SET_UP:
        change_game(room, peer, message, now);
        break;
    case MSG_ANSWER:
        room_quiz_take_answer(room, peer, &message->as.answer);
        break;
    case MSG_SEND_EMOTE:
        pass_emote_on(room, peer, &message->as.emote, now);
        break;
    default:
        break;
    }
}

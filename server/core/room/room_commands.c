#include "server/core/room/room_commands.h"

#include "server/core/room/broadcast.h"
#include "server/core/room/match_runner.h"

#define UNPAUSE_DELAY MILLISECONDS(600)
#define EMOTE_GAP SECONDS(2)

static void set_ready(room_t *room, const room_member_t *member, bool ready)
{
    if (!room_is_playing(room) && (ready || !room_seeks_players(room))) {
        for (int32_t i = 0; i < member->seat_count; i++) {
            room->info.seats[member->seats[i]].wants_rematch = ready;
        }
        room->events |= ROOM_EVENT_CHANGED;
    }
}

static void fill_with_bots(room_t *room, const room_member_t *member)
{
    for (int32_t seat = 0; seat < room->info.seat_count && !room->info.tournament; seat++) {
        if (room->info.seats[seat].state == SEAT_EMPTY) {
            room_seat_bot(room, seat, true);
        }
    }
    set_ready(room, member, true);
}

static void pause_match(room_t *room, room_member_t *member, bool paused, micros_t now)
{
    if (!room_is_playing(room) || room->runner->is_over || room->is_saving ||
        room->info.is_restored || paused == (room->info.pause == PAUSE_ASKED)) {
        return;
    }
    int32_t people = room_count_seats(room, SEAT_PRESENT) + room_count_seats(room, SEAT_AWAY);
    if (people > member->seat_count) {
        peer_notify(member->peer, "a match with people on other computers cannot be paused");
    } else if (room->info.solo.is_first_attempt) {
        peer_notify(member->peer, "the attempt that counts cannot be paused");
    } else if (paused) {
        runner_pause(room, now);
    } else {
        runner_resume(room, UNPAUSE_DELAY, now);
    }
}

bool room_commands_may_change(const room_t *room, error_text_t *error)
{
    if (room_is_playing(room)) {
        return FAIL(error, "the maze and the settings can be changed only between matches");
    }
    if (room->info.tournament) {
        return FAIL(error, "a tournament's maze and settings are its host's to choose");
    }
    if (room->info.settings.daily) {
        return FAIL(error, "the daily challenge is the same for everyone");
    }
    if (room->info.quick) {
        return FAIL(error, "a quick match keeps its maze and settings; make a room to choose them");
    }
    return true;
}

void room_commands_note_change(room_t *room, const room_member_t *member)
{
    /* Those who said by hand that they were ready have not agreed to the new settings. */
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        const room_member_t *other = room->seats[seat].member;
        if (other && other != member && other->readies_by_hand) {
            room->info.seats[seat].wants_rematch = false;
        }
    }
    room->events |= ROOM_EVENT_CHANGED;
}

static void pass_emote_on(room_t *room, room_member_t *member, const emote_t *emote, micros_t now)
{
    if (member_has_seat(member, emote->seat) && emote->kind != EMOTE_NONE &&
        now >= member->may_emote) {
        member->may_emote = now + EMOTE_GAP;
        broadcast_message(room, MSG_EMOTE, emote);
    }
}

void room_commands_take(room_t *room, room_member_t *member, const message_t *message, micros_t now)
{
    switch (message->type) {
    case MSG_REMATCH:
    case MSG_UNREADY:
        set_ready(room, member, message->type == MSG_REMATCH);
        break;
    case MSG_START:
        fill_with_bots(room, member);
        break;
    case MSG_ASK_PAUSE:
        pause_match(room, member, message->as.ask.wanted, now);
        break;
    case MSG_ASK_PREDICTION:
        if (!message->as.ask.wanted) {
            member->rules_id = 0;
            member->predicts = false;
        }
        broadcast_state(room, member);
        break;
    case MSG_LURE:
        runner_take_lure(room, member, &message->as.lure);
        break;
    case MSG_ANSWER:
        room_quiz_take_answer(&room->quiz, member, &message->as.answer);
        break;
    case MSG_SEND_EMOTE:
        pass_emote_on(room, member, &message->as.emote, now);
        break;
    default:
        break;
    }
}

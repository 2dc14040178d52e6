#include "protocol/messages.h"

#include "base/alloc.h"
#include "protocol/framing.h"
#include "protocol/scores_records.h"
#include "protocol/tournament_records.h"

#include <stdlib.h>

#define COORDINATE NUMBER(-16384, 16384)
#define SEAT NUMBER(NO_SEAT, SEATS_MAX - 1)
#define ANY_NUMBER NUMBER(INT32_MIN, INT32_MAX)
#define RATING NUMBER(-100000, 100000)
#define SERVER_TIME LONG_NUMBER(-SERVER_MS_MAX, SERVER_MS_MAX)

/* Centuries, and still safe to count in microseconds. */
#define SERVER_MS_MAX ((int64_t)1 << 44)

/* clang-format off */
RECORD(PIXEL, pixel_t,
    {ONE(pixel_t, x), COORDINATE},
    {ONE(pixel_t, y), COORDINATE});

RECORD(TILE, tile_t,
    {ONE(tile_t, x), COORDINATE},
    {ONE(tile_t, y), COORDINATE});

SHARED_RECORD(SETTINGS_RECORD, settings_t,
    {ONE(settings_t, mode), CHOICE(MODE_COUNT)},
    {ONE(settings_t, rules), SOME_CHOICES(0, RULES_BATTLE)},
    {ONE(settings_t, ghosts), CHOICE(GHOST_CHOICES)},
    {ONE(settings_t, rounds), NUMBER(0, ROUNDS_MAX)},
    {ONE(settings_t, turn_seconds), NUMBER(0, TURN_SECONDS_MAX)},
    {ONE(settings_t, level), NUMBER(0, START_LEVEL_MAX)},
    {ONE(settings_t, no_overflow_bug), SWITCH},
    {ONE(settings_t, no_tunnels), SWITCH},
    {ONE(settings_t, seats), NUMBER(0, SEATS_MAX)},
    {ONE(settings_t, bots), CHOICE(SEATS_MAX)},
    {ONE(settings_t, bot_level), SOME_CHOICES(0, BOT_EASY_PASSIVE)},
    {ONE(settings_t, has_seed), SWITCH},
    {ONE(settings_t, seed), LONG_NUMBER(0, INT64_MAX)},
    {ONE(settings_t, maze), TEXT},
    {ONE(settings_t, unrated), SWITCH},
    {ONE(settings_t, no_quiz), SWITCH},
    {ONE(settings_t, is_private), SWITCH},
    {ONE(settings_t, side), NUMBER(0, LABYRINTH_SIDE_MAX)},
    {ONE(settings_t, throng), NUMBER(0, SWARM_GHOSTS_MAX)},
    {ONE(settings_t, rules), SOME_CHOICES(RULES_BATTLE, RULE_SETS)},
    {ONE(settings_t, bot_level), SOME_CHOICES(BOT_EASY_PASSIVE, BOT_LEVELS)},
    {ONE(settings_t, daily), NUMBER(0, DAY_MAX)});

RECORD(REFUSAL, refusal_t,
    {ONE(refusal_t, code), COUNT},
    {ONE(refusal_t, text), TEXT},
    {ONE(refusal_t, salts), SPAN(LOCAL_PLAYERS_MAX * NAME_SALT_SIZE)});

RECORD(PERSON, person_t,
    {ONE(person_t, name), TEXT},
    {ONE(person_t, kind), CHOICE(PLAYER_KINDS)},
    {ONE(person_t, rating), RATING},
    {ONE(person_t, provisional), SWITCH},
    {ONE(person_t, ladder), CHOICE(LADDERS)});

RECORD(WELCOME, welcome_t,
    {LIST(welcome_t, seats, seat_count), CHOICE(SEATS_MAX)},
    {ONE(welcome_t, epoch), COUNT},
    {LIST(welcome_t, mazes, maze_count), TEXT},
    {LIST(welcome_t, people, people_count), NESTED(PERSON)},
    {ONE(welcome_t, in_room), SWITCH},
    {ONE(welcome_t, predicts), SWITCH},
    {ONE(welcome_t, server_name), TEXT},
    {ONE(welcome_t, motd), TEXT},
    {LIST(welcome_t, arenas, arena_count), TEXT},
    {ONE(welcome_t, standard), NESTED(SETTINGS_RECORD)},
    {ONE(welcome_t, has_no_page), SWITCH},
    {ONE(welcome_t, page), TEXT},
    {ONE(welcome_t, public_address), TEXT},
    {ONE(welcome_t, has_password), SWITCH},
    {ONE(welcome_t, listening), TEXT},
    {ONE(welcome_t, has_daily), SWITCH},
    {ONE(welcome_t, keeps_rooms), SWITCH});

RECORD(SEAT_INFO, seat_info_t,
    {ONE(seat_info_t, name), TEXT},
    {ONE(seat_info_t, state), CHOICE(SEAT_STATES)},
    {ONE(seat_info_t, wants_rematch), SWITCH},
    {ONE(seat_info_t, kind), CHOICE(PLAYER_KINDS)},
    {ONE(seat_info_t, rating), RATING},
    {ONE(seat_info_t, provisional), SWITCH},
    {ONE(seat_info_t, is_program), SWITCH},
    {ONE(seat_info_t, ladder), CHOICE(LADDERS)});

RECORD(SOLO, solo_t,
    {ONE(solo_t, own_best), COUNT},
    {ONE(solo_t, top_score), COUNT},
    {ONE(solo_t, is_first_attempt), SWITCH},
    {ONE(solo_t, streak), COUNT});

RECORD(ROOM, room_info_t,
    {ONE(room_info_t, name), TEXT},
    {ONE(room_info_t, state), CHOICE(ROOM_STATES)},
    {ONE(room_info_t, settings), NESTED(SETTINGS_RECORD)},
    {LIST(room_info_t, seats, seat_count), NESTED(SEAT_INFO)},
    {ONE(room_info_t, watchers), COUNT},
    {ONE(room_info_t, match), TEXT},
    {ONE(room_info_t, pause), CHOICE(PAUSE_KINDS)},
    {ONE(room_info_t, pause_left_ms), COUNT},
    {ONE(room_info_t, rated), SWITCH},
    {ONE(room_info_t, quick), SWITCH},
    {ONE(room_info_t, tournament), COUNT},
    {ONE(room_info_t, unrated_reason), COUNT},
    {ONE(room_info_t, solo), NESTED(SOLO)},
    {ONE(room_info_t, is_restored), SWITCH});

RECORD(ROOM_LIST, room_list_t,
    {LIST(room_list_t, open, open_count), NESTED_IF_KNOWN(ROOM)},
    {LIST(room_list_t, live, live_count), NESTED_IF_KNOWN(ROOM)},
    {ONE(room_list_t, open_total), COUNT},
    {ONE(room_list_t, live_total), COUNT});

RECORD(DOOR, door_t,
    {ONE(door_t, tile), NESTED(TILE)},
    {ONE(door_t, starts_shut), SWITCH},
    {ONE(door_t, open_seconds), NUMBER(0, DOOR_SECONDS_MAX)},
    {ONE(door_t, shut_seconds), NUMBER(0, DOOR_SECONDS_MAX)},
    {ONE(door_t, switch_tile), NESTED(TILE)});

RECORD(MAZE, maze_message_t,
    {ONE(maze_message_t, maze.name), TEXT},
    {ONE(maze_message_t, maze.width), NUMBER(1, MAZE_SIDE_MAX)},
    {ONE(maze_message_t, maze.height), NUMBER(1, MAZE_SIDE_MAX)},
    {ONE(maze_message_t, tiles), SPAN(SERVER_FRAME_SIZE_MAX)},
    {ONE(maze_message_t, maze.sealed), SWITCH},
    {ONE(maze_message_t, maze.fruit), NESTED(PIXEL)},
    {ONE(maze_message_t, maze.start), NESTED(PIXEL)},
    {ARRAY(maze_message_t, maze.team_starts), NESTED(PIXEL)},
    {ONE(maze_message_t, maze.ghosts), NUMBER(0, GHOSTS_MAX)},
    {ARRAY(maze_message_t, maze.scatter_targets), NESTED(TILE)},
    {ARRAY(maze_message_t, maze.homes), NESTED(PIXEL)},
    {ONE(maze_message_t, maze.has_house), SWITCH},
    {ONE(maze_message_t, maze.house_exit), NESTED(PIXEL)},
    {ONE(maze_message_t, maze.house_bob_pixels), COUNT},
    {LIST(maze_message_t, maze.doors, maze.door_count), NESTED(DOOR)},
    {ONE(maze_message_t, maze.terrain), CHOICE(TERRAINS)});

RECORD(KEYFRAME, keyframe_t,
    {LIST(keyframe_t, changes, change_count), ANY_NUMBER},
    {ONE(keyframe_t, dots), SPAN(sizeof(dots_t))});

RECORD(DELTA, delta_t,
    {ONE(delta_t, frames), NUMBER(1, FRAMES_PER_TICK)},
    {ONE(delta_t, steps), SPAN(DELTA_STEP_BYTES_MAX)},
    {LIST(delta_t, events, event_count), COUNT},
    {LIST(delta_t, changes, change_count), ANY_NUMBER});

RECORD(THRONG, throng_message_t,
    {ONE(throng_message_t, frame), COUNT},
    {ONE(throng_message_t, count), NUMBER(0, THRONG_MAX)},
    {ONE(throng_message_t, bits), SPAN(FRAME_SIZE_MAX)},
    {ONE(throng_message_t, wave), COUNT},
    {ONE(throng_message_t, is_whole), SWITCH});

RECORD(NAV_DEBUG, nav_debug_message_t,
    {ONE(nav_debug_message_t, turn), COUNT},
    {ONE(nav_debug_message_t, frame), COUNT},
    {ONE(nav_debug_message_t, corner), NESTED(TILE)},
    {LIST(nav_debug_message_t, words, word_count), TEXT},
    {ONE(nav_debug_message_t, packed), SPAN(FRAME_SIZE_MAX)});

RECORD(STANDING, standing_t,
    {ONE(standing_t, name), TEXT},
    {ONE(standing_t, score), NUMBER(0, SCORE_MAX)},
    {ONE(standing_t, deaths), COUNT},
    {ONE(standing_t, forfeited), SWITCH},
    {ONE(standing_t, rating), RATING},
    {ONE(standing_t, rating_change), RATING});

RECORD(RESULT, result_t,
    {ONE(result_t, match), TEXT},
    {LIST(result_t, standings, seats), NESTED(STANDING)},
    {ONE(result_t, winner), SEAT},
    {ONE(result_t, ending), CHOICE(ENDINGS)},
    {ONE(result_t, mode), CHOICE(MODE_COUNT)},
    {ONE(result_t, first), SEAT},
    {ONE(result_t, level), COUNT},
    {ONE(result_t, rated), SWITCH},
    {ONE(result_t, kept), SWITCH},
    {ONE(result_t, abandoned), SWITCH});

RECORD(NOTICE, notice_t,
    {ONE(notice_t, text), TEXT});

RECORD(PONG, pong_t,
    {ONE(pong_t, stamp), COUNT},
    {ONE(pong_t, server_ms), SERVER_TIME},
    {ONE(pong_t, held_ms), COUNT});

RECORD(STATE, state_t,
    {ONE(state_t, epoch), COUNT},
    {ONE(state_t, turn_start_ms), SERVER_TIME},
    {ONE(state_t, hash), NUMBER(0, SYNC_HASH_MAX)},
    {LIST(state_t, numbers, count), ANY_NUMBER},
    {ONE(state_t, world), SPAN(SERVER_FRAME_SIZE_MAX)});

RECORD(SYNC, sync_t,
    {ONE(sync_t, hash), NUMBER(0, SYNC_HASH_MAX)},
    {LIST(sync_t, inputs, input_count), COUNT},
    {LIST(sync_t, lures, lure_count), COUNT},
    {ONE(sync_t, earned_lure_frame), COUNT});

RECORD(MIND, mind_t,
    {ONE(mind_t, aim), CHOICE(AIMS)},
    {ONE(mind_t, target), NESTED(TILE)},
    {ONE(mind_t, from), NESTED(TILE)},
    {ONE(mind_t, prey), NESTED(TILE)},
    {LIST(mind_t, route, route_length), CHOICE(DIRS)},
    {ONE(mind_t, house_dots), COUNT},
    {ONE(mind_t, house_limit), COUNT},
    {ONE(mind_t, memory_frames), COUNT},
    {LIST(mind_t, tolls, toll_count), COUNT},
    {ONE(mind_t, is_lured), SWITCH});

RECORD(MINDS, minds_t,
    {ONE(minds_t, turn), COUNT},
    {ONE(minds_t, frame), COUNT},
    {LIST(minds_t, minds, ghosts), NESTED(MIND)},
    {ONE(minds_t, inky_pivot), NESTED(TILE)},
    {ONE(minds_t, chasing), SWITCH},
    {ONE(minds_t, mode_frames), COUNT},
    {ONE(minds_t, fright_frames), COUNT},
    {ONE(minds_t, elroy), NUMBER(0, 2)},
    {ONE(minds_t, idle_frames), COUNT},
    {ONE(minds_t, shared_count), SWITCH},
    {ONE(minds_t, hunters), SWITCH});

RECORD(JOIN, join_t,
    {ONE(join_t, room), TEXT},
    {LIST(join_t, names, name_count), TEXT},
    {ONE(join_t, settings), NESTED(SETTINGS_RECORD)},
    {ONE(join_t, maze_text), SPAN(FRAME_SIZE_MAX)},
    {ONE(join_t, rules_id), COUNT},
    {ONE(join_t, seat_key), TEXT},
    {ONE(join_t, match), TEXT},
    {ONE(join_t, purpose), CHOICE(JOIN_PURPOSES)},
    {ARRAY(join_t, secrets), TEXT},
    {ONE(join_t, is_program), SWITCH},
    {ONE(join_t, readies_by_hand), SWITCH},
    {ONE(join_t, password), TEXT},
    {ARRAY(join_t, codes), TEXT},
    {ONE(join_t, proofs), SPAN(NAME_PROOFS_MAX * NAME_PROOF_SIZE)},
    {ONE(join_t, leaves_no_trace), SWITCH},
    {ONE(join_t, offer), SPAN(sizeof(public_key_t))});

RECORD(CHALLENGE, challenge_message_t,
    {ONE(challenge_message_t, bytes), SPAN(CHALLENGE_SIZE)});

RECORD(SIGNATURES, signatures_t,
    {ONE(signatures_t, own), SPAN(sizeof(signature_t))},
    {ARRAY(signatures_t, codes), SPAN(sizeof(signature_t))});

RECORD(INPUT, input_t,
    {ONE(input_t, epoch), COUNT},
    {ONE(input_t, turn), COUNT},
    {ONE(input_t, frame), COUNT},
    {LIST(input_t, sticks, stick_count), CHOICE(STICKS)});

RECORD(LURE, lure_message_t,
    {ONE(lure_message_t, turn), COUNT},
    {ONE(lure_message_t, order.frame), COUNT},
    {ONE(lure_message_t, order.tile.x), ANY_NUMBER},
    {ONE(lure_message_t, order.tile.y), ANY_NUMBER});

RECORD(PING, ping_t,
    {ONE(ping_t, stamp), COUNT});

RECORD(ASK, ask_t,
    {ONE(ask_t, wanted), SWITCH},
    {ONE(ask_t, hero), CHOICE(HEROES_MAX)});

RECORD(CHOOSE_MAZE, choose_maze_t,
    {ONE(choose_maze_t, name), TEXT},
    {ONE(choose_maze_t, text), SPAN(FRAME_SIZE_MAX)});

RECORD(ASK_REPLAY, ask_replay_t,
    {ONE(ask_replay_t, match), TEXT},
    {ONE(ask_replay_t, offset), COUNT});

RECORD(REPLAY_CHUNK, replay_chunk_t,
    {ONE(replay_chunk_t, match), TEXT},
    {ONE(replay_chunk_t, offset), COUNT},
    {ONE(replay_chunk_t, total), COUNT},
    {ONE(replay_chunk_t, bytes), SPAN(FRAME_SIZE_MAX)},
    {ONE(replay_chunk_t, error), TEXT});

RECORD(QUESTION, posed_question_t,
    {ONE(posed_question_t, turn), COUNT},
    {ONE(posed_question_t, seat), CHOICE(SEATS_MAX)},
    {ONE(posed_question_t, points), COUNT},
    {ONE(posed_question_t, text), TEXT},
    {ARRAY(posed_question_t, choices), TEXT},
    {ONE(posed_question_t, lures), COUNT},
    {ARRAY(posed_question_t, long_choices), TEXT});

RECORD(ANSWER, answer_t,
    {ONE(answer_t, turn), COUNT},
    {ONE(answer_t, choice), CHOICE(QUESTION_CHOICES)});

RECORD(VERDICT, verdict_t,
    {ONE(verdict_t, turn), COUNT},
    {ONE(verdict_t, right), CHOICE(QUESTION_CHOICES)},
    {ONE(verdict_t, chosen), NUMBER(NO_CHOICE, QUESTION_CHOICES - 1)},
    {ONE(verdict_t, points), COUNT},
    {ONE(verdict_t, explanation), TEXT},
    {ONE(verdict_t, lures), COUNT});

RECORD(EMOTE, emote_t,
    {ONE(emote_t, seat), CHOICE(SEATS_MAX)},
    {ONE(emote_t, kind), CHOICE(EMOTES)});
/* clang-format on */

static const record_t EMPTY = {0};

const record_t *const MESSAGE_RECORDS[MSG_UNKNOWN] = {
    [MSG_REFUSAL] = &REFUSAL,
    [MSG_WELCOME] = &WELCOME,
    [MSG_ROOM] = &ROOM,
    [MSG_MAZE] = &MAZE,
    [MSG_KEYFRAME] = &KEYFRAME,
    [MSG_DELTA] = &DELTA,
    [MSG_RESULT] = &RESULT,
    [MSG_NOTICE] = &NOTICE,
    [MSG_PONG] = &PONG,
    [MSG_STATE] = &STATE,
    [MSG_SYNC] = &SYNC,
    [MSG_MINDS] = &MINDS,
    [MSG_ROOM_LIST] = &ROOM_LIST,
    [MSG_SCORES] = &SCORES_PAGE_RECORD,
    [MSG_REPLAY_CHUNK] = &REPLAY_CHUNK,
    [MSG_QUESTION] = &QUESTION,
    [MSG_VERDICT] = &VERDICT,
    [MSG_EMOTE] = &EMOTE,
    [MSG_THRONG] = &THRONG,
    [MSG_NAV_DEBUG] = &NAV_DEBUG,
    [MSG_TOURNAMENTS] = &TOURNAMENT_LIST_RECORD,
    [MSG_TOURNAMENT] = &TOURNAMENT_PAGE_RECORD,
    [MSG_TOURNAMENT_ANSWER] = &TOURNAMENT_ANSWER_RECORD,
    [MSG_TOURNAMENT_CALL] = &TOURNAMENT_CALL_RECORD,
    [MSG_CHALLENGE] = &CHALLENGE,
    [MSG_RESTARTING] = &EMPTY,
    [MSG_JOIN] = &JOIN,
    [MSG_INPUT] = &INPUT,
    [MSG_PING] = &PING,
    [MSG_LEAVE] = &EMPTY,
    [MSG_REMATCH] = &EMPTY,
    [MSG_START] = &EMPTY,
    [MSG_ASK_PAUSE] = &ASK,
    [MSG_ASK_MINDS] = &ASK,
    [MSG_ASK_PREDICTION] = &ASK,
    [MSG_CHOOSE_MAZE] = &CHOOSE_MAZE,
    [MSG_SET_UP] = &SETTINGS_RECORD,
    [MSG_UNREADY] = &EMPTY,
    [MSG_ASK_ROOM_LIST] = &EMPTY,
    [MSG_ASK_SCORES] = &SCORES_QUERY_RECORD,
    [MSG_ASK_REPLAY] = &ASK_REPLAY,
    [MSG_ANSWER] = &ANSWER,
    [MSG_SEND_EMOTE] = &EMOTE,
    [MSG_ASK_TOURNAMENTS] = &ASK_TOURNAMENTS_RECORD,
    [MSG_ASK_TOURNAMENT] = &TOURNAMENT_QUERY_RECORD,
    [MSG_ENTER_TOURNAMENT] = &TOURNAMENT_ENTRY_RECORD,
    [MSG_ORDER_TOURNAMENT] = &TOURNAMENT_ORDER_RECORD,
    [MSG_LURE] = &LURE,
    [MSG_ASK_CHALLENGE] = &EMPTY,
    [MSG_SIGNATURES] = &SIGNATURES,
};

void message_write(bytes_t *out, message_type_t type, const void *body)
{
    size_t start = out->size;
    codec_write(out, type, MESSAGE_RECORDS[type], body);
    framing_close_frame(out, start);
}

struct decoder {
    sender_t sender;
    msgpack_zone zone;
    message_t message;
};

decoder_t *decoder_create(sender_t sender)
{
    decoder_t *decoder = alloc_zeroed(1, sizeof *decoder);
    decoder->sender = sender;
    if (!msgpack_zone_init(&decoder->zone, MSGPACK_ZONE_CHUNK_SIZE)) {
        alloc_fail();
    }
    return decoder;
}

void decoder_destroy(decoder_t *decoder)
{
    msgpack_zone_destroy(&decoder->zone);
    alloc_free(decoder);
}

const message_t *decoder_read(decoder_t *decoder, span_t frame, error_text_t *error)
{
    msgpack_zone_clear(&decoder->zone);
    msgpack_object value;
    if (msgpack_unpack((const char *)frame.data, frame.size, NULL, &decoder->zone, &value) !=
            MSGPACK_UNPACK_SUCCESS ||
        value.type != MSGPACK_OBJECT_ARRAY || value.via.array.size == 0 ||
        value.via.array.ptr[0].type != MSGPACK_OBJECT_POSITIVE_INTEGER) {
        error_set(error, "a message is not an array that starts with its type");
        return NULL;
    }
    const msgpack_object *items = value.via.array.ptr;
    uint64_t type = items[0].via.u64;
    message_t *message = &decoder->message;
    if (type >= MSG_UNKNOWN || !MESSAGE_RECORDS[type] ||
        (type >= MSG_JOIN) != (decoder->sender == FROM_CLIENT)) {
        message->type = MSG_UNKNOWN;
        return message;
    }
    message->type = (message_type_t)type;
    if (!codec_read(items + 1, value.via.array.size - 1, MESSAGE_RECORDS[type], &message->as,
                    error)) {
        error_set(error, "in a message of type %d, %s", message->type, error->text);
        return NULL;
    }
    return message;
}

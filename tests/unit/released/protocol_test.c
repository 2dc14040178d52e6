/* The numbers and fields of release 1, which programs speak and replays and score files hold. */
#include "base/lines.h"
#include "base/text.h"
#include "platform/files.h"
#include "platform/search_packet.h"
#include "protocol/codec.h"
#include "protocol/messages.h"
#include "view/view.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

enum { PLACE, NAME, KIND, LOW, HIGH, CAPACITY, COLUMNS };

static int64_t number_of(const char *text)
{
    int64_t number = 0;
    cr_assert(text_to_integer(text, INT64_MIN, INT64_MAX, &number), "%s", text);
    return number;
}

/* A place is a message's type, then the field's number at each level, with dots between. */
static const field_t *field_at(char *place)
{
    char *rest = NULL;
    const record_t *record = MESSAGE_RECORDS[number_of(strtok_r(place, ".", &rest))];
    const field_t *field = NULL;
    for (const char *step; (step = strtok_r(NULL, ".", &rest)); record = field->record) {
        if (!record || (size_t)number_of(step) >= record->count) {
            return NULL;
        }
        field = &record->fields[number_of(step)];
    }
    return field;
}

static bool still_holds(char *line)
{
    static const char *const KINDS[] = {
        [FIELD_INT32] = "number", [FIELD_INT64] = "number", [FIELD_SOME_CHOICES] = "number",
        [FIELD_TEXT] = "text",    [FIELD_SPAN] = "bytes",   [FIELD_RECORD] = "record"};
    char *cells[COLUMNS], *rest = NULL;
    for (int32_t i = 0; i < COLUMNS; i++) {
        cells[i] = strtok_r(i ? NULL : line, " ", &rest);
        cr_assert(cells[i]);
    }
    const field_t *field = field_at(cells[PLACE]);
    if (!field) {
        return false;
    }
    int64_t high = field->kind == FIELD_TEXT ? (int64_t)field->size - 1 : field->high;
    int64_t capacity = number_of(cells[CAPACITY]);
    return strcmp(field->name, cells[NAME]) == 0 && strcmp(KINDS[field->kind], cells[KIND]) == 0 &&
           field->low <= number_of(cells[LOW]) && high >= number_of(cells[HIGH]) &&
           (capacity ? (int64_t)field->capacity >= capacity : field->capacity == 0);
}

Test(released, every_field_keeps_its_place_and_takes_what_it_took)
{
    bytes_t file = {0};
    error_text_t error;
    cr_assert(file_read(SOURCE_ROOT "/tests/released/1/fields.txt", 1 << 20, &file, &error));
    int32_t checked = 0;
    for (lines_t lines = {.rest = bytes_span(&file)}; lines_next(&lines);) {
        char line[128];
        text_copy_printable(line, sizeof line, lines.line);
        if (line[0] != '#') {
            cr_expect(still_holds(line), "%.*s", (int)lines.line.size, lines.line.data);
            checked++;
        }
    }
    cr_expect_eq(checked, 350);
    bytes_free(&file);
}

static void expect_counted(int32_t first, const int32_t *values, size_t count, const char *names)
{
    for (size_t i = 0; i < count; i++) {
        cr_expect_eq(values[i], first + (int32_t)i, "item %zu of %s", i, names);
    }
}

#define EXPECT_FROM(first, ...)                                                                    \
    expect_counted(first, (const int32_t[]){__VA_ARGS__},                                          \
                   sizeof((const int32_t[]){__VA_ARGS__}) / sizeof(int32_t), #__VA_ARGS__)

Test(released, every_value_keeps_its_number)
{
    EXPECT_FROM(0, MSG_REFUSAL, MSG_WELCOME, MSG_ROOM, MSG_MAZE, MSG_KEYFRAME, MSG_DELTA,
                MSG_RESULT, MSG_NOTICE, MSG_PONG, MSG_STATE, MSG_SYNC, MSG_MINDS, MSG_ROOM_LIST,
                MSG_SCORES, MSG_REPLAY_CHUNK, MSG_QUESTION, MSG_VERDICT, MSG_EMOTE, MSG_THRONG,
                MSG_NAV_DEBUG, MSG_TOURNAMENTS, MSG_TOURNAMENT, MSG_TOURNAMENT_ANSWER,
                MSG_TOURNAMENT_CALL);
    EXPECT_FROM(64, MSG_JOIN, MSG_INPUT, MSG_PING, MSG_LEAVE, MSG_REMATCH, MSG_START, MSG_ASK_PAUSE,
                MSG_ASK_MINDS, MSG_ASK_PREDICTION, MSG_CHOOSE_MAZE, MSG_SET_UP, MSG_UNREADY,
                MSG_ASK_ROOM_LIST, MSG_ASK_SCORES, MSG_ASK_REPLAY, MSG_ANSWER, MSG_SEND_EMOTE,
                MSG_ASK_TOURNAMENTS, MSG_ASK_TOURNAMENT, MSG_ENTER_TOURNAMENT,
                MSG_ORDER_TOURNAMENT);
    EXPECT_FROM(1, REFUSED_VERSION, REFUSED_MALFORMED, REFUSED_REQUEST, REFUSED_NO_ROOM,
                REFUSED_ROOM_FULL, REFUSED_LIMIT, REFUSED_REPLACED, REFUSED_SHUTDOWN,
                REFUSED_NAME_TAKEN, REFUSED_PASSWORD, REFUSED_BY_HOST);
    EXPECT_FROM(0, JOIN_ROOM, JOIN_QUICK, JOIN_TV, JOIN_BROWSE);
    EXPECT_FROM(0, DIR_UP, DIR_LEFT, DIR_DOWN, DIR_RIGHT, DIR_NONE, DIR_UP_LEFT, DIR_DOWN_LEFT,
                DIR_DOWN_RIGHT, DIR_UP_RIGHT);
    EXPECT_FROM(0, TERRAIN_BOARD, TERRAIN_LABYRINTH, TERRAIN_OPEN);
    EXPECT_FROM(0, TILE_WALL, TILE_FLOOR, TILE_DOT, TILE_PELLET, TILE_DOOR, TILE_HOUSE);
    cr_expect(MARK_NO_UP == 0x10 && MARK_SLOW == 0x20 && MARK_SECOND_SIDE == 0x40);
    EXPECT_FROM(0, FIGURE_HIDDEN, FIGURE_GHOST, FIGURE_EMERGING, FIGURE_BLUE, FIGURE_EYES,
                FIGURE_BLOCKER);
    EXPECT_FROM(0, NAV_DEBUG_CLUSTER, NAV_DEBUG_PORTAL, NAV_DEBUG_POLYGON, NAV_DEBUG_COST,
                NAV_DEBUG_PATH, NAV_DEBUG_VELOCITY, NAV_DEBUG_WISH, NAV_DEBUG_GOAL, NAV_DEBUG_WORD);
    EXPECT_FROM(0, MODE_BATTLE, MODE_ARCADE, MODE_COOP, MODE_VERSUS, MODE_GHOSTS, MODE_SWARM,
                MODE_ARENA);
    EXPECT_FROM(0, RULES_DEFAULT, RULES_ORIGINAL);
    EXPECT_FROM(0, GHOSTS_DEFAULT, GHOSTS_ARCADE, GHOSTS_RANDOM, GHOSTS_HUNTER);
    EXPECT_FROM(0, BOT_NONE, BOT_EASY, BOT_NORMAL, BOT_HARD, BOT_RUSHER);
    EXPECT_FROM(0, ROOM_WAITING, ROOM_PLAYING, ROOM_FINISHED);
    EXPECT_FROM(0, SEAT_EMPTY, SEAT_PRESENT, SEAT_AWAY, SEAT_LEFT, SEAT_BOT);
    EXPECT_FROM(0, PLAYER_GUEST, PLAYER_CLAIMED, PLAYER_BOT);
    EXPECT_FROM(0, PAUSE_NONE, PAUSE_ASKED, PAUSE_ABSENCE, PAUSE_RESUMING);
    EXPECT_FROM(0, ENDED_ON_POINTS, ENDED_ON_DEATHS, ENDED_IN_DRAW, ENDED_BY_FORFEIT,
                ENDED_TOGETHER);
    EXPECT_FROM(0, PHASE_COUNTDOWN, PHASE_PLAY, PHASE_DYING, PHASE_READY, PHASE_TIME_UP,
                PHASE_CLEARED, PHASE_GAME_OVER);
    EXPECT_FROM(0, LOOK_HIDDEN, LOOK_NORMAL, LOOK_DYING, LOOK_POWERED, LOOK_FADED, LOOK_BLUE,
                LOOK_EYES);
    EXPECT_FROM(0, EVENT_DOT, EVENT_PELLET, EVENT_GHOST_EATEN, EVENT_DEATH, EVENT_FRUIT,
                EVENT_EXTRA_LIFE, EVENT_RIVAL_EATEN, EVENT_CATCH, EVENT_SMALL_GHOST_EATEN,
                EVENT_WAVE, EVENT_SWITCH);
    EXPECT_FROM(0, FRUIT_NONE, FRUIT_CHERRIES, FRUIT_STRAWBERRY, FRUIT_PEACH, FRUIT_APPLE,
                FRUIT_GRAPES, FRUIT_FLAGSHIP, FRUIT_BELL, FRUIT_KEY);
    EXPECT_FROM(0, AIM_WAITING, AIM_LEAVING, AIM_SCATTER, AIM_CHASE, AIM_HOME, AIM_FLEEING,
                AIM_WANDERING, AIM_STEERED, AIM_PATROL, AIM_PURSUE, AIM_FLANK, AIM_SEARCH,
                AIM_SWEEP, AIM_KEEP_OFF, AIM_ESCAPE, AIM_RECOVER);
    EXPECT_FROM(0, SCORES_LEADERBOARD, SCORES_HIGH, SCORES_HISTORY, SCORES_HEAD_TO_HEAD);
    EXPECT_FROM(0, OUTCOME_PLAYED, OUTCOME_WIN, OUTCOME_DRAW, OUTCOME_LOSS);
    EXPECT_FROM(1, EMOTE_GOOD_LUCK, EMOTE_WELL_PLAYED, EMOTE_OOPS, EMOTE_WOW, EMOTE_THANKS,
                EMOTE_GOOD_GAME);
    EXPECT_FROM(0, FORMAT_ROUND_ROBIN, FORMAT_KNOCKOUT, FORMAT_SWISS);
    EXPECT_FROM(0, TOURNAMENT_WAITING, TOURNAMENT_RUNNING, TOURNAMENT_FINISHED,
                TOURNAMENT_CANCELLED);
    EXPECT_FROM(0, ENTRY_NONE, ENTRY_POSSIBLE, ENTRY_MADE, ENTRY_WITHDRAWN);
    EXPECT_FROM(0, ORDER_CREATE, ORDER_START, ORDER_CANCEL);
    EXPECT_FROM(1, FIXTURE_OPEN, FIXTURE_DECIDED, FIXTURE_BYE);
    EXPECT_FROM(0, CONDUCT_PLAYED, CONDUCT_FORFEITED, CONDUCT_ABSENT);
}

Test(released, an_answer_to_a_search_keeps_its_bytes_and_may_grow)
{
    uint8_t answer[128] = "\x89PB?A\x01\x07\xBCttttttttssssssssClub", written[SEARCH_PACKET_SIZE];
    search_packet_t packet;
    cr_assert(search_packet_read(SEARCH_ANSWER, (span_t){answer, 96}, &packet));
    cr_expect(packet.port == 1980 && strcmp(packet.name, "Club") == 0);
    search_packet_write(SEARCH_ANSWER, &packet, written);
    cr_expect_arr_eq(written, answer, 96);
    answer[5] = 2;
    cr_expect(search_packet_read(SEARCH_ANSWER, (span_t){answer, sizeof answer}, &packet));
}

/* Well-formed requests of every type at any moment, among cuts and a slow store. The server must
 * stay sound, tell nobody anything absurd, end every match, and be idle once all have gone.
 * CHAOS_SEED=N repeats one run. */
#include "base/text.h"
#include "data/questions.h"
#include "tests/netsim/habits.h"

#include <stdlib.h>
#include <string.h>

#ifndef CHAOS_RUNS
#define CHAOS_RUNS 40
#endif

#define HOST_KEY "the host's key"

enum { CLIENTS = 6, CHAOS_MS = 40000, STEP_MS = 50 };

#define ANY(dice, choices) (choices)[dice_below(dice, COUNT_OF(choices))]

static const char *const ROOMS[] = {"ONE", "one", "ONE", "TWO"};
static const char *const NAMES[] = {"Ada", "Bo", "Cy", "Di", "ada", "Ada 2", "normal bot"};
static const char *const MAZES[] = {"", "", "pocket", "vault", RANDOM_MAZE, "nowhere"};
static const char *const MAZE_TEXTS[] = {
    "", "", "[['a','a'],",
    "[['1','a','a','2'],['b','.','.','b'],['b','p','p','b'],['4','a','a','3']]"};

static int32_t rarely(dice_t *dice, int32_t bound)
{
    return dice_below(dice, 5) ? 0 : dice_below(dice, bound);
}

static settings_t any_settings(dice_t *dice)
{
    settings_t settings = {.rounds = 1, .turn_seconds = 1};
    if (dice_below(dice, 2)) {
        settings.mode = dice_below(dice, dice_below(dice, 3) ? MODE_SWARM : MODES);
        settings.side = rarely(dice, 2) ? LABYRINTH_SIDE_MIN - 1 : LABYRINTH_SIDE_MIN;
        settings.throng = 1 + rarely(dice, 20);
        settings.rules = rarely(dice, RULE_SETS);
        settings.ghosts = rarely(dice, GHOST_CHOICES);
        settings.seats = rarely(dice, SEATS_MAX + 1);
        settings.bots = rarely(dice, SEATS_MAX);
        settings.no_tunnels = rarely(dice, 2);
        settings.is_private = rarely(dice, 2);
        text_copy(settings.maze, sizeof settings.maze, ANY(dice, MAZES));
    }
    return settings;
}

static void require_sane_room(client_t *client)
{
    const scene_t *scene = &client->scene;
    const room_info_t *room = &scene->room;
    int32_t seed = (int32_t)client->rig->dice.seed;
    client->viewer.eaten = (dots_t){0}; /* the referee knows of no rematches */
    if (scene->status == SESSION_FAILED && strstr(scene->problem.text, "cannot read")) {
        cr_assert_fail("CHAOS_SEED=%d: %s", seed, scene->problem.text);
    }
    for (int32_t seat = 0; seat < room->seat_count; seat++) {
        const seat_info_t *info = &room->seats[seat];
        bool sane = (info->state == SEAT_EMPTY) == !info->name[0] &&
                    (room->state != ROOM_PLAYING || info->state != SEAT_EMPTY);
        for (int32_t other = 0; other < seat && info->name[0]; other++) {
            sane &= !text_equal_any_case(info->name, room->seats[other].name);
        }
        if (!sane) {
            cr_assert_fail("CHAOS_SEED=%d: seat %d of room %s", seed, seat, room->name);
        }
    }
}

static void become_someone(client_t *client, dice_t *dice)
{
    session_options_t *options = &client->options;
    options->purpose = dice_below(dice, 2) ? JOIN_ROOM : dice_below(dice, JOIN_PURPOSES);
    options->players = options->purpose == JOIN_TV ? 0 : (1 + rarely(dice, 3)) % 3;
    options->settings = any_settings(dice);
    options->maze_text = span_of_text(MAZE_TEXTS[rarely(dice, COUNT_OF(MAZE_TEXTS))]);
    options->readies_by_hand = rarely(dice, 2);
    options->rules_id = rarely(dice, 2) ? RULES_ID + 1 : 0;
    text_copy(options->room, sizeof options->room, ANY(dice, ROOMS));
    text_copy(options->names[1], NAME_SIZE, ANY(dice, NAMES));
    *options = named(ANY(dice, NAMES), *options);
    options->seat_key[0] = (char)('a' + dice_below(dice, 26));
    options->seat_key[strlen(options->seat_key) - 1] = (char)('0' + dice_below(dice, 2));
    client->weather = dice_below(dice, 2) ? PERFECT : CAMPUS;
    client_restart(client);
}

static void make_any_order(tournament_order_t *order, dice_t *dice)
{
    order->kind = rarely(dice, ORDER_KINDS);
    order->id = dice_below(dice, 3);
    text_copy(order->key, sizeof order->key, rarely(dice, 2) ? "a guess" : HOST_KEY);
    order->terms = (tournament_terms_t){.format = dice_below(dice, FORMATS),
                                        .settings = any_settings(dice),
                                        .is_open = rarely(dice, 2),
                                        .starts_when_full = true,
                                        .no_show_seconds = 4};
    order->name_count = 2;
    text_copy(order->names[0], NAME_SIZE, ANY(dice, NAMES));
    text_copy(order->names[1], NAME_SIZE, ANY(dice, NAMES));
}

static message_t any_request(const scene_t *scene, dice_t *dice)
{
    message_t message = {.type = MSG_JOIN + dice_below(dice, MSG_UNKNOWN - MSG_JOIN)};
    memset(&message.as, 0, sizeof message.as);
    switch (message.type) {
    case MSG_JOIN:
    case MSG_LEAVE: /* both end the connection */
        message.type = dice_below(dice, 4) ? MSG_REMATCH : message.type;
        break;
    case MSG_INPUT:
        message.as.input = (input_t){.epoch = dice_below(dice, 8), .turn = scene->view.turn};
        message.as.input.frame = dice_below(dice, 2) * (scene->view.frame + dice_below(dice, 70));
        message.as.input.stick_count = dice_below(dice, LOCAL_PLAYERS_MAX + 1);
        message.as.input.sticks[0] = dice_below(dice, DIR_NONE + 1);
        break;
    case MSG_ASK_PAUSE:
    case MSG_ASK_MINDS:
    case MSG_ASK_PREDICTION:
        message.as.ask.wanted = dice_below(dice, 2);
        break;
    case MSG_CHOOSE_MAZE:
        text_copy(message.as.choose_maze.name, MAZE_NAME_SIZE, ANY(dice, MAZES));
        message.as.choose_maze.text = span_of_text(ANY(dice, MAZE_TEXTS));
        break;
    case MSG_SET_UP:
        message.as.settings = any_settings(dice);
        break;
    case MSG_ASK_REPLAY:
        memcpy(message.as.ask_replay.match, scene->room.match, MATCH_ID_SIZE);
        message.as.ask_replay.offset = rarely(dice, 5000);
        break;
    case MSG_ANSWER:
        message.as.answer = (answer_t){scene->view.turn, dice_below(dice, QUESTION_CHOICES)};
        break;
    case MSG_SEND_EMOTE:
        message.as.emote.seat = dice_below(dice, SEATS_MAX);
        message.as.emote.kind = dice_below(dice, EMOTES);
        break;
    case MSG_ASK_TOURNAMENT:
        message.as.tournament_query =
            (tournament_query_t){dice_below(dice, 3), rarely(dice, 3), .round = rarely(dice, 3)};
        break;
    case MSG_ENTER_TOURNAMENT:
        message.as.tournament_entry =
            (tournament_entry_t){dice_below(dice, 3), dice_below(dice, 2)};
        break;
    case MSG_ORDER_TOURNAMENT:
        make_any_order(&message.as.tournament_order, dice);
        break;
    default:
        break;
    }
    return message;
}

static void meddle(rig_t *rig, dice_t *dice)
{
    client_t *client = &rig->clients[dice_below(dice, CLIENTS)];
    int32_t deed = dice_below(dice, 100);
    if (client->scene.status == SESSION_FAILED || deed < 2) {
        become_someone(client, dice);
    } else if (deed < 4) {
        client_restart(client);
    } else if (deed < 9) {
        client_cut(client, (cut_t)dice_below(dice, 3), rarely(dice, 9000));
    } else if (deed < 11) {
        client->stopped_reading = rarely(dice, 2);
    } else if (deed < 18) {
        rig->clerk.waits = dice_below(dice, 4) == 0;
        rig->clerk.disk_full = rarely(dice, 2);
        rig->overheard = rarely(dice, 2);
    } else if (client->wire) {
        message_t message = any_request(&client->scene, dice);
        client_inject(client, message.type, &message.as);
    }
}

static int32_t count_in_log(rig_t *rig, const char *words)
{
    int32_t count = 0;
    for (const char *at = bytes_text(&rig->log); (at = strstr(at, words)); at++) {
        count++;
    }
    return count;
}

/* Returns how many matches there were. */
static int32_t run_chaos(int32_t seed, const quiz_t *quiz)
{
    dice_t dice = {.seed = (uint64_t)seed};
    server_config_t config = {
        .quiz = quiz, .limits.rooms = 5, .host_keys.lasting = HOST_KEY, .keeps_tournaments = true};
    rig_t *rig = rig_create((uint64_t)seed, &config);
    rig->many_rooms = true;
    for (int32_t i = 0; i < CLIENTS; i++) {
        client_t *client = rig_add(rig, (session_options_t){0}, PERFECT);
        client->on_scene = require_sane_room;
        become_someone(client, &dice);
    }
    for (int32_t ms = 0; ms < CHAOS_MS; ms += STEP_MS) {
        meddle(rig, &dice);
        rig_run_ms(rig, STEP_MS);
    }
    rig->clerk.waits = false;
    rig->clerk.disk_full = false; /* or tournaments would wait for it */
    for (int32_t i = 0; i < CLIENTS; i++) {
        client_cut(&rig->clients[i], (cut_t)dice_below(&dice, 3), 10 * MINUTE_MS);
        rig->clients[i].screen_hz = 1;
    }
    rig_run_ms(rig, 70000);
    cr_assert(referee_is_content(&rig->referee), "CHAOS_SEED=%d: %s", seed,
              rig->referee.fault.text);
    cr_assert_eq(server_deadline(rig->server), NEVER, "CHAOS_SEED=%d: not idle", seed);
    int32_t matches = count_in_log(rig, " begins (");
    cr_assert_eq(count_in_log(rig, " ends, won by"), matches, "CHAOS_SEED=%d", seed);
    int32_t unsaved = count_in_log(rig, "NOT saved") + count_in_log(rig, " is abandoned");
    cr_assert_eq(rig->clerk.saves + unsaved, matches, "CHAOS_SEED=%d", seed);
    rig_destroy(rig);
    return matches;
}

Test(chaos, the_server_stays_sound_and_ends_idle)
{
    quiz_t quiz;
    problem_t problem;
    cr_assert(quiz_read_csv(shipped_questions(), &quiz, &problem));
    int64_t first = 1;
    const char *only = getenv("CHAOS_SEED");
    int64_t last = only && text_to_integer(only, 0, INT32_MAX, &first) ? first : CHAOS_RUNS;
    int64_t matches = 0;
    for (int64_t seed = first; seed <= last; seed++) {
        matches += run_chaos((int32_t)seed, &quiz);
    }
    cr_expect_geq(matches, 3 * (last - first), "the chaos left too little play");
    quiz_free(&quiz);
}

/* Well-formed requests of every type at any moment, among cuts and a slow store. The server must
 * stay sound, tell nobody anything absurd, end every match, and be idle once all have gone.
 * CHAOS_SEED=N repeats one run. */
#include "base/text.h"
#include "data/questions.h"
#include "tests/netsim/habits.h"

#include <stdlib.h>
#include <string.h>

enum { CHAOS_RUNS = 40 / SWEEP_STRIDE };

#define HOST_KEY "the host's key"

enum { CLIENTS = 6, CHAOS_MS = 40000, STEP_MS = 50 };

#define ANY(rng, choices) (choices)[rng_below(rng, COUNT_OF(choices))]

static const char *const ROOMS[] = {"ONE", "one", "ONE", "TWO"};
static const char *const NAMES[] = {"Ada", "Bo", "Cy", "Di", "ada", "Ada 2", "normal bot"};
static const char *const MAZES[] = {"", "", "pocket", "vault", RANDOM_MAZE, "nowhere"};
static const char *const MAZE_TEXTS[] = {
    "", "", "[['a','a'],",
    "[['1','a','a','2'],['b','.','.','b'],['b','p','p','b'],['4','a','a','3']]"};

static int32_t rarely(rng_t *rng, int32_t bound)
{
    return rng_below(rng, 5) ? 0 : rng_below(rng, bound);
}

static settings_t any_settings(rng_t *rng)
{
    settings_t settings = {.rounds = 1, .turn_seconds = 1};
    if (rng_below(rng, 2)) {
        settings.mode = rng_below(rng, rng_below(rng, 3) ? MODE_SWARM : MODE_COUNT);
        settings.side = rarely(rng, 2) ? LABYRINTH_SIDE_MIN - 1 : LABYRINTH_SIDE_MIN;
        settings.throng = 1 + rarely(rng, 20);
        settings.rules = rarely(rng, RULE_SETS);
        settings.ghosts = rarely(rng, GHOST_CHOICES);
        settings.seats = rarely(rng, SEATS_MAX + 1);
        settings.bots = rarely(rng, SEATS_MAX);
        settings.no_tunnels = rarely(rng, 2);
        settings.is_private = rarely(rng, 2);
        text_copy(settings.maze, sizeof settings.maze, ANY(rng, MAZES));
    }
    return settings;
}

static void require_sane_room(client_t *client)
{
    const scene_t *scene = &client->scene;
    const room_info_t *room = &scene->room;
    int32_t seed = (int32_t)client->rig->rng.seed;
    client->viewer.eaten = (dots_t){0}; /* the referee knows of no rematches */
    if (scene->status == SESSION_FAILED && strstr(scene->error.text, "cannot read")) {
        cr_assert_fail("CHAOS_SEED=%d: %s", seed, scene->error.text);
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

static void become_someone(client_t *client, rng_t *rng)
{
    session_options_t *options = &client->options;
    options->purpose = rng_below(rng, 2) ? JOIN_ROOM : rng_below(rng, JOIN_PURPOSES);
    options->players = options->purpose == JOIN_TV ? 0 : (1 + rarely(rng, 3)) % 3;
    options->settings = any_settings(rng);
    options->maze_text = span_of_text(MAZE_TEXTS[rarely(rng, COUNT_OF(MAZE_TEXTS))]);
    options->readies_by_hand = rarely(rng, 2);
    options->rules_id = rarely(rng, 2) ? RULES_ID + 1 : 0;
    text_copy(options->room, sizeof options->room, ANY(rng, ROOMS));
    text_copy(options->names[1], NAME_SIZE, ANY(rng, NAMES));
    *options = named(ANY(rng, NAMES), *options);
    options->seat_key[0] = (char)('a' + rng_below(rng, 26));
    options->seat_key[strlen(options->seat_key) - 1] = (char)('0' + rng_below(rng, 2));
    client->weather = rng_below(rng, 2) ? PERFECT : CAMPUS;
    client_restart(client);
}

static void make_any_order(tournament_order_t *order, rng_t *rng)
{
    order->kind = rarely(rng, ORDER_KINDS);
    order->id = rng_below(rng, 3);
    text_copy(order->key, sizeof order->key, rarely(rng, 2) ? "a guess" : HOST_KEY);
    order->terms = (tournament_terms_t){.format = rng_below(rng, FORMATS),
                                        .settings = any_settings(rng),
                                        .is_open = rarely(rng, 2),
                                        .starts_when_full = true,
                                        .no_show_seconds = 4};
    order->terms.seconds = order->terms.format == FORMAT_DROP_IN ? 40 : 0;
    order->name_count = 2;
    text_copy(order->names[0], NAME_SIZE, ANY(rng, NAMES));
    text_copy(order->names[1], NAME_SIZE, ANY(rng, NAMES));
}

static message_t any_request(const scene_t *scene, rng_t *rng)
{
    message_t message = {.type = MSG_JOIN + rng_below(rng, MSG_UNKNOWN - MSG_JOIN)};
    memset(&message.as, 0, sizeof message.as);
    switch (message.type) {
    case MSG_ASK_CHALLENGE: /* a session fails on a challenge that it did not ask for */
        message.type = MSG_REMATCH;
        break;
    case MSG_JOIN:
    case MSG_LEAVE: /* both end the connection */
        message.type = rng_below(rng, 4) ? MSG_REMATCH : message.type;
        break;
    case MSG_INPUT:
        message.as.input = (input_t){.epoch = rng_below(rng, 8), .turn = scene->view.turn};
        message.as.input.frame = rng_below(rng, 2) * (scene->view.frame + rng_below(rng, 70));
        message.as.input.stick_count = rng_below(rng, LOCAL_PLAYERS_MAX + 1);
        message.as.input.sticks[0] = rng_below(rng, DIR_NONE + 1);
        break;
    case MSG_ASK_PAUSE:
    case MSG_ASK_MINDS:
    case MSG_ASK_PREDICTION:
        message.as.ask.wanted = rng_below(rng, 2);
        break;
    case MSG_CHOOSE_MAZE:
        text_copy(message.as.choose_maze.name, MAZE_NAME_SIZE, ANY(rng, MAZES));
        message.as.choose_maze.text = span_of_text(ANY(rng, MAZE_TEXTS));
        break;
    case MSG_SET_UP:
        message.as.settings = any_settings(rng);
        break;
    case MSG_ASK_REPLAY:
        memcpy(message.as.ask_replay.match, scene->room.match, MATCH_ID_SIZE);
        message.as.ask_replay.offset = rarely(rng, 5000);
        break;
    case MSG_ANSWER:
        message.as.answer = (answer_t){scene->view.turn, rng_below(rng, QUESTION_CHOICES)};
        break;
    case MSG_LURE:
        message.as.lure.turn = scene->view.turn;
        message.as.lure.order.frame = max_i32(0, scene->view.frame - rarely(rng, 100));
        message.as.lure.order.tile.x = rng_below(rng, 30) - 1;
        message.as.lure.order.tile.y = rng_below(rng, 30) - 1;
        break;
    case MSG_SEND_EMOTE:
        message.as.emote.seat = rng_below(rng, SEATS_MAX);
        message.as.emote.kind = rng_below(rng, EMOTES);
        break;
    case MSG_ASK_TOURNAMENT:
        message.as.tournament_query =
            (tournament_query_t){rng_below(rng, 3), rarely(rng, 3), .round = rarely(rng, 3)};
        break;
    case MSG_ENTER_TOURNAMENT:
        message.as.tournament_entry = (tournament_entry_t){rng_below(rng, 3), rng_below(rng, 2)};
        break;
    case MSG_ORDER_TOURNAMENT:
        make_any_order(&message.as.tournament_order, rng);
        break;
    default:
        break;
    }
    return message;
}

static void meddle(rig_t *rig, rng_t *rng)
{
    client_t *client = &rig->clients[rng_below(rng, CLIENTS)];
    int32_t deed = rng_below(rng, 100);
    if (client->scene.status == SESSION_FAILED || deed < 2) {
        become_someone(client, rng);
    } else if (deed < 4) {
        client_restart(client);
    } else if (deed < 9) {
        client_cut(client, (cut_t)rng_below(rng, 3), rarely(rng, 9000));
    } else if (deed < 11) {
        client->stopped_reading = rarely(rng, 2);
    } else if (deed < 18) {
        rig->fake_store.waits = rng_below(rng, 4) == 0;
        rig->fake_store.disk_full = rarely(rng, 2);
        rig->overheard = rarely(rng, 2);
    } else if (client->wire) {
        message_t message = any_request(&client->scene, rng);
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
    rng_t rng = {.seed = (uint64_t)seed};
    server_config_t config = {
        .quiz = quiz, .limits.rooms = 5, .host_keys.lasting = HOST_KEY, .keeps_tournaments = true};
    rig_t *rig = rig_create_with_workers((uint64_t)seed, &config, seed % 4 * 100);
    rig->cpu_per_timing = seed % 2 ? 300 : 0;
    rig->many_rooms = true;
    for (int32_t i = 0; i < CLIENTS; i++) {
        client_t *client = rig_add(rig, (session_options_t){0}, PERFECT);
        client->on_scene = require_sane_room;
        become_someone(client, &rng);
    }
    for (int32_t ms = 0; ms < CHAOS_MS; ms += STEP_MS) {
        meddle(rig, &rng);
        rig_run_ms(rig, STEP_MS);
    }
    rig->fake_store.waits = false;
    rig->fake_store.disk_full = false; /* or tournaments would wait for it */
    for (int32_t i = 0; i < CLIENTS; i++) {
        client_cut(&rig->clients[i], (cut_t)rng_below(&rng, 3), 10 * MINUTE_MS);
        rig->clients[i].screen_hz = 1;
    }
    rig_run_ms(rig, 70000);
    cr_assert(referee_is_content(&rig->referee), "CHAOS_SEED=%d: %s", seed,
              rig->referee.fault.text);
    cr_assert_eq(server_deadline(rig->server), NEVER, "CHAOS_SEED=%d: not idle", seed);
    int32_t matches = count_in_log(rig, " begins (");
    cr_assert_eq(count_in_log(rig, " ends, won by"), matches, "CHAOS_SEED=%d", seed);
    int32_t unsaved = count_in_log(rig, "NOT saved") + count_in_log(rig, " is abandoned");
    cr_assert_eq(rig->fake_store.saves + unsaved, matches, "CHAOS_SEED=%d", seed);
    rig_destroy(rig);
    return matches;
}

Test(chaos, the_server_stays_sound_and_ends_idle)
{
    quiz_t quiz;
    error_text_t error;
    cr_assert(quiz_read_csv(shipped_questions(), &quiz, &error));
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

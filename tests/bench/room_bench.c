/* What a swarm or an arena costs the server's core, against a battle in the same run, and what it
 * sends each player. The players are real sessions with bots, whose own time is not counted. */
#include "base/alloc.h"
#include "client/core/session.h"
#include "platform/system.h"
#include "tests/netsim/loopback.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define STEP MILLISECONDS(10)

enum { SEEDS = 3, BATTLES_MAX = 100, BYTES_A_SECOND_MAX = 8000, FULL_SECONDS = 30 };

typedef struct {
    server_t *server;
    int32_t seats;
    session_t *sessions[SEATS_MAX];
    admission_t admissions[SEATS_MAX];
    peer_t *peers[SEATS_MAX];
    scene_t scene;
    micros_t now;
} bench_room_t;

/* Over the time for which the throng was at least nine tenths of what was asked for. */
typedef struct {
    double seconds, server_micros, ghost_seconds, bytes;
    int32_t most_bytes_a_second;
} cost_t;

static int64_t fixed_seed(void *context)
{
    (void)context;
    return 1;
}

static void lay_table(bench_room_t *table, settings_t settings)
{
    table->server = server_create(&(server_config_t){.seed = fixed_seed});
    table->seats = settings.seats;
    for (int32_t seat = 0; seat < table->seats; seat++) {
        session_options_t options = {
            .room = "BENCH", .players = 1, .settings = settings, .pilot = BOT_HARD};
        snprintf(options.names[0], NAME_SIZE, "Player %d", seat);
        table->sessions[seat] = session_create(&options, "the bench", 0);
        table->peers[seat] = loopback_accept(table->server, NULL, &table->admissions[seat], 0);
        session_connected(table->sessions[seat], 0);
    }
}

static void clear_table(bench_room_t *table)
{
    for (int32_t seat = 0; seat < table->seats; seat++) {
        loopback_disconnect(table->server, table->peers[seat], &table->admissions[seat],
                            table->now);
        session_destroy(table->sessions[seat]);
    }
    server_destroy(table->server);
    scene_free(&table->scene);
}

/* Returns the server's time. */
static micros_t run_step(bench_room_t *table)
{
    table->now += STEP;
    clock_t began_work = clock();
    micros_t began = system_now();
    for (int32_t seat = 0; seat < table->seats; seat++) {
        bytes_t *input = session_output(table->sessions[seat]);
        if (input->size > 0) {
            server_receive(table->server, table->peers[seat], bytes_span(input), table->now);
            input->size = 0;
        }
    }
    server_advance(table->server, table->now);
    while (server_take_ready(table->server)) {
    }
    micros_t spent = system_now() - began;
    /* Reading CPU time is slow, and would flatter a battle. It only takes out others' turns. */
    spent = min_i64(spent, (clock() - began_work) * SECONDS(1) / CLOCKS_PER_SEC);
    for (int32_t seat = 0; seat < table->seats; seat++) {
        bytes_t *output = peer_output(table->peers[seat]);
        session_received(table->sessions[seat], bytes_span(output), table->now);
        output->size = 0;
        session_advance(table->sessions[seat], table->now);
    }
    return spent;
}

static int32_t count_ghosts(const scene_t *scene)
{
    int32_t count = 0;
    for (int32_t i = 0; i < scene->throng.count; i++) {
        figure_kind_t kind = scene->throng.figures[i].kind;
        count += kind != FIGURE_HIDDEN && kind != FIGURE_BLOCKER;
    }
    return count;
}

static void add_match(cost_t *cost, settings_t settings)
{
    bench_room_t *table = alloc_zeroed(1, sizeof *table);
    lay_table(table, settings);
    const scene_t *scene = &table->scene;
    for (int32_t full = 0; full < FULL_SECONDS && !scene->has_result;) {
        int64_t bytes = -scene->net.bytes_in;
        micros_t spent = 0;
        for (micros_t time = 0; time < SECONDS(1); time += STEP) {
            spent += run_step(table);
        }
        session_scene(table->sessions[0], table->now, &table->scene);
        if (scene->status == SESSION_FAILED) {
            fprintf(stderr, "%s\n", scene->error.text);
            exit(EXIT_FAILURE);
        }
        bytes += scene->net.bytes_in;
        if (scene->view.frame > COUNTDOWN_FRAMES + FRAMES_PER_SECOND &&
            count_ghosts(scene) * 10 >= settings.throng * 9) {
            full++;
            cost->seconds++;
            cost->server_micros += (double)spent;
            cost->ghost_seconds += count_ghosts(scene);
            cost->bytes += (double)bytes;
            cost->most_bytes_a_second = max_i32(cost->most_bytes_a_second, (int32_t)bytes);
        }
    }
    clear_table(table);
    free(table);
}

static cost_t measure(settings_t settings)
{
    cost_t cost = {0};
    settings.has_seed = true;
    for (settings.seed = 1; settings.seed <= SEEDS; settings.seed++) {
        add_match(&cost, settings);
    }
    return cost;
}

static double micros_a_second(cost_t cost)
{
    return cost.server_micros / cost.seconds;
}

/* Returns its cost in battles. */
static double print_row(int32_t mode, int32_t ghosts, bool *light_on_the_wire)
{
    cost_t battle = measure((settings_t){.rules = RULES_BATTLE, .seats = 2});
    cost_t cost = measure((settings_t){
        .mode = mode, .seats = SEATS_MAX, .side = LABYRINTH_SIDE_MAX, .throng = ghosts});
    double battles = micros_a_second(cost) / micros_a_second(battle);
    printf("| %s | %d | %.0f | %.0f | %.0f | %.0f | %.0f | %d |\n", MODE_NAMES[mode], ghosts,
           cost.ghost_seconds / cost.seconds, micros_a_second(cost), micros_a_second(battle),
           battles, cost.bytes / cost.seconds, cost.most_bytes_a_second);
    *light_on_the_wire &= cost.seconds > 0 && cost.most_bytes_a_second <= BYTES_A_SECOND_MAX;
    return battles;
}

int main(void)
{
    puts("| Mode | Ghosts asked for | In play | Microseconds a second | A battle's | Battles | "
         "Bytes a second to a player | In the worst second |\n|---|---|---|---|---|---|---|---|");
    bool met = true;
    double few = print_row(MODE_SWARM, SWARM_GHOSTS_MAX / 10, &met);
    print_row(MODE_SWARM, SWARM_GHOSTS_MAX / 2, &met);
    double many = print_row(MODE_SWARM, SWARM_GHOSTS_MAX, &met);
    print_row(MODE_ARENA, ARENA_GHOSTS_MAX / 4, &met);
    print_row(MODE_ARENA, ARENA_GHOSTS_MAX, &met);
    met &= many <= BATTLES_MAX && many <= 10 * few;
    if (!met) {
        puts("MISSED a target");
    }
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Makes one allocation of a room fail, at many points of a match in each mode. The sanitizers see
 * whatever is then lost, freed twice or used again. */
#include "tests/netsim/habits.h"

#include "server/core/lobby/lobby.h"

static struct {
    int32_t countdown;
    bool counts_zeroed; /* those are a maze's, a match's or a bot's; the others are buffers */
    bool has_failed;
} fault;

/* The linker puts the second in the place of the first, for the calls that accounts make. */
void *real_from_system(void *memory, size_t size, bool is_zeroed,
                       bool may_spend_reserve) __asm__("__real_alloc_from_system");
void *failing_from_system(void *memory, size_t size, bool is_zeroed,
                          bool may_spend_reserve) __asm__("__wrap_alloc_from_system");

void *failing_from_system(void *memory, size_t size, bool is_zeroed, bool may_spend_reserve)
{
    if (is_zeroed == fault.counts_zeroed && fault.countdown > 0 && --fault.countdown == 0) {
        fault.has_failed = true;
        return NULL;
    }
    return real_from_system(memory, size, is_zeroed, may_spend_reserve);
}

/* False if the match made fewer allocations than that. */
static bool play_until_failure(settings_t settings, int32_t failing, bool counts_zeroed)
{
    rig_t *rig = rig_create_with_workers((uint64_t)failing, NULL, 30);
    fault.countdown = failing;
    fault.counts_zeroed = counts_zeroed;
    fault.has_failed = false;
    client_t *client = rig_add(rig, bot_with(settings), PERFECT);
    int32_t ms_max = mode_is_world(settings.mode) ? 4000 : 30000;
    for (int32_t ms = 0; !fault.has_failed && !client->has_result && ms < ms_max; ms += 100) {
        rig_run_ms(rig, 100);
    }
    fault.countdown = 0;
    if (fault.has_failed) {
        rig_run_ms(rig, 1500);
        expect_failure(client, "the server has too little memory left");
        server_stats_t stats = server_stats(rig->server);
        cr_expect(stats.matches == 0 && stats.rooms == 0 && stats.room_bytes == 0);
        cr_expect_eq(stats.totals.refusals[REASON_MEMORY], 1);
        cr_expect_eq(rig->fake_store.saves, 0);
    }
    rig_destroy(rig);
    return fault.has_failed;
}

Test(out_of_memory, a_failure_at_any_point_ends_that_room_with_the_reason)
{
    for (int32_t mode = 0; mode < MODE_COUNT; mode++) {
        settings_t settings = {.mode = mode, .throng = 10};
        cr_assert(settings_complete(&settings, &(error_text_t){0}));
        settings.bots = settings.seats - 1;
        if (mode == MODE_BATTLE) { /* a duel's third round has a new maze */
            settings.rounds = 3;
            settings.turn_seconds = 1;
        }
        int32_t failing = 1;
        while (play_until_failure(settings, failing, true)) {
            failing += mode == MODE_BATTLE ? 2 : 1 + failing / 2;
        }
        cr_expect_gt(failing, 5, "mode %d", mode);
        cr_expect(play_until_failure(settings, 1, false));
        cr_expect(play_until_failure(settings, 20, false));
    }
}

Test(out_of_memory, a_room_that_was_due_to_be_stored_is_not_stored_broken)
{
    rig_t *rig = rig_create_keeping_rooms(1, NULL);
    settings_t settings = {.mode = MODE_SWARM, .seats = 1, .throng = 10};
    client_t *client = rig_seat(rig, person_with(settings), PERFECT);
    rig_run_ms(rig, 1000);
    rig->fake_workers.job_time_min = rig->fake_workers.job_time_max = MILLISECONDS(298);
    const room_t *room = TABLE_ROOM(server_lobby(rig->server)->table.rooms.next);
    for (int32_t ms = 0; !ROOM_ENTRY(room)->stored.was_with_worker; ms++) {
        cr_assert_lt(ms, MINUTE_MS);
        rig_run_ms(rig, 1);
    }
    size_t written = rig->room_file.bytes_written;
    fault.countdown = 1;
    rig_run_ms(rig, 1500);
    expect_failure(client, "the server has too little memory left");
    cr_expect_eq(rig->room_file.bytes_written, written);
    cr_expect_eq(rig->room_file.count, 0);
    rig_destroy(rig);
}

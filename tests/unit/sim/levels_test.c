#include "tests/unit/sim/rig.h"

#include "base/csv.h"
#include "platform/files.h"

TestSuite(levels, .init = rig_open, .fini = rig_close);

/* In the order of level_t's members, with the two that it lacks at the end. */
static const char *const COLUMNS[] = {
    "fruit",           "fruit_points",     "pac_speed",          "ghost_speed",
    "tunnel_speed",    "elroy1_dots",      "elroy1_speed",       "elroy2_dots",
    "elroy2_speed",    "fright_pac_speed", "fright_ghost_speed", "fright_seconds",
    "scatter1_frames", "chase1_frames",    "scatter2_frames",    "chase2_frames",
    "scatter3_frames", "chase3_frames",    "scatter4_frames",    "pinky_dots",
    "inky_dots",       "clyde_dots",       "idle_seconds",       "level",
    "flashes"};

enum { FRUIT, SECONDS = 11, FIRST_PHASE, LEVEL = 23, FLASHES };

static void for_each_row(void (*check)(const int32_t *row))
{
    static const char *const fruits[] = {NULL,     "cherries", "strawberry", "peach", "apple",
                                         "grapes", "galaxian", "bell",       "key"};
    bytes_t file = {0};
    error_text_t error;
    cr_assert(file_read(SOURCE_ROOT "/tests/golden/arcade/levels.csv", 9999, &file, &error));
    csv_t *csv = csv_open(bytes_span(&file), COLUMNS, COUNT_OF(COLUMNS), COUNT_OF(COLUMNS), &error);
    cr_assert_not_null(csv, "%s", error.text);
    int32_t rows = 0;
    for (; csv_next(csv); rows++) {
        int32_t row[COUNT_OF(COLUMNS)];
        cr_assert(csv_choice(csv, FRUIT, fruits, COUNT_OF(fruits), &row[FRUIT]));
        for (size_t column = FRUIT + 1; column < COUNT_OF(COLUMNS); column++) {
            cr_assert(csv_integer(csv, column, 0, INT32_MAX, &row[column]));
        }
        check(row);
    }
    cr_expect(csv_close(csv, &error));
    cr_expect_eq(rows, LEVEL_ROWS);
    bytes_free(&file);
}

static int32_t percent(speed_mask_t mask)
{
    static const speed_mask_t masks[] = {
        [40] = 0x22222222, [45] = 0x24489122, [50] = 0x24922492,  [55] = 0x24924925,
        [60] = 0x25252525, [75] = 0x2AAA5555, [80] = 0x55555555,  [85] = 0x6AAAD555,
        [90] = 0x6AD56AD5, [95] = 0x5AD6B5AD, [100] = 0x6D6D6D6D, [105] = 0x6DB6DB6D};
    int32_t share = 5 * __builtin_popcount(mask);
    return share < (int32_t)COUNT_OF(masks) && masks[share] == mask ? share : -1;
}

static void check_table(const int32_t *row)
{
    const level_t *level = level_row(row[LEVEL]);
    const int32_t *phases = level->phase_frames;
    const int32_t ours[LEVEL] = {level->fruit,
                                 level->fruit_points,
                                 percent(level->hero_speed),
                                 percent(level->ghost_speed),
                                 percent(level->tunnel_speed),
                                 level->elroy1_dots,
                                 percent(level->elroy1_speed),
                                 level->elroy2_dots,
                                 percent(level->elroy2_speed),
                                 percent(level->fright_hero_speed),
                                 percent(level->fright_ghost_speed),
                                 level->fright_seconds,
                                 phases[0],
                                 phases[1],
                                 phases[2],
                                 phases[3],
                                 phases[4],
                                 phases[5],
                                 phases[6],
                                 level->house_dots[PINKY],
                                 level->house_dots[INKY],
                                 level->house_dots[CLYDE],
                                 level->idle_seconds};
    for (int32_t column = 0; column < LEVEL; column++) {
        cr_expect_eq(ours[column], row[column], "level %d, %s", row[LEVEL], COLUMNS[column]);
    }
}

Test(levels, table_equals_the_arcades)
{
    for_each_row(check_table);
    cr_expect_eq(level_row(22), level_row(21));
    cr_expect_eq(level_row(1000), level_row(21));
}

static void check_fright(const int32_t *row)
{
    rig_start(row[LEVEL]);
    rig_eat_pellet();
    int32_t blue_frames = 0, flashes = 0;
    for (bool was_white = false; GHOSTS[BLINKY].blue && blue_frames < 999; blue_frames++) {
        flashes += rig.sim.flash && !was_white;
        was_white = rig.sim.flash;
        cr_assert(!was_white || rig.sim.fright_beats < 256);
        rig_run(1);
    }
    cr_expect_eq(blue_frames, 60 * row[SECONDS], "level %d: %d", row[LEVEL], blue_frames);
    cr_expect_eq(flashes, row[FLASHES], "level %d: %d", row[LEVEL], flashes);
    cr_expect(!rig.sim.flash);
}

Test(levels, fright_lasts_and_flashes_by_level)
{
    for_each_row(check_fright);
}

static void check_modes(const int32_t *row)
{
    rig_start(row[LEVEL]);
    rig_hold_hero();
    for (int32_t phase = 0; phase < MODE_PHASES; phase++) {
        rig_run(row[FIRST_PHASE + phase] - 1);
        cr_assert_eq(sim_is_chasing(&rig.sim), phase % 2 == 1);
        rig_run(1);
        cr_assert_eq(sim_is_chasing(&rig.sim), phase % 2 == 0);
        cr_assert(GHOSTS[BLINKY].must_reverse && GHOSTS[CLYDE].must_reverse);
    }
    rig_run(2000);
    cr_expect_eq(rig.sim.mode_phase, MODE_PHASES, "the last chase is for good");
}

Test(levels, each_phase_ends_in_its_last_frame)
{
    for_each_row(check_modes);
}

#include "data/mazes.h"
#include "sim/arena/ai.h"
#include "sim/arena/ghosts.h"
#include "tests/support/mazes.h"
#include "tests/unit/arena/rig.h"

#include <criterion/criterion.h>

/* Two rooms. Only a door joins them, and its switch is on the heroes' side. */
static const char CELLS[] = "door: 20,4 shut switch 1,7\n"
                            "team starts: 2,2 3,2 4,2 5,2\n"
                            "homes: 24,1 26,1 24,7 26,7\n"
                            "############################\n"
                            "#o                  #      #\n"
                            "#                   #      #\n"
                            "#                   #      #\n"
                            "#         ####             #\n"
                            "#                   #      #\n"
                            "#                   #      #\n"
                            "#                  .#      #\n"
                            "############################\n";

/* With one ghost on the hero's side. */
static arena_rig_t *duel(tile_t hero, int32_t ghost, tile_t tile)
{
    arena_rig_t *rig = rig_create(maze_of_text(CELLS), (rig_options_t){.ghosts = 1});
    rig_run(rig, 1);
    rig_put_hero(rig, 0, ground_centre(hero));
    rig_put_ghost(rig, ghost, tile);
    return rig;
}

static int32_t count_figures(const arena_rig_t *rig, figure_kind_t kind)
{
    throng_t throng;
    ARENA_RULES.capture(rig->world, &rig->sim, &throng);
    int32_t count = 0;
    for (int32_t i = 0; i < throng.count; i++) {
        count += throng.figures[i].kind == kind;
    }
    return count;
}

Test(ghosts, chase_and_catch_a_hero_whom_they_see)
{
    arena_rig_t *rig = duel((tile_t){6, 2}, BLINKY, (tile_t){16, 2});
    rig_run(rig, THINK_FRAMES);
    cr_expect_eq(rig->arena->ais[BLINKY].action, AI_CHASE);
    rig_run(rig, 3 * FRAMES_PER_SECOND);
    cr_expect_eq(rig->events[EVENT_DEATH], 1);
    rig_destroy(rig);
}

Test(ghosts, search_where_they_last_saw_him_and_then_patrol)
{
    arena_rig_t *rig = duel((tile_t){6, 2}, BLINKY, (tile_t){16, 2});
    rig_run(rig, THINK_FRAMES);
    rig_put_hero(rig, 0, ground_centre((tile_t){22, 4}));
    rig->input.skip_hits = true;
    rig_run(rig, THINK_FRAMES);
    cr_expect_eq(rig->arena->ais[BLINKY].action, AI_SEARCH);
    cr_expect(vec_equal(rig->arena->crowd.agents[BLINKY].goal, ground_centre((tile_t){6, 2})));
    rig_run(rig, 3 * FRAMES_PER_SECOND);
    int32_t action = rig->arena->ais[BLINKY].action;
    cr_expect(action == AI_PATROL || action == AI_WANDER);
    rig_destroy(rig);
}

Test(ghosts, flank_to_where_he_is_heading)
{
    arena_rig_t *rig = duel((tile_t){6, 2}, PINKY, (tile_t){16, 2});
    rig->sim.heroes[0].dir = DIR_DOWN;
    rig_run(rig, THINK_FRAMES);
    cr_expect_eq(rig->arena->ais[PINKY].action, AI_FLANK);
    cr_expect(vec_equal(rig->arena->crowd.agents[PINKY].goal, ground_centre((tile_t){6, 5})));
    rig_destroy(rig);
}

Test(ghosts, tire_of_a_chase_and_harm_nobody_in_a_guess)
{
    arena_rig_t *rig = duel((tile_t){6, 2}, BLINKY, (tile_t){9, 2});
    rig->input.skip_hits = true;
    rig_run(rig, LEADER_STAMINA_FRAMES / 2);
    cr_expect(
        vec_within(rig->arena->crowd.agents[BLINKY].position, rig->arena->heroes[0], GHOST_RADIUS));
    rig_run(rig, LEADER_STAMINA_FRAMES / 2 + 2 * THINK_FRAMES);
    cr_expect_eq(rig->arena->ais[BLINKY].action, AI_REST);
    cr_expect_eq(rig->events[EVENT_DEATH], 0);
    rig_destroy(rig);
}

Test(ghosts, flee_from_a_pellet_until_the_fright_ends)
{
    arena_rig_t *rig = duel((tile_t){1, 1}, BLINKY, (tile_t){4, 2});
    rig_run(rig, 3 * FRAMES_PER_SECOND);
    cr_expect_eq(ARENA_RULES.ghost(&rig->map, rig->world, &rig->sim, BLINKY).kind, FIGURE_BLUE);
    cr_expect(!vec_within(rig->arena->crowd.agents[BLINKY].position, rig->arena->heroes[0],
                          7 * FIXED_ONE));
    rig_run(rig, 4 * FRAMES_PER_SECOND);
    cr_expect_eq(ARENA_RULES.ghost(&rig->map, rig->world, &rig->sim, BLINKY).kind, FIGURE_GHOST);
    rig_destroy(rig);
}

Test(ghosts, are_eaten_only_for_certain_and_get_home_with_or_without_a_way)
{
    for (int32_t opened = 0; opened < 2; opened++) {
        arena_rig_t *rig = duel((tile_t){1, 1}, BLINKY, (tile_t){2, 1});
        rig->sim.doors.flipped = opened;
        rig->input.skip_hits = true;
        rig_run(rig, 1);
        cr_expect_eq(rig->events[EVENT_GHOST_EATEN], 0);
        rig->input.skip_hits = false;
        rig_run(rig, 1);
        cr_assert_eq(rig->events[EVENT_GHOST_EATEN], 1);
        int32_t frames = 0;
        for (; rig->arena->ais[BLINKY].life == LIFE_EYES && frames <= EYES_FRAMES_MAX; frames++) {
            rig_run(rig, 1);
        }
        cr_expect_eq(frames < EYES_FRAMES_MAX / 2, opened);
        cr_expect_eq(rig->arena->ais[BLINKY].life, LIFE_EMERGING);
        cr_expect_gt(rig->arena->crowd.agents[BLINKY].position.x, 21 * FIXED_ONE);
        rig_destroy(rig);
    }
}

Test(ghosts, keep_moving_when_they_have_no_route)
{
    arena_rig_t *rig = rig_create(maze_of_text(CELLS), (rig_options_t){.ghosts = 1});
    int32_t wandering = 0, standing = 0;
    rig_run(rig, GHOST_WARNING_FRAMES + THINK_FRAMES);
    for (int32_t frame = 0; frame < 1200; frame++) {
        rig_run(rig, 1);
        wandering += rig->arena->ais[BLINKY].action == AI_WANDER;
        standing += vec_length(rig->arena->crowd.agents[BLINKY].velocity) < HERO_SPEED / 20;
    }
    cr_expect_gt(wandering, 100);
    cr_expect_lt(standing, 400);
    rig_destroy(rig);
}

Test(ghosts, pay_more_near_a_pellet_until_it_is_eaten)
{
    arena_rig_t *rig = duel((tile_t){4, 1}, BLINKY, (tile_t){16, 6});
    cr_expect_eq(ground_cost(navmesh_ground(rig_mesh(rig)), (tile_t){3, 3}), PELLET_GUARD_COST);
    rig->input.sticks[0] = DIR_LEFT;
    rig_run(rig, 30);
    cr_expect_eq(ground_cost(navmesh_ground(rig_mesh(rig)), (tile_t){3, 3}), GROUND_PLAIN);
    rig_destroy(rig);
}

Test(ghosts, come_harmless_and_away_from_a_hero_who_waits_at_a_home)
{
    arena_rig_t *rig =
        rig_create(shipped_arena("forum"), (rig_options_t){.ghosts = ARENA_GHOSTS_MAX});
    rig_put_hero(rig, 0, place_of_spot(rig->maze->homes[BLINKY]));
    rig_run(rig, GHOST_WARNING_FRAMES - 1);
    cr_expect_eq(rig->events[EVENT_WAVE], 1);
    cr_expect_gt(count_figures(rig, FIGURE_EMERGING), 60);
    cr_expect_eq(count_figures(rig, FIGURE_GHOST), 0);
    for (int32_t ghost = GHOSTS_MAX; ghost < rig->arena->crowd.agent_count; ghost++) {
        cr_expect(!vec_within(rig->arena->crowd.agents[ghost].position, rig->arena->heroes[0],
                              8 * FIXED_ONE));
    }
    rig->input.skip_hits = true;
    rig_run(rig, 10 * FRAMES_PER_SECOND);
    cr_expect_eq(count_figures(rig, FIGURE_GHOST), ARENA_GHOSTS_MAX);
    rig_destroy(rig);
}

static int32_t ghosts_after(int32_t level, int32_t seconds)
{
    arena_rig_t *rig = rig_create(shipped_arena("grove"), (rig_options_t){.level = level});
    rig_run(rig, seconds * FRAMES_PER_SECOND);
    int32_t count = rig->arena->crowd.agent_count;
    rig_destroy(rig);
    return count;
}

Test(ghosts, grow_in_number_with_wave_and_level)
{
    cr_expect_gt(ghosts_after(1, 17), ghosts_after(1, 2));
    cr_expect_gt(ghosts_after(3, 2), ghosts_after(1, 2));
}

Test(ghosts, leave_the_start_of_a_hero_who_returns)
{
    arena_rig_t *rig = duel((tile_t){6, 2}, BLINKY, (tile_t){6, 2});
    rig_run(rig, 1);
    cr_assert(rig->sim.heroes[0].dead);
    ARENA_RULES.return_hero(&rig->map, rig->world, &rig->sim, 0);
    cr_expect_eq(rig->arena->ais[BLINKY].life, LIFE_EYES);
    cr_expect(ARENA_RULES.is_sound(rig->world, &rig->sim));
    rig_destroy(rig);
}

Test(ghosts, never_stall_among_doors_and_blockers)
{
    for (int32_t seed = 0; seed < 3; seed++) {
        arena_rig_t *rig = rig_create(shipped_arena(shipped_arena_name(seed)),
                                      (rig_options_t){.seed = seed, .heroes = 4, .ghosts = 30});
        arena_verdict_t verdict = rig_judge(rig, 15 * FRAMES_PER_SECOND);
        cr_expect_lt(verdict.longest_stall, STUCK_FRAMES);
        cr_expect_lt(verdict.longest_stand, STUCK_FRAMES);
        cr_expect_eq(verdict.in_walls, 0);
        rig_destroy(rig);
    }
}

static void pin_blinky(arena_t *arena)
{
    agent_t *blinky = &arena->crowd.agents[BLINKY];
    blinky->position = ground_centre((tile_t){3, 7});
    agent_set_goal(blinky, ground_centre((tile_t){15, 7}));
}

Test(ghosts, the_judge_catches_one_that_is_held_back)
{
    arena_rig_t *rig = duel((tile_t){6, 2}, BLINKY, (tile_t){3, 7});
    rig->after_frame = pin_blinky;
    arena_verdict_t verdict = rig_judge(rig, 4 * FRAMES_PER_SECOND);
    cr_expect(verdict.longest_stall >= STUCK_FRAMES && verdict.longest_stand >= STUCK_FRAMES);
    rig_destroy(rig);
}

Test(ghosts, pass_each_other_in_a_corridor)
{
    const int32_t limit = 60 * FRAMES_PER_SECOND;
    cr_expect_lt(rig_pass_in_corridor(21, 4, limit), limit);
    cr_expect_lt(rig_pass_in_corridor(21, 1, limit), limit);
}

Test(ghosts, are_explained_with_every_kind_of_mark_even_in_a_full_crowd)
{
    arena_rig_t *rig =
        rig_create(shipped_arena("forum"), (rig_options_t){.ghosts = ARENA_GHOSTS_MAX});
    rig_run(rig, 11 * FRAMES_PER_SECOND);
    uint64_t before = rig_hash(rig);
    static nav_debug_t nav_debug;
    world_explain(rig->world, &rig->sim, 0, &nav_debug);
    int32_t counts[NAV_DEBUG_MARK_KINDS] = {0};
    for (const nav_debug_mark_t *mark = nav_debug.marks;
         mark < nav_debug.marks + nav_debug.mark_count; mark++) {
        counts[mark->kind]++;
        if (mark->kind == NAV_DEBUG_WORD && mark->owner < GHOSTS_MAX) {
            cr_expect_str_eq(nav_debug.words[mark->to.x],
                             AI_ACTION_NAMES[rig->arena->ais[mark->owner].action]);
        }
    }
    for (int32_t kind = NAV_DEBUG_POLYGON; kind < NAV_DEBUG_MARK_KINDS; kind++) {
        cr_expect_gt(counts[kind], 0, "no mark of kind %d", kind);
    }
    cr_expect_lt(nav_debug.mark_count, NAV_DEBUG_MARKS_MAX);
    cr_expect_eq(rig_hash(rig), before);
    rig_destroy(rig);
}

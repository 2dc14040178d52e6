#include "nav/crowd/neighbours.h"
#include "tests/support/crowds.h"

#include <criterion/criterion.h>

static vec_t at(int32_t x, int32_t y)
{
    return ground_centre((tile_t){x, y});
}

static void paint(crowd_trial_t *trial, tile_t first, tile_t last, uint8_t cost)
{
    for (tile_t tile = first; tile.y <= last.y; tile.y++) {
        for (tile.x = first.x; tile.x <= last.x; tile.x++) {
            navmesh_set_cost(trial->mesh, tile, cost);
        }
    }
    navmesh_refresh(trial->mesh);
}

static const tile_t NEAR_DOOR = {10, 2}, FAR_DOOR = {10, 12};

/* A wall with two doors, and an agent whose straight way is through the near one. */
static crowd_trial_t *two_doors(void)
{
    crowd_trial_t *trial = trial_create(21, 15, TRIAL_RADIUS);
    paint(trial, (tile_t){10, 0}, (tile_t){10, 14}, GROUND_WALL);
    paint(trial, NEAR_DOOR, NEAR_DOOR, GROUND_PLAIN);
    paint(trial, FAR_DOOR, FAR_DOOR, GROUND_PLAIN);
    trial_send(trial, at(2, 2), at(18, 2));
    return trial;
}

/* Plays until all have arrived, checks that they are really there, and ends the trial. */
static trial_result_t finish(crowd_trial_t *trial, int32_t frame_limit, int32_t tiles_from_goal)
{
    trial_result_t result = trial_play(trial, frame_limit);
    int32_t astray = 0;
    for (int32_t i = 0; i < trial->crowd.agent_count; i++) {
        const agent_t *agent = &trial->crowd.agents[i];
        astray += !vec_within(agent->position, agent->goal, tiles_from_goal * FIXED_ONE);
    }
    cr_expect_eq(result.arrived, trial->crowd.agent_count);
    cr_expect_eq(astray, 0);
    cr_expect_eq(result.in_walls, 0);
    trial_destroy(trial);
    return result;
}

Test(crowd, two_hundred_swap_sides_of_a_circle)
{
    cr_expect_lt(finish(trial_circle(200, 0), 1500, 3).overlap_permille, 100);
}

Test(crowd, two_crowds_pass_in_a_corridor_without_squeezing)
{
    cr_expect_lt(finish(trial_corridor(21, 6), 900, 3).overlap_permille, 100);
}

Test(crowd, two_crowds_squeeze_past_where_only_one_agent_fits)
{
    cr_expect_gt(finish(trial_corridor(7, 1), 2000, 3).squeezers, 0);
}

Test(crowd, nobody_is_stuck_among_doors_and_blockers)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        rooms_result_t result = trial_play_rooms(seed, 30, 900);
        cr_expect_lt(result.longest_stall, STUCK_FRAMES, "seed %d", (int)seed);
        cr_expect_gt(result.arrivals, 15);
        cr_expect_eq(result.in_walls, 0);
    }
}

Test(crowd, rounds_a_corner_in_an_arc_and_keeps_its_pace)
{
    crowd_trial_t *trial = trial_create(12, 12, TRIAL_RADIUS);
    paint(trial, (tile_t){0, 3}, (tile_t){7, 11}, GROUND_WALL);
    const agent_t *agent = trial_send(trial, at(0, 2), at(8, 11));
    trial_play(trial, 20);
    for (int32_t frame = 0; frame < 120; frame++) {
        vec_t before = agent->velocity;
        trial_play(trial, 1);
        cr_assert(vec_within(before, agent->velocity, TRIAL_SPEED * 2 / 5), "frame %d", frame);
        cr_assert_gt(vec_length(agent->velocity), TRIAL_SPEED / 2, "frame %d", frame);
    }
    finish(trial, 60, 1);
}

Test(crowd, takes_another_door_when_its_own_shuts)
{
    crowd_trial_t *trial = two_doors();
    trial_play(trial, 40);
    paint(trial, NEAR_DOOR, NEAR_DOOR, GROUND_WALL);
    finish(trial, 280, 1);
}

Test(crowd, takes_another_door_when_a_blocker_parks_in_its_own)
{
    crowd_trial_t *trial = two_doors();
    crowd_add_blocker(&trial->crowd,
                      (blocker_t){.position = ground_centre(NEAR_DOOR), .radius = FIXED_ONE});
    cr_expect_gt(finish(trial, 500, 1).frames, 250);
}

Test(crowd, waits_while_there_is_no_route)
{
    crowd_trial_t *trial = two_doors();
    paint(trial, NEAR_DOOR, FAR_DOOR, GROUND_WALL);
    trial_play(trial, 30);
    cr_expect_eq(trial->crowd.agents[0].status, AGENT_NO_ROUTE);
    cr_expect(vec_equal(trial->crowd.agents[0].position, at(2, 2)));
    cr_expect_eq(crowd_step(&trial->crowd, trial->mesh, TRIAL_WORK_LIMIT), 0);
    paint(trial, NEAR_DOOR, NEAR_DOOR, GROUND_PLAIN);
    finish(trial, 180, 1);
}

Test(crowd, is_not_shut_inside_a_door)
{
    crowd_trial_t *trial = two_doors();
    trial->crowd.agents[0].position = ground_centre(NEAR_DOOR);
    paint(trial, NEAR_DOOR, NEAR_DOOR, GROUND_WALL);
    finish(trial, 300, 1);
}

Test(crowd, dodges_a_blocker_that_comes_straight_at_it)
{
    crowd_trial_t *trial = trial_create(30, 11, TRIAL_RADIUS);
    const agent_t *agent = trial_send(trial, at(2, 5), at(27, 5));
    crowd_add_blocker(&trial->crowd, (blocker_t){at(22, 5), {-TRIAL_SPEED / 2, 0}, FIXED_ONE});
    for (int32_t frame = 0; frame < 200; frame++) {
        trial_play(trial, 1);
        cr_assert_not(vec_within(agent->position, trial->crowd.blockers[0].position,
                                 FIXED_ONE + TRIAL_RADIUS * 9 / 10));
    }
    finish(trial, 100, 1);
}

Test(crowd, keeps_off_dear_ground)
{
    crowd_trial_t *trial = trial_create(21, 15, TRIAL_RADIUS);
    paint(trial, (tile_t){8, 0}, (tile_t){12, 9}, 20);
    const agent_t *agent = trial_send(trial, at(2, 2), at(18, 2));
    for (int32_t frame = 0; frame < 200; frame++) {
        trial_play(trial, 1);
        tile_t tile = ground_tile(agent->position);
        cr_assert(tile.x < 8 || tile.x > 12 || tile.y >= 9);
    }
    finish(trial, 100, 1);
}

Test(crowd, many_from_one_spot_gather_around_one_goal)
{
    crowd_trial_t *trial = trial_create(40, 20, TRIAL_RADIUS);
    for (int32_t i = 0; i < 40; i++) {
        trial_send(trial, at(5, 10), at(30, 10));
    }
    trial_play(trial, 120);
    cr_expect_lt(finish(trial, 400, 8).overlap_permille, 100);
}

Test(crowd, catches_a_goal_that_moves_every_frame)
{
    crowd_trial_t *trial = two_doors();
    agent_t *agent = &trial->crowd.agents[0];
    for (int32_t frame = 0; frame < 300; frame++) {
        agent_set_goal(agent, vec_add(at(18, 2), (vec_t){0, frame * TRIAL_SPEED / 4}));
        trial_play(trial, 1);
    }
    cr_expect(vec_within(agent->position, agent->goal, FIXED_ONE / 2));
    trial_destroy(trial);
}

Test(crowd, shares_out_a_small_allowance_of_work)
{
    enum { LIMIT = 60 };
    crowd_trial_t *trial = trial_rooms(1, 100);
    bool planned[100] = {0};
    int32_t count = 0;
    for (int32_t frame = 0; frame < 100; frame++) {
        trial_direct_rooms(trial, 1);
        cr_assert_leq(crowd_step(&trial->crowd, trial->mesh, LIMIT), 2 * LIMIT);
        for (int32_t i = 0; i < 100; i++) {
            count += !planned[i] && !trial->crowd.agents[i].wants_route;
            planned[i] |= !trial->crowd.agents[i].wants_route;
        }
    }
    cr_expect_eq(count, 100);
    trial_destroy(trial);
}

Test(crowd, holds_at_the_extremes_of_size_and_speed)
{
    for (int32_t radius = CROWD_RADIUS_MIN; radius <= CROWD_RADIUS_MAX; radius *= 8) {
        crowd_trial_t *trial = trial_create(MAZE_SIDE_MAX, 30, radius);
        crowd_add_blocker(&trial->crowd,
                          (blocker_t){.position = at(990, 15), .radius = BLOCKER_RADIUS_MAX});
        trial_send(trial, at(1020, 15), at(3, 15))->speed = INT32_MAX;
        trial_send(trial, at(3, 15), at(1020, 15))->speed = INT32_MAX;
        finish(trial, 12000, 1);
    }
}

Test(crowd, the_grid_finds_the_nearest_neighbours)
{
    crowd_trial_t *trial = trial_rooms(2, CROWD_AGENTS_MAX);
    const crowd_t *crowd = &trial->crowd;
    neighbour_grid_t grid;
    for (int32_t range = FIXED_ONE / 2; range < 8 * FIXED_ONE; range *= 3) {
        neighbour_grid_fill(&grid, crowd, range);
        for (int32_t i = 0; i < crowd->agent_count; i++) {
            neighbours_t near = neighbours_of(&grid, crowd, i);
            vec_t own = crowd->agents[i].position;
            bool full = near.count == NEIGHBOURS_MAX;
            int64_t edge =
                full
                    ? vec_distance_squared(own, crowd->agents[near.agents[near.count - 1]].position)
                    : square_of(range) + 1;
            int32_t nearer = 0;
            for (int32_t j = 0; j < crowd->agent_count; j++) {
                nearer += j != i && vec_distance_squared(own, crowd->agents[j].position) < edge;
            }
            cr_assert(full ? nearer < NEIGHBOURS_MAX : nearer == near.count);
        }
    }
    trial_destroy(trial);
}

static uint64_t play_rooms(crowd_trial_t *trial, int32_t frames)
{
    for (int32_t frame = 0; frame < frames; frame++) {
        trial_direct_rooms(trial, 3);
        crowd_step(&trial->crowd, trial->mesh, TRIAL_WORK_LIMIT);
    }
    return crowd_hash(&trial->crowd);
}

Test(crowd, a_saved_state_plays_the_same_on_a_used_mesh_and_a_new_one)
{
    crowd_trial_t *used = trial_rooms(3, 60), *fresh = trial_rooms(3, 0);
    play_rooms(used, 200);
    fresh->crowd = used->crowd;
    uint64_t hash = play_rooms(used, 300);
    used->crowd = fresh->crowd;
    cr_expect_eq(play_rooms(used, 300), hash);
    cr_expect_eq(play_rooms(fresh, 300), hash);
    /* Every compiler must get this. It changes only with the rules of steering or routing. */
    cr_expect_eq(hash, 0x32396F3E4F4DD849U, "0x%016llX", (unsigned long long)hash);
    trial_destroy(fresh);
    trial_destroy(used);
}

#include "bot/bot.h"
#include "bot/world/world_bot.h"
#include "match/match.h"

#include <criterion/criterion.h>
#include <string.h>

typedef struct {
    int32_t cleared, deaths;
} bot_outcome_t;

static void play_first_level(bot_outcome_t *outcome, settings_t settings, bot_level_t level,
                             uint64_t seed)
{
    match_t *match = match_create(&settings, NULL, seed);
    bot_t *bot = bot_create(match->maze);
    turn_t *turn = &match->turn;
    while (!phase_ends_turn(turn->phase) && turn->frame < 360 * FRAMES_PER_SECOND) {
        turn_input_t input = turn_held_input(turn);
        for (int32_t seat = 0; bot_thinks(turn->frame, level) && seat < settings.seats; seat++) {
            observation_t observation;
            observation_of_turn(&observation, &match->map, turn, settings.mode, seat);
            input.sticks[seat] = bot_choose(bot, &observation, level);
        }
        events_t events;
        turn_step(&match->map, turn, &input, &events);
    }
    outcome->cleared += turn->phase == PHASE_CLEARED;
    outcome->deaths += turn->deaths[0];
    bot_destroy(bot);
    match_destroy(match);
}

Test(world_bot, normal_bots_clear_a_swarm_and_hard_ones_die_less_than_easy_ones)
{
    bot_outcome_t outcomes[BOT_LEVELS] = {0};
    for (bot_level_t level = BOT_EASY; level <= BOT_HARD; level++) {
        for (uint64_t seed = 1; seed <= 4; seed++) {
            settings_t settings = {.mode = MODE_SWARM, .seats = 1, .level = 1};
            play_first_level(&outcomes[level], settings, level, seed);
        }
    }
    cr_expect_geq(outcomes[BOT_NORMAL].cleared, 3);
    cr_expect_lt(outcomes[BOT_HARD].deaths, outcomes[BOT_EASY].deaths);
}

Test(world_bot, a_team_clears_an_arena)
{
    bot_outcome_t outcome = {0};
    settings_t settings = {.mode = MODE_ARENA, .seats = 3, .level = 1, .throng = 10};
    play_first_level(&outcome, settings, BOT_NORMAL, 1);
    cr_expect_eq(outcome.cleared, 1);
}

/* The hero is @, and g and b are small ghosts, of which b is blue. D is a shut door with switch S.
 */
static dir_t choice_in(terrain_t terrain, const char *rows, int32_t width)
{
    maze_t *maze = maze_create(width, (int32_t)strlen(rows) / width);
    maze->sealed = true;
    maze->terrain = (int32_t)terrain;
    static observation_t observation;
    observation = (observation_t){.stick = DIR_NONE, .shut_doors = 1};
    for (int32_t i = 0; rows[i]; i++) {
        tile_t tile = {i % width, i / width};
        pixel_t at = tile_centre(tile);
        maze->tiles[i] = rows[i] == '#' ? TILE_WALL : rows[i] == '.' ? TILE_DOT : TILE_FLOOR;
        if (rows[i] == '@') {
            observation.actors[0] =
                (actor_t){at, maze->height > 1 ? DIR_RIGHT : DIR_UP, .look = LOOK_NORMAL};
        } else if (rows[i] == 'g' || rows[i] == 'b') {
            observation.throng.figures[observation.throng.count++] = (figure_t){
                (int16_t)at.x, (int16_t)at.y, rows[i] == 'g' ? FIGURE_GHOST : FIGURE_BLUE, 0};
        } else if (rows[i] == 'D' || rows[i] == 'S') {
            maze->door_count = 1;
            *(rows[i] == 'D' ? &maze->doors[0].tile : &maze->doors[0].switch_tile) = tile;
        }
    }
    dots_t dots = dots_of_maze(maze);
    observation.dots = &dots;
    world_bot_t *world_bot = world_bot_create(maze);
    dir_t stick = world_bot_choose(world_bot, &observation, BOT_HARD);
    cr_expect_eq(world_bot_choose(world_bot, &observation, BOT_HARD), stick,
                 "it remembers something");
    observation.dots = NULL;
    world_bot_destroy(world_bot);
    maze_destroy(maze);
    return stick;
}

static dir_t choice_in_corridor(const char *row)
{
    return choice_in(TERRAIN_LABYRINTH, row, (int32_t)strlen(row));
}

Test(world_bot, goes_for_dots_and_prey_and_switches_and_away_from_ghosts)
{
    cr_expect_eq(choice_in_corridor("              @  .  "), DIR_RIGHT);
    cr_expect_eq(choice_in_corridor("              @  .g "), DIR_LEFT);
    cr_expect_eq(choice_in_corridor("        .     @   bb"), DIR_RIGHT);
    cr_expect_eq(choice_in_corridor(".D            @   S "), DIR_RIGHT);
}

Test(world_bot, takes_a_diagonal_only_on_open_ground)
{
    const char *room = "@    "
                       "     "
                       "     "
                       "    .";
    cr_expect_eq(choice_in(TERRAIN_OPEN, room, 5), DIR_DOWN_RIGHT);
    cr_expect_lt(choice_in(TERRAIN_LABYRINTH, room, 5), DIR_NONE);
}

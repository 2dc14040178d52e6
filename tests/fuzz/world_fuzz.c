/* Whatever maze is accepted can be played in. After an even first byte comes the text of a maze
 * that a player brings to a swarm or an arena. After an odd one come edits to a maze that a server
 * sends.
 */
#include "tests/fuzz/fuzz_target.h"

#include "base/lines.h"
#include "protocol/compression.h"
#include "protocol/maze_message.h"
#include "tests/fuzz/forgery.h"

enum { IS_SENT = 1, IS_PACKED = 2, IS_ARENA = 4 };
enum { EDITS_MAX = 32, PLAYED_FRAMES = 12, SMALL_GHOSTS = 5 };

static void play(const sim_map_t *map, turn_t *turn)
{
    /* Nobody moves until the countdown's last frame. */
    turn->frame = COUNTDOWN_FRAMES - 1;
    forgery_play(map, turn, PLAYED_FRAMES, 1);
}

static void play_match(const settings_t *settings, const maze_t *chosen)
{
    error_text_t error;
    maze_t *laid_out = match_maze(settings, chosen, 1, &error);
    if (!laid_out) {
        require_reason(&error);
        return;
    }
    REQUIRE(SIM_RULES[laid_out->terrain]->check_maze(laid_out, &error));
    maze_destroy(laid_out);
    match_t *match = match_create(settings, chosen, 1);
    play(&match->map, &match->turn);
    match_destroy(match);
}

static void bring(span_t text, uint8_t flags)
{
    bytes_t packed = {0};
    if (flags & IS_PACKED) {
        bytes_add_byte(&packed, 0);
        compression_pack(text, &packed);
        text = bytes_span(&packed);
    }
    error_text_t error;
    maze_t *maze = maze_upload_read(text, &error);
    if (maze) {
        settings_t settings = {
            .mode = flags & IS_ARENA ? MODE_ARENA : MODE_SWARM, .seats = 2, .throng = SMALL_GHOSTS};
        REQUIRE(settings_complete(&settings, &error));
        play_match(&settings, maze);
    } else {
        require_reason(&error);
    }
    maze_destroy(maze);
    bytes_free(&packed);
}

static void edit_maze(maze_t *maze, edit_t edit)
{
    door_t *door = &maze->doors[edit.place / 64 % DOORS_MAX];
    pixel_t *start = &maze->team_starts[edit.place / 64 % HEROES_MAX];
    pixel_t *home = &maze->homes[edit.place / 64 % GHOSTS_MAX];
    tile_t *target = &maze->scatter_targets[edit.place / 64 % GHOSTS_MAX];
    /* clang-format off */
    int32_t *numbers[] = {
        &maze->sealed, &maze->has_house, &maze->ghosts, &maze->house_bob_pixels,
        &maze->fruit.x, &maze->fruit.y, &maze->start.x, &maze->start.y,
        &maze->house_exit.x, &maze->house_exit.y, &start->x, &start->y, &home->x, &home->y,
        &target->x, &target->y, &door->tile.x, &door->tile.y, &door->switch_tile.x,
        &door->switch_tile.y, &door->starts_shut, &door->open_seconds, &door->shut_seconds,
    };
    /* clang-format on */
    if (edit.kind % 4 < 2) {
        uint8_t *tile = &maze->tiles[edit.place % ((size_t)maze->width * (size_t)maze->height)];
        *tile = (uint8_t)edit_apply(edit, *tile);
    } else if (edit.kind % 16 == 2) {
        maze->door_count = (int32_t)(edit.place % (DOORS_MAX + 1));
    } else {
        int32_t *number = numbers[edit.place % 64 % COUNT_OF(numbers)];
        *number = edit_apply(edit, *number);
    }
}

/* A client lays nothing out: it runs a world in the maze just as it came. */
static void play_world(const maze_t *maze, turn_t turn)
{
    sim_map_t map = sim_map_of_maze(maze);
    level_start_t level = {turn.sim.setup, dots_of_maze(maze), SMALL_GHOSTS};
    turn.world = world_create(maze);
    turn.world->rules->start(&map, turn.world, &turn.sim, &level);
    if (turn.world->rules->is_sound(turn.world, &turn.sim)) {
        play(&map, &turn);
    }
    world_destroy(turn.world);
    sim_map_free(&map);
}

static void send_edited(int32_t setup, span_t edits)
{
    static match_t *matches[FORGERY_SETUPS];
    const match_t *match = matches[setup] = matches[setup] ? matches[setup] : forgery_match(setup);
    maze_t *forged = maze_clone(match->maze);
    edit_t edit;
    for (int32_t i = 0; i < EDITS_MAX && edit_next(&edits, &edit); i++) {
        edit_maze(forged, edit);
    }
    bytes_t sent = {0};
    message_write_maze(&sent, forged);
    const message_t *message = forgery_receive(&sent);
    error_text_t error;
    maze_t *maze = message ? message_take_maze(&message->as.maze, &error) : NULL;
    if (maze && maze->terrain == TERRAIN_BOARD) {
        play_match(&match->settings, maze);
    } else if (maze) {
        play_world(maze, match->turn);
    } else if (message) {
        require_reason(&error);
    }
    maze_destroy(maze);
    maze_destroy(forged);
    bytes_free(&sent);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0) {
        return 0;
    }
    span_t rest = span_skip((span_t){data, size}, 1);
    if (data[0] & IS_SENT) {
        send_edited(data[0] / 2 % FORGERY_SETUPS, rest);
    } else {
        bring(rest, data[0]);
    }
    return 0;
}

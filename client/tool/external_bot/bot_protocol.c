#include "client/tool/external_bot/bot_protocol.h"

#include "base/lines.h"
#include "base/numbers.h"
#include "base/text.h"
#include "bot/graph.h"
#include "map/doors.h"

#include <jansson.h>

enum { EARLY_FRAMES = 2 * FRAMES_PER_TICK };

static const char *const LOOK_NAMES[LOOKS] = {"hidden", "normal", "dying", "powered",
                                              "faded",  "blue",   "eyes"};
static const char *const GHOST_NAMES[GHOSTS_MAX] = {"blinky", "pinky", "inky", "clyde"};
static const look_t FIGURE_LOOKS[FIGURE_KINDS] = {
    [FIGURE_GHOST] = LOOK_NORMAL,
    [FIGURE_EMERGING] = LOOK_FADED,
    [FIGURE_BLUE] = LOOK_BLUE,
    [FIGURE_EYES] = LOOK_EYES,
};

bool bot_protocol_is_due(const view_t *view, const observation_t *observation)
{
    if (view->frame % FRAMES_PER_TICK != 0 || observation->self < 0) {
        return false;
    }
    look_t look = observation->actors[observation->self].look;
    bool waits = view->phase == PHASE_COUNTDOWN || view->phase == PHASE_READY;
    return look != LOOK_HIDDEN && look != LOOK_DYING && look != LOOK_EYES &&
           (waits ? view->phase_end - view->frame <= EARLY_FRAMES : view->phase == PHASE_PLAY);
}

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static void add_comma(bytes_t *out)
{
    bytes_add_text(out, out->data[out->size - 1] == '[' ? "" : ",");
}

static void add_optional(bytes_t *out, const char *key, bool present, int32_t value)
{
    bytes_printf(out, present ? ",\"%s\":%d" : ",\"%s\":null", key, value);
}

/* Someone in a tunnel's unseen part is put at its mouth, so that any tile can index the maze. */
static void add_tile(bytes_t *out, const maze_t *maze, const char *key, bool present, tile_t tile)
{
    bytes_printf(out, present ? ",\"%s\":{\"x\":%d,\"y\":%d}" : ",\"%s\":null", key,
                 clamp_i32(tile.x, 0, maze->width - 1), clamp_i32(tile.y, 0, maze->height - 1));
}

static void open_object_at(bytes_t *out, const maze_t *maze, pixel_t at)
{
    tile_t tile = pixel_tile(at);
    bytes_printf(out, "{\"x\":%d,\"y\":%d,\"px\":%d,\"py\":%d",
                 clamp_i32(tile.x, 0, maze->width - 1), clamp_i32(tile.y, 0, maze->height - 1),
                 at.x, at.y);
}

static void add_actor(bytes_t *out, const maze_t *maze, const actor_t *actor, const char *kind)
{
    open_object_at(out, maze, actor->at);
    bytes_printf(out, ",\"kind\":\"%s\",\"dir\":\"%s\",\"look\":\"%s\"", kind,
                 DIR_NAMES[actor->dir], LOOK_NAMES[actor->look]);
    add_optional(out, "seat", actor->seat != NO_SEAT, actor->seat);
    bytes_add_byte(out, '}');
}

static const char *kind_of(int32_t actor)
{
    return actor < FIRST_GHOST ? "hero" : GHOST_NAMES[actor - FIRST_GHOST];
}

static void add_others(bytes_t *out, const maze_t *maze, const observation_t *observation)
{
    bytes_add_text(out, ",\"heroes\":[");
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        bytes_add_text(out, actor == FIRST_GHOST ? "],\"ghosts\":[" : "");
        if (actor != observation->self && observation->actors[actor].look != LOOK_HIDDEN) {
            add_comma(out);
            add_actor(out, maze, &observation->actors[actor], kind_of(actor));
        }
    }
    const throng_t *throng = &observation->throng;
    for (const figure_t *figure = throng->figures; figure < throng->figures + throng->count;
         figure++) {
        actor_t small = {{figure->x, figure->y}, DIR_NONE, FIGURE_LOOKS[figure->kind], 0, NO_SEAT};
        if (small.look != LOOK_HIDDEN) {
            add_comma(out);
            add_actor(out, maze, &small, "small");
        }
    }
    bytes_add_text(out, "],\"blockers\":[");
    for (const figure_t *figure = throng->figures; figure < throng->figures + throng->count;
         figure++) {
        if (figure->kind == FIGURE_BLOCKER) {
            add_comma(out);
            open_object_at(out, maze, (pixel_t){figure->x, figure->y});
            bytes_printf(out, ",\"radius\":%d}", figure->radius);
        }
    }
    bytes_add_byte(out, ']');
}

static bool is_free(const maze_t *maze, const observation_t *observation, tile_t tile)
{
    return maze_is_open(maze, tile) && !(doors_on_tile(maze, tile) & observation->shut_doors);
}

static bool leads_on(const maze_t *maze, const observation_t *observation, tile_t from, dir_t stick)
{
    tile_t to = {from.x + stick_dx(stick), from.y + stick_dy(stick)};
    if (stick > DIR_NONE) {
        return maze->terrain == TERRAIN_OPEN && is_free(maze, observation, to) &&
               is_free(maze, observation, (tile_t){to.x, from.y}) &&
               is_free(maze, observation, (tile_t){from.x, to.y});
    }
    return maze_exits(maze, from) & dir_bit(stick) &&
           !(doors_on_tile(maze, to) & observation->shut_doors);
}

/* A ghost turns only at a tile's centre, so past that its move is for the next tile. */
static void add_moves(bytes_t *out, const maze_t *maze, const observation_t *observation)
{
    const actor_t *self = &observation->actors[observation->self];
    bool is_ghost = observation->self >= FIRST_GHOST;
    tile_t from = pixel_tile(self->at);
    if (is_ghost && pixels_past_centre(self->at, self->dir) > 0 &&
        leads_on(maze, observation, from, self->dir)) {
        from = pixel_tile(maze_wrap_pixel(maze, tile_centre(tile_step(from, self->dir, 1))));
    }
    add_tile(out, maze, "from", true, from);
    bytes_add_text(out, ",\"legal\":[");
    for (dir_t stick = 0; (int)stick < STICKS; stick++) {
        if (leads_on(maze, observation, from, stick) &&
            !(is_ghost && stick == dir_opposite(self->dir))) {
            add_comma(out);
            bytes_printf(out, "\"%s\"", DIR_NAMES[stick]);
        }
    }
    bytes_add_byte(out, ']');
}

static void add_doors(bytes_t *out, const maze_t *maze, const observation_t *observation)
{
    bytes_add_text(out, ",\"doors\":[");
    for (int32_t i = 0; i < maze->door_count; i++) {
        const door_t *door = &maze->doors[i];
        add_comma(out);
        bytes_printf(out, "{\"x\":%d,\"y\":%d,\"shut\":%s,\"closing\":%s", door->tile.x,
                     door->tile.y, truth(observation->shut_doors >> i & 1),
                     truth(observation->closing_doors >> i & 1));
        add_tile(out, maze, "switch", door_has_switch(door), door->switch_tile);
        bytes_add_byte(out, '}');
    }
    bytes_add_byte(out, ']');
}

static uint8_t symbol_of(const maze_t *maze, const observation_t *observation, tile_t tile)
{
    if (!dots_at(observation->dots, maze, tile)) {
        return maze_is_open(maze, tile) ? ' ' : '#';
    }
    int32_t owner = observation->pellet_seats[(maze_tile(maze, tile) & MARK_SECOND_SIDE) != 0];
    bool is_anothers = owner != NO_SEAT && owner != observation->actors[observation->self].seat;
    return maze_kind(maze, tile) == TILE_DOT ? '.' : is_anothers ? 'x' : 'o';
}

static void add_maze(bytes_t *out, const maze_t *maze, const observation_t *observation)
{
    bytes_printf(out, ",\"tunnels\":%s,\"maze\":[", truth(!maze->sealed));
    for (int32_t y = 0; y < maze->height; y++) {
        uint8_t row[MAZE_SIDE_MAX];
        for (int32_t x = 0; x < maze->width; x++) {
            row[x] = symbol_of(maze, observation, (tile_t){x, y});
        }
        for (int32_t i = 0; i < maze->door_count; i++) {
            if (maze->doors[i].tile.y == y && observation->shut_doors >> i & 1) {
                row[maze->doors[i].tile.x] = '#';
            }
        }
        bytes_add_text(out, y ? ",\"" : "\"");
        bytes_add(out, row, (size_t)maze->width);
        bytes_add_byte(out, '"');
    }
    bytes_add_byte(out, ']');
}

void bot_protocol_add_state(bytes_t *out, const maze_t *maze, const view_t *view,
                            const observation_t *observation, int32_t seats)
{
    bytes_printf(out,
                 "{\"version\":%d,\"mode\":\"%s\",\"turn\":%d,\"round\":%d,\"level\":%d,"
                 "\"frame\":%d,\"seed\":%d",
                 BOT_PROTOCOL_VERSION, MODE_NAMES[observation->mode], view->turn, view->round,
                 view->level, view->frame, (int32_t)(observation->seed >> 33));
    add_optional(out, "frames_left", view->clock_end > 0, view_clock_frames(view));
    add_optional(out, "spare_lives", mode_has_lives(observation->mode), view->spare_lives);
    bytes_add_text(out, ",\"scores\":[");
    const actor_t *self = &observation->actors[observation->self];
    for (int32_t seat = 0; seat < max_i32(seats, self->seat + 1); seat++) {
        bytes_printf(out, "%s%d", seat ? "," : "", view->scores[seat]);
    }
    bytes_add_text(out, "],\"you\":");
    add_actor(out, maze, self, kind_of(observation->self));
    add_moves(out, maze, observation);
    add_others(out, maze, observation);
    bytes_printf(out, ",\"fright_ending\":%s", truth(observation->flash));
    add_tile(out, maze, "fruit", observation->fruit, pixel_tile(maze->fruit));
    add_doors(out, maze, observation);
    add_maze(out, maze, observation);
    bytes_add_text(out, "}\n");
}

bool bot_protocol_read_answer(span_t line, dir_t *stick, error_text_t *error)
{
    span_take_prefix(&line, "\xEF\xBB\xBF");
    line = span_trim(line);
    char quote[QUOTE_SIZE_MAX + 1];
    text_copy_printable(quote, sizeof quote, line);
    int32_t found = text_find(quote, DIR_NAMES, STICKS);
    if (found < 0) {
        json_t *answer = json_loadb((const char *)line.data, line.size, JSON_DECODE_ANY, NULL);
        json_t *move = json_is_object(answer) ? json_object_get(answer, "move") : answer;
        found = json_is_null(move)     ? DIR_NONE
                : json_is_string(move) ? text_find(json_string_value(move), DIR_NAMES, STICKS)
                                       : -1;
        json_decref(answer);
    }
    if (found < 0) {
        return FAIL(error,
                    "answered \"%s\", which is no move: print up, down, left, right or none, and "
                    "anything else to standard error",
                    quote);
    }
    *stick = found;
    return true;
}

#include "client/tool/external_bot/bot_protocol.h"

#include "base/lines.h"
#include "base/text.h"
#include "bot/graph.h"
#include "match/rules_id.h"
#include "protocol/json/writer.h"
#include "protocol/messages.h"
#include "protocol/snapshot.h"
#include "view/capture.h"

enum { EARLY_FRAMES = 2 * FRAMES_PER_TICK };

const char *const EVENT_NAMES[EVENT_KINDS] = {
    "dot",         "pellet",    "ghost_eaten",       "death", "fruit",  "extra_life",
    "rival_eaten", "catch",     "small_ghost_eaten", "wave",  "switch", "lure_placed",
    "lure_taken",  "lure_catch"};

static const char *const INK_NAMES[INKS] = {NULL, "red", "green", "blue", "yellow", "white"};
static const char *const LOOK_NAMES[LOOKS] = {"hidden", "normal", "dying", "powered",
                                              "faded",  "blue",   "eyes"};
static const char *const GHOST_NAMES[GHOSTS_MAX] = {"blinky", "pinky", "inky", "clyde"};
static const look_t FIGURE_LOOKS[FIGURE_KINDS] = {
    [FIGURE_GHOST] = LOOK_NORMAL,
    [FIGURE_EMERGING] = LOOK_FADED,
    [FIGURE_BLUE] = LOOK_BLUE,
    [FIGURE_EYES] = LOOK_EYES,
};

static bool is_rehearsal(const view_t *view, const observation_t *observation)
{
    return observation->self < 0 && view->turn == 1 && view->frame == FRAMES_PER_TICK;
}

bool bot_protocol_is_due(const view_t *view, const observation_t *observation, bool wants_lures)
{
    if (view->frame % FRAMES_PER_TICK != 0) {
        return false;
    }
    if (is_rehearsal(view, observation)) {
        return true;
    }
    if (observation->self < 0) {
        /* Its last lure has reached the server by then, so it is told the same on any link. */
        return wants_lures && view->phase == PHASE_PLAY &&
               lures_may_place(&view->lures, view->frame, view->clock_end) &&
               view->frame > lures_last_frame(&view->lures) + LURE_LATE_FRAMES;
    }
    look_t look = observation->actors[observation->self].look;
    bool waits = view->phase == PHASE_COUNTDOWN || view->phase == PHASE_READY;
    return look != LOOK_HIDDEN && look != LOOK_DYING && look != LOOK_EYES &&
           (waits ? view->phase_end - view->frame <= EARLY_FRAMES : view->phase == PHASE_PLAY);
}

/* Someone in a tunnel's unseen part is put at its mouth, so that any tile can index the maze. */
static json_t *tile_to_json(const maze_t *maze, tile_t tile)
{
    return json_pack("{si si}", "x", clamp_i32(tile.x, 0, maze->width - 1), "y",
                     clamp_i32(tile.y, 0, maze->height - 1));
}

static json_t *pixel_to_json(const maze_t *maze, pixel_t at)
{
    json_t *object = tile_to_json(maze, pixel_tile(at));
    json_object_set_new(object, "px", json_integer(at.x));
    json_object_set_new(object, "py", json_integer(at.y));
    return object;
}

static json_t *actor_to_json(const maze_t *maze, const actor_t *actor, const char *kind)
{
    json_t *object = pixel_to_json(maze, actor->at);
    json_object_set_new(object, "kind", json_string(kind));
    json_object_set_new(object, "dir", json_string(DIR_NAMES[actor->dir]));
    json_object_set_new(object, "look", json_string(LOOK_NAMES[actor->look]));
    json_object_set_new(object, "seat", number_or_null(actor->seat != NO_SEAT, actor->seat));
    return object;
}

static const char *kind_of(int32_t actor)
{
    return actor < FIRST_GHOST ? "hero" : GHOST_NAMES[actor - FIRST_GHOST];
}

static void add_others(json_t *state, const maze_t *maze, const observation_t *observation)
{
    json_t *heroes = json_array(), *ghosts = json_array(), *blockers = json_array();
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        if (actor != observation->self && observation->actors[actor].look != LOOK_HIDDEN) {
            json_array_append_new(actor < FIRST_GHOST ? heroes : ghosts,
                                  actor_to_json(maze, &observation->actors[actor], kind_of(actor)));
        }
    }
    for (int32_t i = 0; i < observation->throng.count; i++) {
        const figure_t *figure = &observation->throng.figures[i];
        actor_t small = {{figure->x, figure->y}, DIR_NONE, FIGURE_LOOKS[figure->kind], 0, NO_SEAT};
        if (small.look != LOOK_HIDDEN) {
            json_array_append_new(ghosts, actor_to_json(maze, &small, "small"));
        } else if (figure->kind == FIGURE_BLOCKER) {
            json_t *blocker = pixel_to_json(maze, small.at);
            json_object_set_new(blocker, "radius", json_integer(figure->radius));
            json_array_append_new(blockers, blocker);
        }
    }
    json_object_update_new(
        state, json_pack("{so so so}", "heroes", heroes, "ghosts", ghosts, "blockers", blockers));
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
static void add_moves(json_t *state, const maze_t *maze, const observation_t *observation)
{
    const actor_t *self = &observation->actors[observation->self];
    bool is_ghost = observation->self >= FIRST_GHOST;
    tile_t from = pixel_tile(self->at);
    if (is_ghost && pixels_past_centre(self->at, self->dir) > 0 &&
        leads_on(maze, observation, from, self->dir)) {
        from = pixel_tile(maze_wrap_pixel(maze, tile_centre(tile_step(from, self->dir, 1))));
    }
    json_t *legal = json_array();
    for (dir_t stick = 0; (int)stick < STICKS; stick++) {
        if (leads_on(maze, observation, from, stick) &&
            !(is_ghost && stick == dir_opposite(self->dir))) {
            json_array_append_new(legal, json_string(DIR_NAMES[stick]));
        }
    }
    json_object_set_new(state, "from", tile_to_json(maze, from));
    json_object_set_new(state, "legal", legal);
}

static json_t *doors_to_json(const maze_t *maze, const observation_t *observation)
{
    json_t *doors = json_array();
    for (int32_t i = 0; i < maze->door_count; i++) {
        const door_t *door = &maze->doors[i];
        json_t *its_switch = door_has_switch(door) ? tile_to_json(maze, door->switch_tile) : NULL;
        json_array_append_new(
            doors, json_pack("{si si sb sb so?}", "x", door->tile.x, "y", door->tile.y, "shut",
                             (int)(observation->shut_doors >> i & 1), "closing",
                             (int)(observation->closing_doors >> i & 1), "switch", its_switch));
    }
    return doors;
}

/* The mover is told of a lure once it has taken effect. How soon a pending one is known depends on
 * the links, and a bot plays the same on any link. */
static json_t *lures_to_json(const view_t *view, const observation_t *observation)
{
    json_t *list = json_array();
    for (const lure_t *lure = view->lures.items; lure < view->lures.items + LURES_AT_ONCE; lure++) {
        bool active = lure->stage == LURE_ACTIVE && lure->ghost != NO_GHOST;
        if (active || (lure->stage == LURE_PENDING && observation->self < 0)) {
            json_array_append_new(list, json_pack("{si si si ss? si}", "x", lure->tile.x, "y",
                                                  lure->tile.y, "radius", LURE_RING_TILES, "ghost",
                                                  active ? GHOST_NAMES[lure->ghost] : NULL,
                                                  "frames_left", lure_end(lure) - view->frame));
        }
    }
    return list;
}

/* The waiting player is shown the pellets as the mover has them. */
static const actor_t *viewpoint(const observation_t *observation)
{
    return &observation->actors[max_i32(0, observation->self)];
}

static char symbol_of(const maze_t *maze, const observation_t *observation, tile_t tile)
{
    if (!dots_at(observation->dots, maze, tile)) {
        return maze_is_open(maze, tile) ? ' ' : '#';
    }
    int32_t owner = observation->pellet_seats[(maze_tile(maze, tile) & MARK_SECOND_SIDE) != 0];
    bool is_anothers = owner != NO_SEAT && owner != viewpoint(observation)->seat;
    if (maze_kind(maze, tile) == TILE_DOT) {
        return '.';
    }
    return is_anothers ? 'x' : 'o';
}

static json_t *maze_to_json(const maze_t *maze, const observation_t *observation)
{
    json_t *rows = json_array();
    for (int32_t y = 0; y < maze->height; y++) {
        char row[MAZE_SIDE_MAX];
        for (int32_t x = 0; x < maze->width; x++) {
            row[x] = symbol_of(maze, observation, (tile_t){x, y});
        }
        for (int32_t i = 0; i < maze->door_count; i++) {
            if (maze->doors[i].tile.y == y && observation->shut_doors >> i & 1) {
                row[maze->doors[i].tile.x] = '#';
            }
        }
        json_array_append_new(rows, json_stringn(row, (size_t)maze->width));
    }
    return rows;
}

/* The same all through a turn, and not the seed that the rules use. */
static int32_t seed_for_bot(const observation_t *observation)
{
    return (int32_t)(observation->seed >> 33);
}

static json_t *take_as_hex(bytes_t *bytes)
{
    bytes_t hex = {0};
    for (size_t i = 0; i < bytes->size; i++) {
        bytes_add_byte(&hex, (uint8_t) "0123456789abcdef"[bytes->data[i] >> 4]);
        bytes_add_byte(&hex, (uint8_t) "0123456789abcdef"[bytes->data[i] & 15]);
    }
    json_t *text = json_string(bytes_text(&hex));
    bytes_free(&hex);
    bytes_free(bytes);
    return text;
}

static json_t *snapshot_to_json(const observation_t *observation)
{
    if (!observation->turn || observation->self < 0) {
        return json_null();
    }
    bytes_t maze = {0}, turn = {0};
    message_write_maze(&maze, observation->map->maze);
    snapshot_write(&turn, observation->map, observation->turn, observation_self(observation)->seat,
                   seed_for_bot(observation));
    return json_pack("{si so so}", "rules", RULES_ID, "maze", take_as_hex(&maze), "turn",
                     take_as_hex(&turn));
}

/* Only the arcade's ghosts scatter. A client knows their timer only while it predicts, so the
 * waiting player, who never does, is not told it offline either. */
static void add_ghost_mode(json_t *state, const observation_t *observation)
{
    const turn_t *turn = observation->self < 0 ? NULL : observation->turn;
    bool is_known = turn && !turn_has_throng(turn) && turn->sim.setup.brain == BRAIN_ARCADE;
    int32_t frames = is_known ? minds_mode_frames(&turn->sim) : 0;
    const char *mode = is_known && sim_is_chasing(&turn->sim) ? "chase" : "scatter";
    json_object_update_new(state,
                           json_pack("{ss? so}", "ghost_mode", is_known ? mode : NULL,
                                     "ghost_mode_frames_left", number_or_null(frames > 0, frames)));
}

static json_t *state_to_json(const maze_t *maze, const view_t *view,
                             const observation_t *observation, int32_t seats)
{
    bool waits = observation->self < 0;
    const actor_t *self = viewpoint(observation);
    int32_t seat = waits ? view_lure_seat(view) : self->seat;
    json_t *state = json_pack(
        "{si ss si si si si si so so so so}", "version", BOT_PROTOCOL_VERSION, "mode",
        MODE_NAMES[observation->mode], "turn", view->turn, "round", view->round, "level",
        view->level, "frame", view->frame, "seed", waits ? view->turn : seed_for_bot(observation),
        "frames_left", number_or_null(view->clock_end > 0, view_clock_frames(view)), "spare_lives",
        number_or_null(mode_has_lives(observation->mode), view->spare_lives), "scores",
        numbers_to_json(view->scores, max_i32(seats, seat + 1)), "you",
        waits ? json_pack("{ss si si}", "kind", "lurer", "seat", seat, "lures_left",
                          lures_left(&view->lures))
              : actor_to_json(maze, self, kind_of(observation->self)));
    if (!waits) {
        add_moves(state, maze, observation);
    }
    if (view_lure_seat(view) != NO_SEAT) {
        json_object_set_new(state, "lures", lures_to_json(view, observation));
    }
    add_others(state, maze, observation);
    json_t *fruit = observation->fruit ? tile_to_json(maze, pixel_tile(maze->fruit)) : NULL;
    json_object_update_new(
        state, json_pack("{sb so? so sb so}", "fright_ending", observation->flash && !waits,
                         "fruit", fruit, "doors", doors_to_json(maze, observation), "tunnels",
                         !maze->sealed, "maze", maze_to_json(maze, observation)));
    add_ghost_mode(state, observation);
    return state;
}

json_t *bot_protocol_state(const maze_t *maze, const view_t *view, const observation_t *observation,
                           int32_t seats, bool with_snapshot)
{
    if (!is_rehearsal(view, observation)) {
        json_t *state = state_to_json(maze, view, observation, seats);
        if (with_snapshot) {
            json_object_set_new(state, "snapshot", snapshot_to_json(observation));
        }
        return state;
    }
    observation_t as_mover = *observation;
    as_mover.self = 0;
    as_mover.seed = 0;
    as_mover.turn = NULL;
    as_mover.actors[0].seat = view_lure_seat(view);
    json_t *state = state_to_json(maze, view, &as_mover, seats);
    json_object_set_new(state, "rehearsal", json_true());
    return state;
}

json_t *bot_protocol_event(const scene_event_t *event)
{
    tile_t tile = pixel_tile(event->at);
    return json_pack("{ss si si so si si si}", "event", EVENT_NAMES[event->event.kind], "turn",
                     event->turn, "frame", event->frame, "seat",
                     number_or_null(event->seat != NO_SEAT, event->seat), "points",
                     event->event.points, "x", tile.x, "y", tile.y);
}

/* False if it is no mark. One that lies outside any maze is left out. */
static bool read_mark(json_t *value, annotation_t *annotation)
{
    json_int_t x = 0, y = 0;
    const char *colour = NULL;
    if (json_unpack(value, "[II!]", &x, &y) != 0 &&
        json_unpack(value, "[IIs!]", &x, &y, &colour) != 0 &&
        json_unpack(value, "{sI sI s?s}", "x", &x, "y", &y, "colour", &colour) != 0) {
        return false;
    }
    int32_t ink = colour ? text_find(colour, INK_NAMES, INKS) : INK_SEAT;
    if (ink >= 0 && min_i64(x, y) >= 0 && max_i64(x, y) < MAZE_SIDE_MAX) {
        annotation->marks[annotation->mark_count++] =
            (tile_mark_t){(int16_t)x, (int16_t)y, (int16_t)ink};
    }
    return ink >= 0;
}

/* They are only for the bot's author, so a mistake costs no match. The note tells of it instead. */
static void read_annotation(json_t *object, program_answer_t *answer)
{
    json_t *marks = json_object_get(object, "marks"), *note = json_object_get(object, "note");
    annotation_t *annotation = &answer->annotation;
    bool are_sound = !marks || json_is_null(marks) || json_is_array(marks);
    for (size_t i = 0; i < json_array_size(marks) && i < TILE_MARKS_MAX; i++) {
        are_sound &= read_mark(json_array_get(marks, i), annotation);
    }
    answer->has_marks = marks != NULL;
    answer->has_note = note || !are_sound;
    bytes_t text = {0};
    if (!are_sound) {
        bytes_add_text(&text, "(marks are a list of [x, y] or [x, y, colour], in whole numbers and "
                              "red, green, blue, yellow or white)");
    } else if (json_is_string(note)) {
        bytes_add(&text, json_string_value(note), json_string_length(note));
    } else if (note && !json_is_null(note)) {
        bytes_add_json(&text, json_incref(note));
    }
    text_copy_printable(annotation->note, sizeof annotation->note,
                        text.size ? bytes_span(&text) : span_of_text(""));
    bytes_free(&text);
}

/* False if "lure" is there, and is neither null nor a tile. */
static bool read_lure(json_t *object, program_answer_t *answer)
{
    json_t *lure = json_object_get(object, "lure");
    json_int_t x = 0, y = 0;
    answer->wants_lures = json_is_true(json_object_get(object, "lures"));
    answer->has_lure = lure && !json_is_null(lure);
    if (answer->has_lure && json_unpack(lure, "{sI sI}", "x", &x, "y", &y) != 0) {
        return false;
    }
    answer->lure = (tile_t){(int32_t)max_i64(-1, min_i64(x, MAZE_SIDE_MAX)),
                            (int32_t)max_i64(-1, min_i64(y, MAZE_SIDE_MAX))};
    return true;
}

bool bot_protocol_read_answer(span_t line, program_answer_t *answer, error_text_t *error)
{
    *answer = (program_answer_t){0};
    span_take_prefix(&line, "\xEF\xBB\xBF");
    line = span_trim(line);
    char quote[QUOTE_SIZE_MAX + 1];
    text_copy_printable(quote, sizeof quote, line);
    int32_t found = text_find(quote, DIR_NAMES, STICKS);
    if (found < 0) {
        json_t *value =
            json_loadb((const char *)line.data, line.size, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
        json_t *move = json_is_object(value) ? json_object_get(value, "move") : value;
        bool is_only_lure = !move && json_object_get(value, "lure");
        answer->wants_snapshots = json_is_true(json_object_get(value, "snapshots"));
        read_annotation(value, answer);
        bool lure_is_sound = read_lure(value, answer);
        found = json_is_null(move) || is_only_lure ? DIR_NONE
                : json_is_string(move) ? text_find(json_string_value(move), DIR_NAMES, STICKS)
                                       : -1;
        json_decref(value);
        if (!lure_is_sound) {
            return FAIL(error, "answered \"%s\", but a lure is {\"x\":N,\"y\":N} or null", quote);
        }
    }
    if (found < 0) {
        return FAIL(error,
                    "answered \"%s\", which is no move: print up, down, left, right or none, and "
                    "anything else to standard error",
                    quote);
    }
    answer->stick = found;
    return true;
}

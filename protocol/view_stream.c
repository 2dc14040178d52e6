#include "protocol/view_stream.h"

#include <assert.h>
#include <string.h>

enum {
    KEY_BASE = 8, /* a key is (what * 8 + whose) * 8 + frame */
    FRAME_MAX = 1 << 24,
    PIXEL_MAX = MAZE_SIDE_MAX * TILE_PIXELS,
    STEP_SINGLE = 1,
    STEP_DOUBLE = STEP_SINGLE + DIRS,
    STEP_DIAGONAL = STEP_DOUBLE + DIRS,
    STEP_CODES = STEP_DIAGONAL + 4,
    PROPERTY_DOT = 5, /* flips the dot whose index is the value */
};

typedef struct {
    size_t offset, stride;
    int32_t count;
    int32_t low, high;
} property_t;

#define SCALAR(member, low, high) offsetof(view_t, member), 0, 1, (low), (high)
#define EACH(member, count, low, high)                                                             \
    offsetof(view_t, member), sizeof(int32_t), (count), (low), (high)
#define ACTOR(member, low, high)                                                                   \
    offsetof(view_t, actors[0].member), sizeof(actor_t), ACTORS_MAX, (low), (high)
#define LURE(member, low, high)                                                                    \
    offsetof(view_t, lures.items[0].member), sizeof(lure_t), LURES_AT_ONCE, (low), (high)

/* Numbered by place, so only ever append. The first two have one-byte keys. */
static const property_t PROPERTIES[] = {
    {ACTOR(dir, 0, DIRS - 1)},
    {ACTOR(at.x, -PIXEL_MAX, PIXEL_MAX)},
    {ACTOR(at.y, -PIXEL_MAX, PIXEL_MAX)},
    {ACTOR(look, 0, LOOKS - 1)},
    {SCALAR(flash, 0, 1)},
    [PROPERTY_DOT] = {0},
    {ACTOR(died_frame, 0, FRAME_MAX)},
    {ACTOR(seat, NO_SEAT, SEATS_MAX - 1)},
    {EACH(scores, SEATS_MAX, 0, SCORE_MAX)},
    {EACH(deaths, SEATS_MAX, 0, INT32_MAX)},
    {EACH(pellet_seats, 2, NO_SEAT, SEATS_MAX - 1)},
    {SCALAR(turn, 0, INT32_MAX)},
    {SCALAR(frame, 0, FRAME_MAX)},
    {SCALAR(round, 0, INT32_MAX)},
    {SCALAR(level, 0, INT32_MAX)},
    {SCALAR(phase, 0, PHASES - 1)},
    {SCALAR(phase_start, 0, FRAME_MAX)},
    {SCALAR(phase_end, 0, FRAME_MAX)},
    {SCALAR(clock_end, 0, FRAME_MAX)},
    {SCALAR(spare_lives, 0, 99)},
    {SCALAR(fruit, 0, FRUIT_KEY)},
    {SCALAR(heroes, 0, HEROES_MAX)},
    {SCALAR(ghosts, 0, GHOSTS_MAX)},
    {SCALAR(shut_doors, 0, ALL_DOORS)},
    {SCALAR(closing_doors, 0, ALL_DOORS)},
    {SCALAR(lures.allowance, 0, LURES_LEFT_MAX)},
    {SCALAR(lures.placed, 0, LURES_LEFT_MAX)},
    {LURE(stage, 0, LURE_STAGES - 1)},
    {LURE(tile.x, 0, MAZE_PLAY_SIDE_MAX - 1)},
    {LURE(tile.y, 0, MAZE_PLAY_SIDE_MAX - 1)},
    {LURE(due, 0, FRAME_MAX)},
    {LURE(ghost, NO_GHOST, GHOSTS_MAX - 1)},
    {SCALAR(goal.dots, 0, MAZE_PLAY_TILES_MAX)},
    {SCALAR(goal.spare_dots, 0, MAZE_PLAY_TILES_MAX)},
    {EACH(goal.chains, HEROES_MAX, 0, CHAIN_MAX)},
};

static_assert(offsetof(view_t, dots) / sizeof(int32_t) <= VIEW_VALUES_MAX, "the lists hold all");

static int32_t *value_in(const view_t *view, const property_t *property, int32_t whose)
{
    return (int32_t *)((const char *)view + property->offset + (size_t)whose * property->stride);
}

static void add_pair(int32_t *list, int32_t *count, int32_t what, int32_t whose, int32_t offset,
                     int32_t value)
{
    list[(*count)++] = (what * KEY_BASE + whose) * KEY_BASE + offset;
    list[(*count)++] = value;
}

static void add_changes(int32_t *list, int32_t *count, const view_t *from, const view_t *to,
                        int32_t offset)
{
    for (int32_t what = 0; what < (int32_t)COUNT_OF(PROPERTIES); what++) {
        for (int32_t whose = 0; whose < PROPERTIES[what].count; whose++) {
            int32_t value = *value_in(to, &PROPERTIES[what], whose);
            if (value != *value_in(from, &PROPERTIES[what], whose)) {
                add_pair(list, count, what, whose, offset, value);
            }
        }
    }
}

static bool apply_changes(view_t *view, const int32_t *list, int32_t count, int32_t offset)
{
    for (int32_t i = 0; i + 1 < count; i += 2) {
        int32_t what = list[i] / (KEY_BASE * KEY_BASE);
        int32_t whose = list[i] / KEY_BASE % KEY_BASE;
        int32_t value = list[i + 1];
        if (list[i] < 0 || list[i] % KEY_BASE != offset || what >= (int32_t)COUNT_OF(PROPERTIES)) {
            continue;
        }
        const property_t *property = &PROPERTIES[what];
        if (what == PROPERTY_DOT && value >= 0 && value < MAZE_PLAY_TILES_MAX) {
            dots_flip(&view->dots, value);
        } else if (whose < property->count && value >= property->low && value <= property->high) {
            *value_in(view, property, whose) = value;
        } else {
            return false;
        }
    }
    return count % 2 == 0;
}

static void take_step(actor_t *actor, const maze_t *maze, int32_t code)
{
    pixel_t at = actor->at;
    if (code >= STEP_SINGLE && code < STEP_DIAGONAL) {
        int32_t pixels = code < STEP_DOUBLE ? 1 : 2;
        actor->dir = (code - STEP_SINGLE) % DIRS;
        at = (pixel_t){at.x + pixels * dir_dx(actor->dir), at.y + pixels * dir_dy(actor->dir)};
    } else if (code >= STEP_DIAGONAL && code < STEP_CODES) {
        at.x += (code - STEP_DIAGONAL) & 1 ? 1 : -1;
        at.y += (code - STEP_DIAGONAL) & 2 ? 1 : -1;
    }
    actor->at = maze_wrap_pixel(maze, at);
}

/* The short way round a maze of that many tiles, with its tunnels. */
static int32_t shift_of(int32_t from, int32_t to, int32_t tiles)
{
    int32_t round = (tiles + 2 * TUNNEL_TILES) * TILE_PIXELS;
    int32_t shift = to - from;
    return shift > round / 2 ? shift - round : shift < -round / 2 ? shift + round : shift;
}

/* A move that no code makes, such as a jump to the start, is left to the changes. */
static int32_t choose_step(const actor_t *from, const actor_t *to, const maze_t *maze)
{
    enum { REACH = 2, ONE = STEP_SINGLE, TWO = STEP_DOUBLE, SLANT = STEP_DIAGONAL };
    static const uint8_t codes[2 * REACH + 1][2 * REACH + 1] = {
        {0, 0, TWO + DIR_UP, 0, 0},
        {0, SLANT, ONE + DIR_UP, SLANT + 1, 0},
        {TWO + DIR_LEFT, ONE + DIR_LEFT, 0, ONE + DIR_RIGHT, TWO + DIR_RIGHT},
        {0, SLANT + 2, ONE + DIR_DOWN, SLANT + 3, 0},
        {0, 0, TWO + DIR_DOWN, 0, 0},
    };
    uint32_t column = (uint32_t)(shift_of(from->at.x, to->at.x, maze->width) + REACH);
    uint32_t row = (uint32_t)(shift_of(from->at.y, to->at.y, maze->height) + REACH);
    return column < COUNT_OF(codes) && row < COUNT_OF(codes) ? codes[row][column] : 0;
}

static void apply_event(view_t *view, const maze_t *maze, event_t event)
{
    const actor_t *actor = &view->actors[event.actor];
    tile_t tile = pixel_tile(actor->at);
    if ((event.kind == EVENT_DOT || event.kind == EVENT_PELLET) &&
        dots_at(&view->dots, maze, tile)) {
        dots_flip(&view->dots, dot_index(maze, tile));
    }
    if (actor->seat != NO_SEAT) {
        int64_t score = (int64_t)view->scores[actor->seat] + event.points;
        view->scores[actor->seat] = (int32_t)min_i64(score, SCORE_MAX);
    }
}

void view_write_keyframe(bytes_t *out, const maze_t *maze, const view_t *view)
{
    static const view_t blank;
    uint8_t dots[sizeof(dots_t)];
    keyframe_t keyframe = {.dots = {dots, (size_t)(dot_index_count(maze) + 7) / 8}};
    for (size_t i = 0; i < keyframe.dots.size; i++) {
        dots[i] = (uint8_t)(view->dots.words[i / 4] >> (i % 4 * 8));
    }
    add_changes(keyframe.changes, &keyframe.change_count, &blank, view, 0);
    message_write(out, MSG_KEYFRAME, &keyframe);
}

bool view_read_keyframe(view_t *view, const keyframe_t *keyframe)
{
    *view = (view_t){0};
    for (size_t i = 0; i < keyframe->dots.size; i++) {
        view->dots.words[i / 4] |= (uint32_t)keyframe->dots.data[i] << (i % 4 * 8);
    }
    return apply_changes(view, keyframe->changes, keyframe->change_count, 0);
}

static void start_delta(view_writer_t *writer)
{
    writer->delta.frames = writer->delta.event_count = writer->delta.change_count = 0;
    writer->step_count = 0;
    memset(writer->steps, 0, sizeof writer->steps);
}

void view_writer_begin(view_writer_t *writer, bytes_t *out, const maze_t *maze, view_t *view)
{
    writer->out = out;
    writer->maze = maze;
    writer->view = view;
    start_delta(writer);
}

void view_writer_flush(view_writer_t *writer)
{
    if (writer->delta.frames == 0) {
        return;
    }
    size_t size = sizeof writer->steps;
    while (size > 0 && writer->steps[size - 1] == 0) {
        size--;
    }
    writer->delta.steps = (span_t){writer->steps, size};
    message_write(writer->out, MSG_DELTA, &writer->delta);
    start_delta(writer);
}

static void add_dot_changes(delta_t *delta, const dots_t *from, const dots_t *to, int32_t offset)
{
    int32_t added = 0;
    for (int32_t word = 0; word < DOT_WORDS; word++) {
        for (uint32_t bits = from->words[word] ^ to->words[word]; bits; bits &= bits - 1) {
            added++;
            assert(added <= DOT_CHANGES_MAX); /* a board is refilled only by a keyframe */
            add_pair(delta->changes, &delta->change_count, PROPERTY_DOT, 0, offset,
                     word * 32 + __builtin_ctz(bits));
        }
    }
}

void view_writer_add(view_writer_t *writer, const view_t *next, const events_t *events)
{
    view_t *view = writer->view;
    delta_t *delta = &writer->delta;
    int32_t offset = delta->frames++;
    view->frame++;
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        if (view_has_actor(view, actor)) {
            int32_t code = choose_step(&view->actors[actor], &next->actors[actor], writer->maze);
            take_step(&view->actors[actor], writer->maze, code);
            writer->steps[writer->step_count / 2] |=
                (uint8_t)(code << (writer->step_count % 2 * 4));
            writer->step_count++;
        }
    }
    for (int32_t i = 0; i < events->count; i++) {
        event_t event = events->items[i];
        apply_event(view, writer->maze, event);
        add_pair(delta->events, &delta->event_count, event.kind, event.actor, offset, event.points);
    }
    if (memcmp(view, next, sizeof *view) != 0) {
        add_changes(delta->changes, &delta->change_count, view, next, offset);
        add_dot_changes(delta, &view->dots, &next->dots, offset);
        *view = *next;
    }
    if (delta->frames == FRAMES_PER_TICK) {
        view_writer_flush(writer);
    }
}

bool view_read_frame(view_t *view, events_t *events, const maze_t *maze, const delta_t *delta,
                     int32_t offset)
{
    if (view->frame >= FRAME_MAX || delta->event_count % 2 != 0) {
        return false;
    }
    int32_t frame = ++view->frame;
    size_t step = (size_t)offset * (size_t)(view->heroes + view->ghosts);
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        if (view_has_actor(view, actor)) {
            uint8_t pair = step / 2 < delta->steps.size ? delta->steps.data[step / 2] : 0;
            take_step(&view->actors[actor], maze, pair >> (step % 2 * 4) & 0x0F);
            step++;
        }
    }
    events->count = 0;
    for (int32_t i = 0; i < delta->event_count; i += 2) {
        int32_t key = delta->events[i];
        event_t event = {key / (KEY_BASE * KEY_BASE), key / KEY_BASE % KEY_BASE,
                         delta->events[i + 1]};
        if (key % KEY_BASE != offset) {
            continue;
        }
        apply_event(view, maze, event); /* the points of a kind from a later release count too */
        if (event.kind < EVENT_KINDS) {
            events_add(events, event.kind, event.actor, event.points);
        }
    }
    return apply_changes(view, delta->changes, delta->change_count, offset) && view->frame == frame;
}

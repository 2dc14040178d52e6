#include "server/core/room/layout.h"

#include "base/text.h"
#include "match/match.h"
#include "protocol/messages.h"
#include "server/core/maze_catalog.h"

#include <string.h>

bool layout_is_quick(const layout_t *layout)
{
    return !layout->is_brought && !mode_is_world(layout->settings.mode);
}

/* The name of a maze that a player brought could be an insult, or pose as one of the server's, so a
 * public room does not use it. */
static maze_t *take_brought(layout_t *layout)
{
    maze_t *maze = layout->source ? maze_clone(layout->source)
                                  : maze_catalog_read(bytes_span(&layout->text), &layout->error);
    if (maze && !layout->settings.is_private) {
        text_copy(maze->name, sizeof maze->name, OWN_MAZE);
    }
    if (maze) {
        maze_freeze(maze);
    }
    return maze;
}

void layout_charge(layout_t *layout, memory_share_t *payer)
{
    layout->memory = memory_account_open(payer);
}

static void make(void *context)
{
    layout_t *layout = context;
    memory_account_count_outside(layout->memory,
                                 LAYOUT_ROOM_SIZE + layout->text.capacity + layout->kept_text_size);
    if (layout->is_brought) {
        layout->chosen = take_brought(layout);
    } else if (layout->source) {
        layout->chosen = maze_share(layout->source);
    }
    if (layout->chosen || !layout->is_brought) {
        layout->preview =
            match_maze(&layout->settings, layout->chosen, layout->seed, &layout->error);
    }
    if (layout->preview && layout->preview->terrain != TERRAIN_BOARD) {
        maze_freeze(layout->preview);
        message_write_maze(&layout->message, layout->preview);
    }
}

void layout_make(layout_t *layout)
{
    if (!memory_try(layout->memory, make, layout)) {
        layout->chosen = layout->preview = NULL;
        layout->message = (bytes_t){0};
        memory_account_explain(layout->memory, &layout->error);
    }
}

static bool is_same_wish(const layout_t *a, const layout_t *b)
{
    settings_t settings = a->settings;
    settings.seed = b->settings.seed; /* it is the match's, and does not shape the layout */
    bool is_same_source =
        a->source && b->source ? maze_equal(a->source, b->source) : a->source == b->source;
    return is_same_source && a->is_brought == b->is_brought && a->text.size == b->text.size &&
           (a->text.size == 0 || memcmp(a->text.data, b->text.data, a->text.size) == 0) &&
           a->settings.is_private == b->settings.is_private &&
           settings_equal(&settings, &b->settings);
}

bool layout_reuse(layout_t *wanted, layout_t *made)
{
    if (!is_same_wish(wanted, made)) {
        return false;
    }
    wanted->chosen = made->chosen;
    wanted->preview = made->preview;
    wanted->message = made->message;
    wanted->error = made->error;
    memory_account_close(wanted->memory);
    wanted->memory = made->memory;
    made->memory = NULL;
    made->chosen = made->preview = NULL;
    made->message = (bytes_t){0};
    return true;
}

void layout_free(layout_t *layout)
{
    maze_destroy(layout->source);
    maze_destroy(layout->chosen);
    maze_destroy(layout->preview);
    bytes_free(&layout->text);
    bytes_free(&layout->message);
    memory_account_close(layout->memory);
}

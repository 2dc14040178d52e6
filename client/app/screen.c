#include "client/app/screen.h"

#include "base/alloc.h"
#include "base/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

next_t go_to_room(const char *room, bool to_play)
{
    next_t next = {.to = MOVE_TO_ROOM, .to_play = to_play};
    text_copy(next.room, sizeof next.room, room);
    return next;
}

screen_t *screen_copy(const void *state, size_t size)
{
    return memcpy(alloc_zeroed(1, size), state, size);
}

double screen_age(const screen_t *screen)
{
    return screen->shell->ui.seconds - screen->since;
}

next_t screen_refuse(const screen_t *screen, const char *error)
{
    shell_toast(screen->shell, COLOUR_DANGER, error);
    return STAY;
}

screen_t *screen_stack_top(const screen_stack_t *stack, int32_t roles)
{
    for (int32_t i = stack->count - 1; i >= 0; i--) {
        if (stack->screens[i]->role & roles) {
            return stack->screens[i];
        }
    }
    return NULL;
}

static void open_screen(screen_t *screen)
{
    screen->since = screen->shell->ui.seconds;
    screen->shell->ui.hotspot_count = 0;
    if (screen->open) {
        screen->open(screen);
    }
}

/* Closes the screen with that id, and every screen with one of the roles. */
static void close_screens(screen_stack_t *stack, destination_t id, int32_t roles)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < stack->count; i++) {
        screen_t *screen = stack->screens[i];
        if (screen->id != id && !(screen->role & roles)) {
            stack->screens[kept++] = screen;
            continue;
        }
        screen->shell->ui.hotspot_count = 0;
        if (screen->close) {
            screen->close(screen);
        }
        if (!screen->remembers) {
            free(screen);
        }
    }
    stack->count = kept;
}

void screen_stack_push(screen_stack_t *stack, shell_t *shell, destination_t id, screen_t *screen)
{
    assert(id >= SCREEN_TITLE && screen->title && screen->role && screen->draw);
    close_screens(stack, id, 0);
    int32_t place = stack->count++;
    while (screen->role & ROLES_BENEATH && place > 0 &&
           !(stack->screens[place - 1]->role & ROLES_BENEATH)) {
        stack->screens[place] = stack->screens[place - 1];
        place--;
    }
    stack->screens[place] = screen;
    screen->id = id;
    screen->shell = shell;
    open_screen(screen);
}

void screen_stack_pop(screen_stack_t *stack, screen_t *screen)
{
    assert(screen->role != ROLE_TITLE);
    bool uncovers = screen->role == ROLE_PAGE;
    close_screens(stack, screen->id, 0);
    if (uncovers) {
        open_screen(screen_stack_top(stack, ROLES_BENEATH));
    }
}

void screen_stack_close(screen_stack_t *stack, int32_t roles)
{
    close_screens(stack, MOVE_NONE, roles);
}

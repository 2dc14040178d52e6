#include "client/sdl/visit.h"

#include "base/text.h"
#include "client/io/local_address.h"
#include "client/sdl/ui/command.h"
#include "os/system.h"

#include <string.h>

#define LOOPBACK "127.0.0.1"

enum { NO_HERO = -1 };

static void find_invitation(visit_t *visit)
{
    address_t *own = &visit->address;
    bool everywhere = strcmp(own->host, "::") == 0 || strcmp(own->host, "0.0.0.0") == 0;
    if (everywhere) {
        text_copy(own->host, sizeof own->host, LOOPBACK);
    }
    visit->invitation = *own;
    visit->reachable = everywhere ? local_address_find(visit->invitation.host)
                                  : local_address_rank("", own->host) > 0;
}

bool visit_begin(visit_t *visit, const plan_t *plan, address_t address,
                 const session_options_t *options, problem_t *problem)
{
    address.room[0] = 0;
    *visit = (visit_t){.address = address,
                       .invitation = address,
                       .hosting = plan->purpose == PURPOSE_HOST,
                       .via_lobby = plan->via_lobby};
    if (plan_has_own_server(plan)) {
        visit->server =
            child_server_start(visit->hosting ? plan->listen : LOOPBACK,
                               visit->hosting ? plan->port : 0, &visit->address, problem);
        if (!visit->server) {
            return false;
        }
    }
    if (!visit->server && strcmp(plan->address, plan->codes_server) == 0) {
        memcpy(visit->codes, plan->codes, sizeof visit->codes);
    }
    if (visit->hosting) {
        find_invitation(visit);
    }
    visit_aim(visit, options);
    return true;
}

void visit_aim(visit_t *visit, const session_options_t *options)
{
    visit->options = *options;
    /* The lobby is where a tournament fetches its players from, who may not be looking. */
    visit->options.readies_by_hand |= options->purpose == JOIN_BROWSE;
    visit->maze_text.size = 0;
    bytes_add(&visit->maze_text, options->maze_text.data, options->maze_text.size);
    visit->options.maze_text = bytes_span(&visit->maze_text);
}

void visit_format_server(const visit_t *visit, char text[ADDRESS_TEXT_SIZE])
{
    address_t server = visit->invitation;
    server.room[0] = 0;
    address_format(&server, text);
}

void visit_dial(visit_t *visit)
{
    visit_hang_up(visit);
    memcpy(visit->options.codes, visit->codes, sizeof visit->codes);
    visit->link = link_open(&visit->address, &visit->options);
    join_purpose_t purpose = visit->options.purpose;
    session_follow_room_list(link_lock(visit->link), purpose == JOIN_BROWSE || purpose == JOIN_TV);
    link_unlock(visit->link);
}

/* NULL for our own, whose port means nothing later. */
static const address_t *foreign_server(const visit_t *visit)
{
    return visit->server ? NULL : &visit->address;
}

void visit_hang_up(visit_t *visit)
{
    if (visit->link) {
        keeper_finish(&visit->keeper, visit->link, &visit->scene, foreign_server(visit));
        link_close(visit->link);
    }
    scene_free(&visit->scene);
    visit->link = NULL;
    visit->followed_hero = NO_HERO;
    visit->scene = (scene_t){0};
    visit->keeper = (keeper_t){0};
    visit->asides = (asides_t){0};
}

void visit_end(visit_t *visit)
{
    visit_hang_up(visit);
    child_server_stop(visit->server);
    bytes_free(&visit->maze_text);
    *visit = (visit_t){0};
}

void visit_refresh(visit_t *visit)
{
    bool had_sketch = visit->scene.has_sketch;
    link_scene(visit->link, &visit->scene);
    /* A player's sketch comes from prediction, which a pause stops. The last one is still true. */
    visit->scene.has_sketch |= had_sketch && visit->scene.room.pause != PAUSE_NONE;
    link_security(visit->link, &visit->security);
    memcpy(visit->invitation.room, visit->scene.room.name, sizeof visit->invitation.room);
    keeper_update(&visit->keeper, visit->link, &visit->scene, foreign_server(visit));
    if (visit->server && !child_server_check(visit->server, &visit->scene.problem)) {
        visit->scene.status = SESSION_FAILED;
    }
}

void visit_steer(visit_t *visit, int32_t player, dir_t dir, bool down)
{
    session_t *session = link_lock(visit->link);
    session_key(session, player, dir, down, system_now());
    link_unlock(visit->link);
}

void visit_start_with_bots(visit_t *visit)
{
    session_start_with_bots(link_lock(visit->link));
    link_unlock(visit->link);
}

void visit_ask_rematch(visit_t *visit)
{
    session_ask_rematch(link_lock(visit->link));
    link_unlock(visit->link);
}

void visit_unready(visit_t *visit)
{
    session_unready(link_lock(visit->link));
    link_unlock(visit->link);
}

void visit_change_settings(visit_t *visit, const settings_t *settings)
{
    session_change_settings(link_lock(visit->link), settings);
    link_unlock(visit->link);
}

void visit_ask_scores(visit_t *visit, const scores_query_t *query)
{
    session_ask_scores(link_lock(visit->link), query);
    link_unlock(visit->link);
    visit->scene.awaits_scores = true; /* for any more input before the next refresh */
}

void visit_ask_download(visit_t *visit, const char *match)
{
    session_ask_replay(link_lock(visit->link), match);
    link_unlock(visit->link);
}

bytes_t visit_take_download(visit_t *visit)
{
    bytes_t file = session_take_replay(link_lock(visit->link));
    link_unlock(visit->link);
    return file;
}

void visit_ask_minds(visit_t *visit, bool wanted)
{
    session_ask_minds(link_lock(visit->link), wanted);
    link_unlock(visit->link);
}

void visit_follow_hero(visit_t *visit, int32_t hero)
{
    if (visit->scene.has_view && hero != visit->followed_hero) {
        visit->followed_hero = hero;
        session_follow_hero(link_lock(visit->link), hero);
        link_unlock(visit->link);
    }
}

void visit_ask_pause(visit_t *visit, bool paused)
{
    session_t *session = link_lock(visit->link);
    session_ask_pause(session, paused, system_now());
    link_unlock(visit->link);
}

static void choose_maze(visit_t *visit, const char *name, span_t text)
{
    session_choose_maze(link_lock(visit->link), name, text);
    link_unlock(visit->link);
}

void visit_bring_maze(visit_t *visit, const shelved_t *item)
{
    bytes_t text = {0};
    shelf_write(item, &text);
    choose_maze(visit, item->maze->name, bytes_span(&text));
    bytes_free(&text);
}

const char *visit_maze_beside(const scene_t *scene, int32_t mode, const char *name, int32_t step)
{
    const char(*names)[MAZE_NAME_SIZE] =
        mode == MODE_ARENA ? scene->host_arenas : scene->host_mazes;
    int32_t count = mode == MODE_ARENA ? scene->host_arena_count : scene->host_maze_count;
    if (count == 0 || mode == MODE_SWARM) {
        return mode_default_maze(mode);
    }
    int32_t place = step > 0 ? -1 : 0; /* a maze that was brought is not among them */
    for (int32_t i = 0; i < count; i++) {
        place = text_equal_any_case(names[i], name) ? i : place;
    }
    return names[ring_step(place, step, count)];
}

void visit_step_maze(visit_t *visit, int32_t step)
{
    const settings_t *settings = &visit->scene.room.settings;
    choose_maze(visit, visit_maze_beside(&visit->scene, settings->mode, settings->maze, step),
                (span_t){0});
}

#include "client/app/screens/attract.h"

#include "base/hash.h"
#include "base/product.h"
#include "client/core/replay_player.h"
#include "client/render/match/banners.h"
#include "client/render/match/match_view.h"
#include "data/mazes.h"
#include "platform/system.h"
#include "protocol/replay/bots.h"

enum { TURN_SECONDS = 20 };

typedef struct {
    screen_t base;
    replay_player_t *player;
    scene_t scene;
    effects_t effects;
} attract_screen_t;

/* The whole match is played before its first frame is drawn, so it is one short round. */
static replay_player_t *make_match(const maze_list_t *maze_list, error_text_t *error)
{
    rng_t rng = {.seed = (uint64_t)system_seed()};
    const listed_maze_t *item = &maze_list->items[rng_below(&rng, shipped_maze_count())];
    settings_t settings = {.mode = rng_below(&rng, 2) ? MODE_BATTLE : MODE_VERSUS,
                           .rounds = 1,
                           .turn_seconds = TURN_SECONDS,
                           .bot_level = BOT_NORMAL};
    bytes_t file = {0};

    replay_player_t *player = replay_of_bots(&settings, item->maze, rng.seed, &file, error)
                                  ? replay_player_open(bytes_span(&file), error)
                                  : NULL;
    bytes_free(&file);
    return player;
}

static next_t update(void *state)
{
    attract_screen_t *screen = state;
    if (screen->scene.has_result) {
        shell_touch(screen->base.shell);
    }
    return go(shell_is_idle(screen->base.shell) ? MOVE_NONE : MOVE_BACK);
}

static void close_screen(void *state)
{
    attract_screen_t *screen = state;
    replay_player_close(screen->player);
    scene_free(&screen->scene);
}

/* It moves on only when it is drawn, so it costs nothing in a hidden window. */
static void draw(void *state, ui_t *ui)
{
    attract_screen_t *screen = state;

    replay_player_scene(screen->player, (micros_t)(ui->seconds * SECONDS(1)), &screen->scene);
    effects_update(&screen->effects, &screen->scene);
    match_view_t shown = match_view_draw(&ui->canvas, ui->page, &screen->scene, &screen->effects,
                                         (match_extras_t){0});
    banners_draw(&ui->canvas, &shown.board_canvas, shown.layout.board, &screen->scene,
                 &screen->effects);
    label_draw(&ui->canvas, shown.layout.footer, style_centred(9, COLOUR_QUIET),
               ui->pad_names ? PRODUCT_NAME " · press any button"
                             : PRODUCT_NAME " · press any key");
}

screen_t *attract_screen(const maze_list_t *maze_list, error_text_t *error)
{
    replay_player_t *player = make_match(maze_list, error);
    return !player ? NULL
                   : SCREEN_NEW(attract_screen_t,
                                .base = {.title = "demo",
                                         .role = ROLE_VIEWER,
                                         .update = update,
                                         .draw = draw,
                                         .close = close_screen,
                                         .is_lively = true},
                                .player = player);
}

#include "client/app/screens/attract.h"

#include "base/hash.h"
#include "base/product.h"
#include "client/app/screens/layers.h"
#include "client/render/draw/palette.h"
#include "client/render/match/hud.h"
#include "client/render/match/match_view.h"
#include "data/mazes.h"
#include "platform/system.h"
#include "protocol/replay/bots.h"

enum { TURN_SECONDS = 20, POINTER_SLACK = 4 };

void attract_end(app_t *app)
{
    attract_t *attract = &app->layers.attract;
    replay_player_close(attract->player);
    scene_free(&attract->scene);
    *attract = (attract_t){
        .idle_since = app->ui.seconds, .pointer = app->ui.pointer, .presses = app->ui.presses};
}

/* The whole match is played before its first frame is drawn, so it is one short round. */
static replay_player_t *make_match(const maze_list_t *maze_list)
{
    rng_t rng = {.seed = (uint64_t)system_seed()};
    const listed_maze_t *item = &maze_list->items[rng_below(&rng, shipped_maze_count())];
    settings_t settings = {.mode = rng_below(&rng, 2) ? MODE_BATTLE : MODE_VERSUS,
                           .rounds = 1,
                           .turn_seconds = TURN_SECONDS,
                           .bot_level = BOT_NORMAL};
    bytes_t file = {0};
    error_text_t error;
    replay_player_t *player = replay_of_bots(&settings, item->maze, rng.seed, &file, &error)
                                  ? replay_player_open(bytes_span(&file), &error)
                                  : NULL;
    bytes_free(&file);
    return player;
}

void attract_update(app_t *app, bool on_menu)
{
    attract_t *attract = &app->layers.attract;
    const ui_t *ui = &app->ui;
    bool touched = ui->presses != attract->presses ||
                   vec_length(vec_minus(ui->pointer, attract->pointer)) > POINTER_SLACK;
    if (!on_menu || touched || ui->seconds < app->toast.until || attract->scene.has_result) {
        attract_end(app);
    } else if (!attract->player && ui->seconds - attract->idle_since > ATTRACT_IDLE_SECONDS) {
        attract_end(app);
        attract->player = make_match(&app->maze_list);
    }
}

static void take_input(app_t *app, ui_input_t input)
{
    (void)input;
    attract_end(app);
}

/* It moves on only when it is drawn, so it costs nothing in a hidden window. */
static void draw(app_t *app)
{
    const ui_t *ui = &app->ui;
    attract_t *attract = &app->layers.attract;
    replay_player_scene(attract->player, (micros_t)(ui->seconds * SECONDS(1)), &attract->scene);
    effects_update(&attract->effects, &attract->scene);
    match_view_t shown = match_view_draw(&ui->canvas, ui->page, &attract->scene, &attract->effects,
                                         (match_extras_t){0});
    hud_draw_banner(&ui->canvas, &shown.board_canvas, shown.layout.board, &attract->scene);
    label_draw(
        &ui->canvas, shown.layout.footer, (style_t){9, COLOUR_QUIET, ALIGN_CENTRE, WEIGHT_PLAIN},
        ui->pad_names ? PRODUCT_NAME " · press any button" : PRODUCT_NAME " · press any key");
}

const screen_t ATTRACT_SCREEN = {"demo", take_input, draw};

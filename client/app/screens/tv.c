#include "base/product.h"
#include "base/text.h"
#include "client/app/app.h"
#include "client/app/lobby_text.h"
#include "client/app/screens/title_animation.h"
#include "client/render/draw/palette.h"

enum { RETRY_SECONDS = 3, REFRESH_SECONDS = 30, LEADERS = 5, LEADER_HEIGHT = 22 };

void tv_retry_later(app_t *app)
{
    tv_t *tv = &app->online.tv;
    tv->is_off_air = true;
    tv->why = app_sentence(app->connection.scene.error.text);
    tv->retry_at = app->ui.seconds + RETRY_SECONDS;
    server_connection_hang_up(&app->connection);
    app_show(app, &TV_SCREEN);
}

void tv_update(app_t *app)
{
    tv_t *tv = &app->online.tv;
    server_connection_t *connection = &app->connection;
    if (app->screen != &TV_SCREEN) {
        *tv = (tv_t){0};
    } else if (!connection->link && app->ui.seconds >= tv->retry_at) {
        app_dial(app);
    } else if (connection->scene.status != SESSION_JOINED) {
        tv->refresh_at = 0;
    } else if (app->ui.seconds >= tv->refresh_at) {
        *tv = (tv_t){.refresh_at = app->ui.seconds + REFRESH_SECONDS};
        server_connection_ask_scores(connection, &(scores_query_t){.kind = SCORES_LEADERBOARD});
    }
}

static void take_input(app_t *app, ui_input_t input)
{
    (void)app;
    (void)input;
}

static void draw_leaders(const canvas_t *canvas, box_t box, const scores_page_t *page)
{
    for (int32_t i = 0; i < min_i32(LEADERS, page->row_count); i++) {
        const scores_player_t *player = &page->rows[i].player;
        style_t style = {11, i == 0 ? COLOUR_ACCENT : COLOUR_TEXT, ALIGN_LEFT, WEIGHT_PLAIN};
        box_t line = box_cut_top(&box, LEADER_HEIGHT);
        box_t rating = box_cut_right(&line, 64);
        label_printf(canvas, box_cut_left(&line, 26), style, "%d", player->rank);
        label_draw(canvas, line, style, player->name);
        style.align = ALIGN_RIGHT;
        label_draw(canvas, rating, style,
                   describe_standing(player->kind, player->rating, player->provisional).text);
    }
}

static void draw(app_t *app)
{
    ui_t *ui = &app->ui;
    const tv_t *tv = &app->online.tv;
    const scene_t *scene = &app->connection.scene;
    const style_t quiet = {11, COLOUR_QUIET, ALIGN_CENTRE, WEIGHT_PLAIN};
    box_t box = box_around(box_centre(ui->page.box), ui->page.box.w - 32, 460);
    char text[ADDRESS_TEXT_SIZE] = PRODUCT_NAME " TV";
    text_to_upper(text);
    label_draw(&ui->canvas, box_cut_top(&box, 80),
               (style_t){40, COLOUR_ACCENT, ALIGN_CENTRE, WEIGHT_NEON}, text);
    title_animation_draw(ui, (box_t){0, box_cut_top(&box, 74).y + 8, ui->page.box.w, 46});

    bool trying = tv->is_off_air || scene->status == SESSION_RECONNECTING;
    label_draw(&ui->canvas, box_cut_top(&box, 28), quiet,
               trying ? "Off the air. Trying again…"
                      : phrase("Nothing is live%s%s. Come and play at",
                               scene->server_name[0] ? " on " : "", scene->server_name)
                            .text);
    server_connection_format_server(&app->connection, text);
    style_t large = {28, trying ? COLOUR_QUIET : COLOUR_INFO, ALIGN_CENTRE, WEIGHT_BOLD};
    large.size *= fmin(1, box.w / label_width(&ui->canvas, large, text));
    label_draw(&ui->canvas, box_cut_top(&box, 56), large, text);
    widget_hints(ui, box_cut_bottom(&box, FOOTER_HEIGHT), ALIGN_CENTRE,
                 &(hint_t){COMMAND_BACK, "Leave"}, 1);
    if (trying) {
        label_wrap(&ui->canvas, box_inset(box, 0, 10), quiet, tv->why.text);
        return;
    }
    int32_t open = scene->room_list.open_total;
    label_draw(
        &ui->canvas, box_cut_top(&box, 28), quiet,
        open ? phrase("%d room%s waiting for a player", open, open == 1 ? " is" : "s are").text
             : "Choose Play online, and then Quick match");
    draw_leaders(&ui->canvas, box_around(box_centre(box), 290, LEADERS * LEADER_HEIGHT),
                 &scene->scores);
}

const screen_t TV_SCREEN = {"tv", take_input, draw};

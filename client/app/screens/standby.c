#include "client/app/screens/standby.h"

#include "base/product.h"
#include "base/text.h"
#include "client/app/lobby_text.h"
#include "client/app/screens/title_animation.h"
#include "client/render/draw/sprites.h"

#define UNNOTICED_SECONDS 0.25

enum { SERVER_RETRY_SECONDS = 2 };
enum { TV_RETRY_SECONDS = 3, REFRESH_SECONDS = 30, LEADERS = 5, LEADER_HEIGHT = 22 };

typedef struct {
    screen_t base;
    server_connection_t *connection;
    const error_text_t *off_air; /* these two are the TV's */
    double refresh_at;           /* the screen's age when the leaders are next asked for */
} standby_screen_t;

static void draw_connecting(void *state, ui_t *ui)
{
    standby_screen_t *screen = state;
    if (screen_age(&screen->base) < UNNOTICED_SECONDS) {
        return; /* most connections are made by then, and the words would only flicker */
    }
    box_t box = box_around(box_centre(ui->page.box), ui->page.box.w - 40, 170);
    vec2f_t hero = box_centre(box_cut_top(&box, 60));
    hero.x -= 45;
    for (int32_t dot = 1; dot <= 5; dot++) {
        double along = dot - fmod(ui->seconds * 3, 1);
        canvas_disc(&ui->canvas, (vec2f_t){hero.x + along * 22, hero.y}, 6,
                    colour_fade(COLOUR_DOT, 5 - along));
    }
    sprite_hero(&ui->canvas, (pose_t){hero, 36, DIR_RIGHT, COLOUR_ACCENT, ui->seconds * 3});
    label_draw(&ui->canvas, box_cut_top(&box, 40),
               (style_t){18, COLOUR_INFO, ALIGN_CENTRE, WEIGHT_NEON}, "Connecting");
    char address[ADDRESS_TEXT_SIZE];
    address_format(&screen->connection->address, address);
    label_draw(&ui->canvas, box_cut_top(&box, 24), style_centred(11, COLOUR_TEXT), address);
    WIDGET_HINTS(ui, box_cut_bottom(&box, 24), {COMMAND_BACK, "Cancel"});
}

screen_t *connecting_screen(server_connection_t *connection)
{
    return SCREEN_NEW(standby_screen_t,
                      .base = {.title = "connecting",
                               .role = ROLE_SCENE,
                               .draw = draw_connecting,
                               .on_back = MOVE_LEAVE},
                      .connection = connection);
}

/* Each failed try makes this screen anew, so its age is the time since then. */
static bool is_time_to_retry(const standby_screen_t *screen, double seconds)
{
    return !screen->connection->link && screen_age(&screen->base) >= seconds;
}

static next_t update_server_down(void *state)
{
    return go(is_time_to_retry(state, SERVER_RETRY_SECONDS) ? MOVE_TO_LOBBY : MOVE_NONE);
}

static void draw_server_down(void *state, ui_t *ui)
{
    (void)state;
    title_animation_draw(ui, (box_t){0, box_centre(ui->page.box).y - 170, ui->page.box.w, 46});
    widget_dialog(
        ui,
        (banner_t){"Waiting for the server",
                   "It is out of reach, and may be restarting. You will be let back in as "
                   "soon as it answers. A match that it broke off is played again.",
                   COLOUR_WARNING, 0},
        &(hint_t){COMMAND_BACK, "Give up"}, 1);
}

screen_t *server_down_screen(server_connection_t *connection)
{
    return SCREEN_NEW(standby_screen_t,
                      .base = {.title = "waiting for the server",
                               .role = ROLE_SCENE,
                               .update = update_server_down,
                               .draw = draw_server_down,
                               .on_back = MOVE_DISCONNECT},
                      .connection = connection);
}

static next_t update_tv(void *state)
{
    standby_screen_t *screen = state;
    if (screen->connection->scene.status != SESSION_JOINED) {
        screen->refresh_at = 0;
    } else if (screen_age(&screen->base) >= screen->refresh_at) {
        screen->refresh_at = screen_age(&screen->base) + REFRESH_SECONDS;
        server_connection_ask_scores(screen->connection,
                                     &(scores_query_t){.kind = SCORES_LEADERBOARD});
    }
    return go(is_time_to_retry(screen, TV_RETRY_SECONDS) ? MOVE_DIAL_AGAIN : MOVE_NONE);
}

static void draw_leaders(const canvas_t *canvas, box_t box, const scores_page_t *page)
{
    for (int32_t i = 0; i < min_i32(LEADERS, page->row_count); i++) {
        const scores_player_t *player = &page->rows[i].player;
        style_t style = style_plain(11, i == 0 ? COLOUR_ACCENT : COLOUR_TEXT);
        box_t line = box_cut_top(&box, LEADER_HEIGHT);
        box_t rating = box_cut_right(&line, 96);
        label_printf(canvas, box_cut_left(&line, 26), style, "%d", player->rank);
        label_draw(canvas, line, style, player->name);
        style.align = ALIGN_RIGHT;
        label_draw(canvas, rating, style,
                   describe_standing(player->kind, player->rating, player->provisional).text);
    }
}

static void draw_tv(void *state, ui_t *ui)
{
    standby_screen_t *screen = state;
    const scene_t *scene = &screen->connection->scene;
    const style_t quiet = style_centred(11, COLOUR_QUIET);
    box_t box = box_around(box_centre(ui->page.box), ui->page.box.w - 32, 460);
    char text[ADDRESS_TEXT_SIZE] = PRODUCT_NAME " TV";
    text_to_upper(text);
    label_draw(&ui->canvas, box_cut_top(&box, 80),
               (style_t){40, COLOUR_ACCENT, ALIGN_CENTRE, WEIGHT_NEON}, text);
    title_animation_draw(ui, (box_t){0, box_cut_top(&box, 74).y + 8, ui->page.box.w, 46});

    bool trying = screen->off_air->text[0] || scene->status == SESSION_RECONNECTING;
    label_draw(&ui->canvas, box_cut_top(&box, 28), quiet,
               trying ? "Off the air. Trying again…"
                      : phrase("Nothing is live%s%s. Come and play at",
                               scene->server_name[0] ? " on " : "", scene->server_name)
                            .text);
    const invite_t *invite = &screen->connection->invite;
    bool has_code = invite->state == INVITE_OPEN && !trying;
    text_copy(text, sizeof text, has_code ? invite_link_to_type(invite).text : invite->game);
    style_t large = {28, trying ? COLOUR_QUIET : COLOUR_INFO, ALIGN_CENTRE, WEIGHT_BOLD};
    large.size *= fmin(1, box.w / label_width(&ui->canvas, large, text));
    label_draw(&ui->canvas, box_cut_top(&box, 56), large, text);
    WIDGET_HINTS(ui, box_cut_bottom(&box, FOOTER_HEIGHT), {COMMAND_BACK, "Leave"});
    if (trying) {
        label_wrap(&ui->canvas, box_inset(box, 0, 10), quiet, screen->off_air->text);
        return;
    }
    int32_t open = scene->room_list.open_total;
    label_draw(
        &ui->canvas, box_cut_top(&box, 28), quiet,
        open ? phrase("%d room%s waiting for a player", open, open == 1 ? " is" : "s are").text
        : has_code ? invite_advice(invite)
                   : "Choose Play online, and then Quick match");
    if (has_code) {
        box = box_around(box_centre(box), fmin(box.w, 500), box.h);
        bool is_alone = scene->scores.row_count == 0;
        widget_qr_code(&ui->canvas, box_cut_left(&box, box.w * (is_alone ? 1 : 0.38)),
                       &invite->code);
    }
    draw_leaders(&ui->canvas,
                 box_around(box_centre(box), fmin(290, box.w - 12), LEADERS * LEADER_HEIGHT),
                 &scene->scores);
}

screen_t *tv_screen(server_connection_t *connection, const error_text_t *off_air)
{
    return SCREEN_NEW(standby_screen_t,
                      .base = {.title = "tv",
                               .role = ROLE_SCENE,
                               .update = update_tv,
                               .draw = draw_tv,
                               .on_back = MOVE_LEAVE,
                               .shows_reconnecting = true},
                      .off_air = off_air, .connection = connection);
}

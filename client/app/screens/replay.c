#include "client/app/screens/replay.h"

#include "client/render/draw/sprites.h"
#include "client/render/match/match_display.h"

enum { SEEK_FRAMES = 5 * FRAMES_PER_SECOND, TIMELINE_ROW = 0, SPEED_ROW, BAR_HEIGHT = 6 };

typedef struct {
    screen_t base;
    replay_player_t *player;
    scene_t scene;
    match_display_t display;
    box_t timeline; /* as last drawn */
    bool dragging;
    double updated, last_playing; /* on the clock of ui.seconds */
    double clock;                 /* the player's own, which stands still during a drag */
} replay_screen_t;

static void close_screen(void *state)
{
    replay_screen_t *screen = state;
    replay_player_close(screen->player);
    scene_free(&screen->scene);
}

static int32_t last_position(const replay_screen_t *screen)
{
    return replay_player_replay(screen->player)->positions - 1;
}

/* Points that were floating belong to another moment. */
static void seek(replay_screen_t *screen, int32_t position)
{
    replay_player_seek(screen->player, position);
    screen->display.effects = (effects_t){0};
}

static void seek_to_pointer(replay_screen_t *screen, vec2f_t pointer)
{
    double share = clamp_real((pointer.x - screen->timeline.x) / screen->timeline.w, 0, 1);
    seek(screen, (int32_t)lrint(share * last_position(screen)));
}

static next_t update(void *state)
{
    replay_screen_t *screen = state;
    const ui_t *ui = &screen->base.shell->ui;
    screen->dragging &= ui->pointer_held;
    if (screen->dragging) {
        seek_to_pointer(screen, ui->pointer);
    }
    screen->clock += screen->dragging ? 0 : ui->seconds - screen->updated;
    screen->updated = ui->seconds;
    replay_player_scene(screen->player, (micros_t)(screen->clock * SECONDS(1)), &screen->scene);
    screen->display.shows_minds = replay_player_status(screen->player).minds;
    match_display_update(&screen->display, &screen->scene, ui->seconds);
    replay_player_follow_hero(screen->player, screen->display.camera.heroes[0]);
    if (!screen->scene.has_result) {
        screen->last_playing = ui->seconds;
    }
    screen->base.is_lively = screen->dragging || (!screen->scene.has_result &&
                                                  !replay_player_status(screen->player).paused);
    return STAY;
}

static void open_screen(void *state)
{
    replay_screen_t *screen = state;
    screen->base.heard = &screen->scene;
    screen->base.shell->toast.until = 0;
    update(screen);
}

static next_t take_input(void *state, ui_input_t input)
{
    replay_screen_t *screen = state;
    replay_player_t *player = screen->player;
    replay_status_t status = replay_player_status(player);
    error_text_t error;
    if (input.row == TIMELINE_ROW) {
        screen->dragging = true;
        seek_to_pointer(screen, screen->base.shell->ui.pointer);
    } else if (input.row == SPEED_ROW) {
        replay_player_set_speed(player, status.speed + input_across(input));
    } else if (input_down(input)) {
        replay_player_set_speed(player, status.speed - input_down(input));
    } else if (input_across(input)) {
        seek(screen, status.position + input_across(input) * SEEK_FRAMES);
    } else if (input_onward(input)) {
        replay_player_step(player, input_onward(input));
    } else if (input.command == COMMAND_HOME || input.command == COMMAND_END) {
        seek(screen, input.command == COMMAND_HOME ? 0 : last_position(screen));
    } else if (input.command == COMMAND_ACCEPT || input.command == COMMAND_PAUSE) {
        replay_player_pause(player, !status.paused && !status.ended);
    } else if (input.command == COMMAND_MINDS &&
               !replay_player_show_minds(
                   player,
                   world_camera_turn_page(&screen->display.camera, &screen->scene, status.minds),
                   &error)) {
        shell_toast(screen->base.shell, COLOUR_WARNING, error.text);
    } else if (input.command == COMMAND_BOTS) {
        replay_player_show_annotations(player, !status.shows_annotations);
    } else if (input_number(input) != NO_ROW) {
        world_camera_choose_seat(&screen->display.camera, &screen->scene, input_number(input));
    } else if (input.command == COMMAND_EMOTE) {
        world_camera_step(&screen->display.camera, &screen->scene, 1);
    }
    return STAY;
}

static void draw_play_button(ui_t *ui, box_t box, bool playing)
{
    colour_t colour = ui_add_hotspot(ui, box, COMMAND_PAUSE, NO_ROW) ? COLOUR_ACCENT : COLOUR_TEXT;
    vec2f_t centre = box_centre(box);
    if (playing) {
        canvas_fill(&ui->canvas, box_around((vec2f_t){centre.x - 3, centre.y}, 3.5, 11), colour);
        canvas_fill(&ui->canvas, box_around((vec2f_t){centre.x + 3, centre.y}, 3.5, 11), colour);
    } else {
        sprite_arrow(&ui->canvas, DIR_RIGHT, centre, 12, colour);
    }
}

/* Each turn is a stretch in its player's colour, bright as far as it has been played. */
static void draw_timeline(ui_t *ui, const replay_screen_t *screen, int32_t position)
{
    const replay_t *replay = replay_player_replay(screen->player);
    box_t bar = box_around(box_centre(screen->timeline), screen->timeline.w, BAR_HEIGHT);
    double scale = bar.w / fmax(1, last_position(screen));
    for (int32_t i = 0; i < replay->turn_count; i++) {
        const replay_turn_t *turn = &replay->turns[i];
        int32_t end = i + 1 < replay->turn_count ? turn[1].start : last_position(screen);
        double width = (end - turn->start) * scale;
        box_t part = {bar.x + turn->start * scale, bar.y, width - fmin(2, width / 4), bar.h};
        colour_t colour = turn->seat == NO_SEAT ? COLOUR_INFO : seat_colour(turn->seat);
        canvas_fill(&ui->canvas, part, colour_mix(COLOUR_NIGHT, colour, 0.3));
        if (position > turn->start) {
            part.w = fmin(part.w, (position - turn->start) * scale);
            canvas_fill(&ui->canvas, part, colour);
        }
    }
    bool hovered =
        ui_add_hotspot(ui, box_inset(screen->timeline, -6, 0), COMMAND_NONE, TIMELINE_ROW);
    vec2f_t knob = {bar.x + position * scale, box_centre(bar).y};
    canvas_disc(&ui->canvas, knob, 16, COLOUR_NIGHT);
    canvas_disc(&ui->canvas, knob, hovered || screen->dragging ? 14 : 12, COLOUR_TEXT);
}

static void draw_controls(replay_screen_t *screen, ui_t *ui, box_t box, replay_status_t status)
{
    static const char *const speeds[] = {"0.25×", "0.5×", "1×", "2×", "4×", "8×"};
    bool playing = !status.paused && !status.ended;
    WIDGET_HINTS(ui, box_cut_bottom(&box, FOOTER_HEIGHT), {COMMAND_BACK, "Back"},
                 {COMMAND_ACCEPT, status.ended ? "Again"
                                  : playing    ? "Pause"
                                               : "Play"},
                 {COMMAND_RIGHT, "Seek"}, {COMMAND_DOWN, ui->page.tall ? NULL : "Speed"},
                 {COMMAND_PREVIOUS, ui->page.tall ? "-1" : "Frame back"},
                 {COMMAND_NEXT, ui->page.tall ? "+1" : "Frame on"},
                 {COMMAND_EMOTE, world_camera_may_choose(&screen->scene) ? "Follow" : NULL},
                 {COMMAND_BOTS, status.has_annotations ? "Marks" : NULL}, {COMMAND_MINDS, "Minds"});

    draw_play_button(ui, box_cut_left(&box, 24), playing);
    widget_choice(ui, box_cut_right(&box, 84), speeds[status.speed - REPLAY_SPEED_MIN], SPEED_ROW,
                  false);
    phrase_t frame =
        status.paused
            ? phrase(".%02d", status.position % FRAMES_PER_SECOND * 100 / FRAMES_PER_SECOND)
            : (phrase_t){""};
    label_printf(&ui->canvas, box_cut_left(&box, 92), style_centred(9, COLOUR_QUIET), "%s%s / %s",
                 match_text_clock(status.position).text, frame.text,
                 match_text_clock(last_position(screen)).text);
    screen->timeline = box_inset(box, 9, 0);
    draw_timeline(ui, screen, status.position);
}

static void draw_result(const ui_t *ui, box_t box, const replay_screen_t *screen)
{
    match_display_draw_result(&screen->display, ui,
                              box_around(box_centre(box), fmin(STANDINGS_WIDTH, box.w - 24),
                                         fmin(STANDINGS_HEIGHT_MAX, box.h - 16)),
                              &screen->scene, ui->seconds - screen->last_playing);
}

static void draw(void *state, ui_t *ui)
{
    replay_screen_t *screen = state;
    replay_status_t status = replay_player_status(screen->player);
    box_t above = ui->page.box;
    box_t controls = box_cut_bottom(&above, 2 * FOOTER_HEIGHT);
    if (screen->scene.has_result) {
        draw_result(ui, above, screen);
    } else {
        page_t whole = ui->page;
        ui->page.box.h -= FOOTER_HEIGHT + 2;
        match_display_draw(&screen->display, ui, &screen->scene);
        ui->page = whole;
    }
    draw_controls(screen, ui,
                  box_around(box_centre(controls), fmin(controls.w - 10, 760), controls.h), status);
}

screen_t *replay_screen(replay_player_t *player)
{
    return !player ? NULL
                   : SCREEN_NEW(replay_screen_t,
                                .base = {.title = "replay",
                                         .role = ROLE_VIEWER,
                                         .open = open_screen,
                                         .update = update,
                                         .input = take_input,
                                         .draw = draw,
                                         .close = close_screen,
                                         .on_back = MOVE_BACK},
                                .player = player);
}

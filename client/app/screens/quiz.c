#include "client/app/screens/quiz.h"

#include "client/render/draw/sprites.h"
#include "client/render/match/quiz_panel.h"
#include "client/render/match/solo_quiz.h"

enum { WIDTH_MAX = 560, DOT_SPACING = 24 };

typedef struct {
    screen_t base;
    solo_quiz_t solo;
    int32_t focus;
    error_text_t warning; /* about the sheet, or empty. It is shown with the first question. */
} quiz_screen_t;

static void close_screen(void *state)
{
    quiz_free(&((quiz_screen_t *)state)->solo.quiz);
}

static next_t take_input(void *state, ui_input_t input)
{
    quiz_screen_t *screen = state;
    solo_quiz_t *solo = &screen->solo;
    if (quiz_is_open(&solo->shown)) {
        if (input_down(input)) { /* nobody steers here, so those keys are free */
            input.command = input_down(input) > 0 ? COMMAND_NEXT : COMMAND_PREVIOUS;
        }
        int32_t choice = quiz_panel_input(&solo->shown, &screen->focus, input);
        if (choice != NO_CHOICE) {
            solo_quiz_answer(solo, choice);
            screen->focus = NO_CHOICE;
            shell_play_outcome(screen->base.shell, choice == solo->question.right
                                                       ? SOUND_QUIZ_RIGHT
                                                       : SOUND_QUIZ_WRONG);
        }
    } else if (input.command == COMMAND_ACCEPT) {
        (solo->shown.has_question ? solo_quiz_go_on : solo_quiz_begin)(solo);
    }
    return STAY;
}

/* The hero eats his way along the questions, and leaves a star or a cross for each. */
static void draw_progress(const ui_t *ui, vec2f_t centre, const solo_quiz_t *solo)
{
    const canvas_t *canvas = &ui->canvas;
    for (int32_t i = 0; i < solo->length; i++) {
        vec2f_t at = {centre.x + (i - (solo->length - 1) / 2.0) * DOT_SPACING, centre.y};
        if (i == solo->answered) {
            sprite_hero(canvas, (pose_t){at, 18, DIR_RIGHT, COLOUR_ACCENT, ui->seconds * 2});
        } else if (i > solo->answered) {
            canvas_disc(canvas, at, 5, COLOUR_DOT);
        } else if (solo->right[i]) {
            sprite_token(canvas, 0, at, 15, COLOUR_INFO);
        } else {
            label_draw(canvas, box_around(at, DOT_SPACING, DOT_SPACING),
                       (style_t){12, COLOUR_DANGER, ALIGN_CENTRE, WEIGHT_BOLD}, "×");
        }
    }
}

static void draw_score(const ui_t *ui, box_t box, const solo_quiz_t *solo)
{
    const char *remark = solo->score == solo->length      ? "Every one right."
                         : solo->score * 2 > solo->length ? "More right than wrong."
                                                          : "Another round will go better.";
    box = box_around(box_centre(box), box.w, 170);
    label_printf(&ui->canvas, box_cut_top(&box, 80),
                 (style_t){48, COLOUR_ACCENT, ALIGN_CENTRE, WEIGHT_NEON}, "%d of %d", solo->score,
                 solo->length);
    draw_progress(ui, box_centre(box_cut_top(&box, 50)), solo);
    label_draw(&ui->canvas, box, style_centred(12, COLOUR_TEXT), remark);
}

static void draw(void *state, ui_t *ui)
{
    quiz_screen_t *screen = state;
    const solo_quiz_t *solo = &screen->solo;
    bool open = quiz_is_open(&solo->shown);
    box_t box = box_around(box_centre(ui->page.box), fmin(WIDTH_MAX, ui->page.box.w - 24), 468);
    box_t heading = box_cut_top(&box, 44);
    widget_heading(ui, heading, "Quiz");
    const char *onward = !solo->shown.has_question       ? "Play again"
                         : open                          ? "Answer"
                         : solo->answered < solo->length ? "Next"
                                                         : "Score";
    WIDGET_HINTS(ui, box_cut_bottom(&box, FOOTER_HEIGHT + 4), {COMMAND_DOWN, open ? "Move" : NULL},
                 {COMMAND_ACCEPT, open && screen->focus == NO_CHOICE ? NULL : onward},
                 {COMMAND_BACK, "Back"});
    if (!solo->shown.has_question) {
        draw_score(ui, box, solo);
        return;
    }
    draw_progress(ui, box_centre(box_cut_right(&heading, solo->length * DOT_SPACING)), solo);
    if (screen->warning.text[0] && open && solo->answered == 0) {
        style_t style = style_plain(9, COLOUR_WARNING);
        double height = label_wrap_height(&ui->canvas, box.w, style, screen->warning.text);
        label_wrap(&ui->canvas, box_cut_bottom(&box, height), style, screen->warning.text);
    }
    if (!open) {
        ui_add_hotspot(ui, box, COMMAND_ACCEPT, NO_ROW);
    }
    quiz_panel_draw(
        ui, box_inset(box, 0, 6), &solo->shown,
        (quiz_look_t){phrase("Question %d of %d", solo->answered + open, solo->length).text,
                      phrase("%d right", solo->score).text, COLOUR_INFO, 14, screen->focus});
}

screen_t *quiz_screen(span_t file, uint64_t seed, error_text_t *error)
{
    solo_quiz_t solo = {.deck.seed = seed};
    quiz_report_t report = {0};
    error_text_t warning = {0};
    bool is_read = quiz_read_sheet(file, &solo.quiz, &report);
    if (!is_read) {
        faults_summarise(&report.faults, error);
    } else if (report.warnings.count > 0) {
        faults_summarise(&report.warnings, &warning);
    }
    quiz_report_free(&report);
    if (!is_read) {
        return NULL;
    }
    solo_quiz_begin(&solo);
    return SCREEN_NEW(quiz_screen_t,
                      .base = {.title = "quiz",
                               .role = ROLE_VIEWER,
                               .input = take_input,
                               .draw = draw,
                               .close = close_screen,
                               .on_back = MOVE_BACK},
                      .solo = solo, .focus = NO_CHOICE, .warning = warning);
}

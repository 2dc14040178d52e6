#include "client/render/match/quiz_panel.h"

#include "client/render/draw/palette.h"
#include "client/render/match/match_text.h"

enum { GAP = 3, PADDING = 7, TEXT_SIZE_MIN = 7, CRAMPED_TEXT_SIZE_MIN = 5 };

int32_t quiz_panel_input(const quiz_scene_t *quiz, int32_t *focus, ui_input_t input)
{
    int32_t choice = NO_CHOICE;
    int32_t count = QUESTION_CHOICE_COUNT(quiz);
    int32_t step = input_onward(input);
    if (quiz_is_open(quiz) && step) {
        *focus = ring_step(*focus == NO_CHOICE && step < 0 ? 0 : *focus, step, count);
    } else if (quiz_is_open(quiz)) {
        choice = input.command == COMMAND_ACCEPT ? *focus : input_number(input);
    }
    return choice >= 0 && choice < count ? choice : NO_CHOICE;
}

/* The heights of the parts at one size of text. A part that is left out has none. */
typedef struct {
    style_t style;
    double question, choices[QUESTION_CHOICES], verdict, explanation, total;
} quiz_fit_t;

static double number_width(style_t style)
{
    return style.size * 2.4;
}

/* Once the answer is out, a crowded panel can do without the choices that nobody took. */
static quiz_fit_t measure(const canvas_t *canvas, double width, const quiz_scene_t *quiz,
                          double size, bool crowded)
{
    quiz_fit_t fit = {.style = style_plain(size, COLOUR_TEXT)};
    fit.question = label_wrap_height(canvas, width, fit.style, quiz->question.text) + GAP;
    for (int32_t i = 0; i < QUESTION_CHOICE_COUNT(quiz); i++) {
        if (!crowded || !quiz->has_verdict || i == quiz->verdict.right || i == quiz->chosen) {
            fit.choices[i] = label_wrap_height(canvas, width - number_width(fit.style) - GAP,
                                               fit.style, quiz->choices[i]) +
                             fmax(0, size - TEXT_SIZE_MIN) * 1.5 + 2 + GAP;
            fit.total += fit.choices[i];
        }
    }
    fit.verdict = size * 2 + GAP;
    if (quiz->has_verdict) {
        fit.explanation = label_wrap_height(canvas, width, fit.style, quiz->verdict.explanation);
    }
    fit.total += fit.question + fit.verdict + fit.explanation;
    return fit;
}

static quiz_fit_t find_fit(const canvas_t *canvas, box_t box, const quiz_scene_t *quiz, double size)
{
    quiz_fit_t fit = measure(canvas, box.w, quiz, size, false);
    while (fit.total > box.h && fit.style.size > TEXT_SIZE_MIN) {
        fit = measure(canvas, box.w, quiz, fit.style.size - 0.5, false);
    }
    if (fit.total > box.h) {
        fit = measure(canvas, box.w, quiz, fit.style.size, true);
    }
    /* Very small type is better than a question without its end. */
    while (fit.total > box.h && fit.style.size > CRAMPED_TEXT_SIZE_MIN) {
        fit = measure(canvas, box.w, quiz, fit.style.size - 0.5, true);
    }
    return fit;
}

/* A tick or a cross, so that the verdict does not rest on colour. */
static void paint_mark(raster_t *raster, int32_t right)
{
    if (right) {
        raster_line(raster, (vec2f_t){-0.8, 0.1}, (vec2f_t){-0.25, 0.7}, 0.2);
        raster_line(raster, (vec2f_t){-0.25, 0.7}, (vec2f_t){0.8, -0.7}, 0.2);
    } else {
        raster_line(raster, (vec2f_t){-0.7, -0.7}, (vec2f_t){0.7, 0.7}, 0.2);
        raster_line(raster, (vec2f_t){-0.7, 0.7}, (vec2f_t){0.7, -0.7}, 0.2);
    }
}

static void draw_choice(ui_t *ui, box_t box, const quiz_scene_t *quiz, int32_t choice,
                        style_t style, bool focused)
{
    const canvas_t *canvas = &ui->canvas;
    bool open = quiz_is_open(quiz);
    bool hovered =
        open && ui_add_hotspot(ui, box, (command_t)(COMMAND_FIRST_NUMBER + choice), NO_ROW);
    bool right = quiz->has_verdict && choice == quiz->verdict.right;
    bool wrong = quiz->has_verdict && choice == quiz->chosen && !right;
    bool lit = right || wrong || choice == quiz->chosen || (open && focused);
    colour_t colour = right ? COLOUR_INFO : wrong ? COLOUR_DANGER : COLOUR_ACCENT;
    canvas_round_box(canvas, box, 5, colour_mix(COLOUR_NIGHT, colour, lit ? 0.16 : 0));
    canvas_outline(canvas, box, 5, 1, lit || hovered ? colour : COLOUR_EDGE);

    box_t number = box_cut_left(&box, number_width(style));
    if (right || wrong) {
        canvas_figure(canvas, paint_mark, right, box_centre(number), style.size * 1.1, colour);
    } else { /* drawn as a key, because the choice's text may be a number too */
        canvas_round_box(canvas, box_around(box_centre(number), style.size * 1.4, style.size * 1.6),
                         3, COLOUR_EDGE);
        label_printf(canvas, number,
                     (style_t){style.size * 0.9, open ? COLOUR_ACCENT : COLOUR_QUIET, ALIGN_CENTRE,
                               WEIGHT_BOLD},
                     "%d", choice + 1);
    }
    box.w -= GAP;
    const char *text = quiz->choices[choice];
    style.colour = open || lit ? COLOUR_TEXT : COLOUR_QUIET;
    label_wrap(canvas,
               box_inset(box, 0, (box.h - label_wrap_height(canvas, box.w, style, text)) / 2),
               style, text);
}

static void draw_verdict(const ui_t *ui, box_t box, const quiz_scene_t *quiz, style_t style)
{
    const verdict_t *verdict = &quiz->verdict;
    if (quiz_is_open(quiz)) {
        style.colour = COLOUR_QUIET;
        style.size = fmin(style.size, 9);
        int32_t count = QUESTION_CHOICE_COUNT(quiz);
        phrase_t keys = phrase("Press 1 %s %d, or click", count == 2 ? "or" : "to", count);
        label_draw(&ui->canvas, box, style,
                   ui->pad_names ? "LB and RB move, A answers" : keys.text);
    } else if (quiz->has_verdict) {
        bool right = verdict->chosen == verdict->right;
        style.colour = right ? COLOUR_INFO : COLOUR_WARNING;
        style.weight = WEIGHT_BOLD;
        label_draw(&ui->canvas, box, style, match_text_answer(verdict).text);
    }
}

bool quiz_panel_draw(ui_t *ui, box_t box, const quiz_scene_t *quiz, quiz_look_t look)
{
    const canvas_t *canvas = &ui->canvas;
    canvas_panel(canvas, box, COLOUR_PANEL, quiz_is_open(quiz) ? look.colour : COLOUR_EDGE);
    box = box_inset(box, fmax(PADDING, box.w / 32), 4);
    box_t top = box_cut_top(&box, look.text_size * 2);
    style_t caption = {look.text_size * 0.8, COLOUR_QUIET, ALIGN_RIGHT, WEIGHT_PLAIN};
    top.w -= label_draw(canvas, top, caption, look.stake) + PADDING;
    label_draw(canvas, top, (style_t){caption.size, look.colour, ALIGN_LEFT, WEIGHT_BOLD},
               look.heading);

    quiz_fit_t fit = find_fit(canvas, box, quiz, look.text_size);
    bool fitted = fit.total <= box.h;
    /* If even that is too much, the question is cut short rather than its choices. */
    double excess = fmax(0, fit.total - fit.explanation - box.h);
    label_wrap(canvas, box_cut_top(&box, fit.question - excess), fit.style, quiz->question.text);
    for (int32_t i = 0; i < QUESTION_CHOICES; i++) {
        if (fit.choices[i] > 0) {
            box_t row = box_inset(box_cut_top(&box, fit.choices[i]), 0, GAP / 2.0);
            draw_choice(ui, row, quiz, i, fit.style, i == look.focus);
        }
    }
    draw_verdict(ui, box_cut_top(&box, fit.verdict), quiz, fit.style);
    if (quiz->has_verdict && box.h > fit.style.size) {
        label_wrap(canvas, box, fit.style, quiz->verdict.explanation);
    }
    return fitted;
}

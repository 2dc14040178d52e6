#include "base/hash.h"
#include "protocol/framing.h"
#include "protocol/nav_debug_stream.h"

#include <criterion/criterion.h>

/* A world whose state is the throng that it shows. */
static void capture_state(const world_t *world, const sim_t *sim, throng_t *throng)
{
    (void)sim;
    *throng = *(const throng_t *)world->state;
}

static const sim_rules_t SHOWING = {.capture = capture_state};

static const message_t *only_message(decoder_t *decoder, frame_reader_t *reader, bytes_t *bytes)
{
    span_t frame;
    error_text_t error;
    frame_reader_feed(reader, bytes_span(bytes));
    bytes->size = 0;
    cr_assert_eq(frame_reader_next(reader, &frame, &error), READ_FRAME);
    const message_t *message = decoder_read(decoder, frame, &error);
    cr_assert(message, "%s", error.text);
    return message;
}

static void stir(throng_t *throng, rng_t *rng)
{
    throng->wave = rng_below(rng, 9);
    throng->count = rng_below(rng, 3) ? throng->count : rng_below(rng, THRONG_MAX + 1);
    for (figure_t *figure = throng->figures; figure < throng->figures + THRONG_MAX; figure++) {
        int32_t reach = (int32_t[]){0, 1, 8, 9000}[rng_below(rng, 4)];
        figure->x = (int16_t)clamp_i32(figure->x + rng_below(rng, 2 * reach + 1) - reach, 0, 8191);
        figure->y = (int16_t)clamp_i32(figure->y + rng_below(rng, 2 * reach + 1) - reach, 0, 8191);
        figure->kind = rng_below(rng, 9) ? figure->kind : rng_below(rng, FIGURE_KINDS);
        figure->radius = rng_below(rng, 30) ? figure->radius : rng_below(rng, 128);
        *figure = figure->kind == FIGURE_HIDDEN ? (figure_t){0} : *figure;
    }
}

Test(throng, a_reader_has_every_sample_exactly_wherever_it_joins)
{
    static throng_t throng;
    static throng_sample_t written, read;
    turn_t turn = {.world = &(world_t){.rules = &SHOWING, .state = &throng}};
    rng_t rng = {.seed = 1};
    decoder_t *decoder = decoder_create(FROM_SERVER);
    frame_reader_t reader = {.greeted = true, .from_server = true};
    bytes_t bytes = {0};
    for (int32_t tick = 0; tick < 200; tick++, turn.frame += FRAMES_PER_TICK) {
        stir(&throng, &rng);
        bool joins = tick % 17 == 0;
        throng_sample_advance(&written, &turn, joins ? NULL : &bytes);
        if (joins) {
            throng_write_whole(&bytes, &written);
        }
        throng_message_t message = only_message(decoder, &reader, &bytes)->as.throng;
        cr_assert(throng_read(&read, &message));
        cr_assert(read.frame == turn.frame && read.throng.count == throng.count &&
                  read.throng.wave == throng.wave);
        cr_assert_arr_eq(read.throng.figures, throng.figures, throng.count * sizeof(figure_t));
        cr_assert_arr_eq(read.motions, written.motions, throng.count * sizeof(motion_t));
        if (message.bits.size > 0) {
            message.bits.size--;
            cr_assert_not(throng_read(&(throng_sample_t){0}, &message), "cut short, tick %d", tick);
        }
    }
    bytes_free(&bytes);
    frame_reader_free(&reader);
    decoder_destroy(decoder);
}

Test(nav_debug, it_arrives_whole_but_for_marks_that_are_not_known)
{
    static nav_debug_t nav_debug = {.turn = 2, .frame = 30, .corner = {900, 3}}, read;
    pixel_t at = tile_centre((tile_t){910, 9});
    nav_debug.flow[77] = nav_debug_flow(DIR_DOWN, 5);
    nav_debug_add(&nav_debug, NAV_DEBUG_PATH, PINKY, (pixel_t){-4, 30}, at);
    nav_debug_add(&nav_debug, NAV_DEBUG_GOAL, PINKY, (pixel_t){4, 4},
                  (pixel_t){4, 4}); /* outside */
    nav_debug_add_word(&nav_debug, NAV_DEBUG_ANYONE, at, "flank");
    cr_assert_eq(nav_debug.mark_count, 2);
    nav_debug.marks[nav_debug.mark_count++] = (nav_debug_mark_t){.kind = NAV_DEBUG_MARK_KINDS};
    nav_debug.marks[nav_debug.mark_count++] = (nav_debug_mark_t){.kind = NAV_DEBUG_WORD, .to.x = 1};

    decoder_t *decoder = decoder_create(FROM_SERVER);
    frame_reader_t reader = {.greeted = true};
    bytes_t bytes = {0};
    nav_debug_write(&bytes, &nav_debug);
    nav_debug_message_t message = only_message(decoder, &reader, &bytes)->as.nav_debug;
    cr_assert(nav_debug_read(&read, &message));
    nav_debug.marks[2] = nav_debug.marks[3] = (nav_debug_mark_t){0};
    nav_debug.mark_count = 2;
    cr_expect_arr_eq(&read, &nav_debug, sizeof nav_debug);
    message.packed.size--;
    cr_expect_not(nav_debug_read(&read, &message));
    bytes_free(&bytes);
    frame_reader_free(&reader);
    decoder_destroy(decoder);
}

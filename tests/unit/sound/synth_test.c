#include "base/numbers.h"
#include "client/render/sound/pieces.h"
#include "client/render/sound/synth.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

/* A click shows in the eighth difference of the samples: a jump of 0.3% of full scale gives 3400.
 */
enum { KINK_MAX = 3000, AUDIBLE = 3000, UNDISTORTED = 22000 };

typedef struct {
    synth_t *synth;
    int32_t peak, kink; /* in the latest stretch */
    int32_t differences[8];
} ear_t;

static ear_t ear_at(int32_t effects, int32_t music)
{
    ear_t ear = {.synth = synth_create()};
    synth_set_volumes(ear.synth, effects, music);
    return ear;
}

static void listen_for(ear_t *ear, int32_t ms)
{
    ear->peak = ear->kink = 0;
    for (int32_t left = samples_in_ms(ms); left > 0;) {
        int16_t samples[701];
        int32_t count = min_i32(left, COUNT_OF(samples));
        synth_render(ear->synth, samples, count);
        for (int32_t i = 0; i < count; i++) {
            int32_t value = samples[i];
            ear->peak = max_i32(ear->peak, abs(value));
            for (size_t order = 0; order < COUNT_OF(ear->differences); order++) {
                int32_t before = ear->differences[order];
                ear->differences[order] = value;
                value -= before;
            }
            ear->kink = max_i32(ear->kink, abs(value));
        }
        left -= count;
    }
}

enum { TUNE_STEPS_PER_BAR = 8 };

static int32_t steps_of(const char *notes)
{
    int32_t steps = 0;
    const char *before = notes;
    for (note_t note; piece_take_note(&notes, &note); steps += note.steps, before = notes) {
        bool starts_bar = memchr(before, '|', (size_t)(notes - before));
        cr_expect(!starts_bar || steps % TUNE_STEPS_PER_BAR == 0, "bad bar before %.30s", notes);
    }
    cr_expect_str_empty(notes);
    return steps;
}

Test(pieces, notes_read_as_written)
{
    const char *notes = "| A4 F#3>C4:12 -:2 H2";
    note_t note;
    cr_assert(piece_take_note(&notes, &note));
    cr_expect(note.from == 69 && note.to == 69 && note.steps == 1);
    cr_assert(piece_take_note(&notes, &note));
    cr_expect(note.from == 54 && note.to == 60 && note.steps == 12);
    cr_assert(piece_take_note(&notes, &note));
    cr_expect(note.from == 0 && note.steps == 2);
    cr_expect(!piece_take_note(&notes, &note));
    cr_expect_str_eq(notes, "H2");
}

Test(pieces, every_part_reads_to_its_end_and_the_tunes_parts_stay_together)
{
    for (int32_t i = 0; i < SOUND_EFFECTS + LOOPS; i++) {
        const piece_t *piece = i < LOOPS ? &LOOP_PIECES[i] : &EFFECT_PIECES[i - LOOPS];
        for (int32_t part = 0; part < PARTS_MAX && piece->parts[part].notes; part++) {
            cr_expect_gt(steps_of(piece->parts[part].notes), 0);
        }
    }
    for (tune_t tune = TUNE_MENU; tune < TUNES; tune++) {
        const part_t *parts = TUNE_PIECES[tune].parts;
        for (int32_t part = 0; part < PARTS_MAX && parts[part].notes; part++) {
            int32_t steps = steps_of(parts[part].notes);
            cr_expect(steps > 0 && steps % TUNE_STEPS_PER_BAR == 0 &&
                      steps_of(parts[0].notes) % steps == 0);
        }
    }
}

Test(synth, each_effect_is_audible_clean_and_ends)
{
    for (sound_effect_t effect = 0; effect < SOUND_EFFECTS; effect++) {
        ear_t ear = ear_at(10, 0);
        listen_for(&ear, SYNTH_FADE_MS);
        synth_play(ear.synth, effect);
        listen_for(&ear, 3000);
        cr_expect(ear.peak > AUDIBLE && ear.peak < UNDISTORTED, "%d peaks at %d", effect, ear.peak);
        bool has_noise = effect == SOUND_TICK || effect == SOUND_RIVAL_EATEN;
        cr_expect(has_noise || ear.kink < KINK_MAX, "%d kinks by %d", effect, ear.kink);
        listen_for(&ear, 500);
        cr_expect_eq(ear.peak, 0, "%d goes on", effect);
        synth_destroy(ear.synth);
    }
}

static int32_t crossings_of_link(int32_t link)
{
    ear_t ear = ear_at(10, 0);
    synth_set_chain(ear.synth, link);
    synth_play(ear.synth, SOUND_SMALL_GHOST_EATEN);
    int16_t samples[SAMPLE_RATE / 20];
    synth_render(ear.synth, samples, COUNT_OF(samples));
    synth_destroy(ear.synth);
    int32_t crossings = 0;
    for (size_t i = 1; i < COUNT_OF(samples); i++) {
        crossings += samples[i - 1] < 0 && samples[i] >= 0;
    }
    return crossings;
}

Test(synth, a_chain_rises_in_pitch_up_to_a_limit)
{
    for (int32_t link = 1; link < 10; link++) {
        cr_expect_gt(crossings_of_link(link + 1), crossings_of_link(link));
    }
    cr_expect_gt(crossings_of_link(20), crossings_of_link(10));
    cr_expect_eq(crossings_of_link(9000), crossings_of_link(50));
}

Test(synth, the_tunes_play_on_past_their_ends_without_a_gap)
{
    for (tune_t tune = TUNE_MENU; tune < TUNES; tune++) {
        ear_t ear = ear_at(0, 10);
        synth_set_backdrop(ear.synth, (backdrop_t){.tune = tune});
        for (int32_t second = 0; second < 80; second++) {
            listen_for(&ear, 1000);
            cr_assert(ear.peak > AUDIBLE && ear.peak < UNDISTORTED, "%d at %d s", ear.peak, second);
        }
        synth_destroy(ear.synth);
    }
}

Test(synth, changes_in_mid_note_do_not_click)
{
    ear_t ear = ear_at(10, 10);
    for (int32_t i = 0; i < 200; i++) {
        synth_set_backdrop(ear.synth, (backdrop_t){i % 7 ? TUNE_MENU : TUNE_NONE, i % 5 == 0,
                                                   (loop_t)(i / 3 % LOOPS)});
        synth_set_volumes(ear.synth, i % 4 ? 6 : 0, i % 3 ? 10 : 0);
        synth_play(ear.synth, i % 2 ? SOUND_DOT : SOUND_DEATH);
        listen_for(&ear, 37);
        cr_assert_lt(ear.kink, KINK_MAX, "%d in change %d", ear.kink, i);
    }
    synth_destroy(ear.synth);
}

Test(synth, loops_last_until_they_are_stopped)
{
    for (loop_t loop = LOOP_FRIGHT; loop < LOOPS; loop++) {
        ear_t ear = ear_at(10, 0);
        synth_set_backdrop(ear.synth, (backdrop_t){.loop = loop});
        listen_for(&ear, 5000);
        listen_for(&ear, 500);
        cr_expect_gt(ear.peak, AUDIBLE);
        synth_set_backdrop(ear.synth, (backdrop_t){0});
        listen_for(&ear, 200);
        listen_for(&ear, 500);
        cr_expect_eq(ear.peak, 0);
        synth_destroy(ear.synth);
    }
}

static int32_t peak_of_everything(int32_t effects, int32_t music)
{
    ear_t ear = ear_at(effects, music);
    synth_set_backdrop(ear.synth, (backdrop_t){.tune = TUNE_MATCH, .loop = LOOP_FRIGHT});
    int32_t peak = 0;
    for (int32_t round = 0; round < 20; round++) {
        for (sound_effect_t effect = 0; effect < SOUND_EFFECTS; effect++) {
            synth_play(ear.synth, effect);
        }
        listen_for(&ear, 50);
        peak = max_i32(peak, ear.peak);
    }
    synth_destroy(ear.synth);
    return peak;
}

Test(synth, everything_at_once_does_not_clip_and_volume_zero_is_silent)
{
    int32_t peak = peak_of_everything(99, 99);
    cr_expect(peak > UNDISTORTED && peak < 31200, "%d", peak);
    cr_expect_eq(peak_of_everything(0, 0), 0);
    cr_expect_eq(peak_of_everything(-1, -1), 0);
    for (int32_t volume = 1; volume <= SOUND_VOLUME_MAX; volume++) {
        cr_expect_gt(peak_of_everything(0, volume), peak_of_everything(0, volume - 1));
    }
}

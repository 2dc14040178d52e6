#include "client/render/sound/synth.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "client/render/sound/pieces.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

/* Notes start on a block's edge. Steps are whole milliseconds, so the parts never drift apart. */
enum { BLOCK = SAMPLE_RATE / 1000, VOICES_MAX = 48, HUSH_MS = 300 };

/* Each effect has the track of its own number. */
enum { TRACK_LOOP = SOUND_EFFECTS, TRACK_TUNE, TRACKS };

#define HUSHED_GAIN 0.3F
#define KNEE 0.6F
#define CEILING 0.95F

/* Dots wander over a few notes of the scale, which tires the ear less than one or two. */
static const int32_t DOT_SEMITONES[] = {0, 5, 2, 5, 0, 5, 2, 7, 0, 5, 2, 5, -3, 2, 0, 2};

typedef struct {
    const piece_t *piece; /* NULL before its first use */
    const char *rest[PARTS_MAX];
    int32_t wait_ms[PARTS_MAX];
    int32_t semitones;
} track_t;

typedef struct {
    float now, wanted;
} gain_t;

struct synth {
    waves_t waves;
    track_t tracks[TRACKS];
    voice_t voices[VOICES_MAX];
    int32_t voice_tracks[VOICES_MAX];
    gain_t effects, music, hush;
    size_t dots;
    int16_t block[BLOCK];
    int32_t block_left;
};

synth_t *synth_create(void)
{
    synth_t *synth = alloc_zeroed(1, sizeof *synth);
    waves_init(&synth->waves);
    synth->hush = (gain_t){1, 1};
    return synth;
}

void synth_destroy(synth_t *synth)
{
    free(synth);
}

/* A curve, since the ear hears ratios. */
static float gain_of(int32_t volume)
{
    return powf((float)clamp_i32(volume, 0, SOUND_VOLUME_MAX) / SOUND_VOLUME_MAX, 1.5F);
}

void synth_set_volumes(synth_t *synth, int32_t effects, int32_t music)
{
    synth->effects.wanted = gain_of(effects);
    synth->music.wanted = gain_of(music);
}

static void start_track(track_t *track, const piece_t *piece)
{
    *track = (track_t){.piece = piece};
    for (int32_t i = 0; i < PARTS_MAX; i++) {
        track->rest[i] = piece->parts[i].notes;
    }
}

static void keep_playing(synth_t *synth, int32_t track, const piece_t *piece)
{
    if (synth->tracks[track].piece == piece) {
        return;
    }
    start_track(&synth->tracks[track], piece);
    for (int32_t i = 0; i < VOICES_MAX; i++) {
        if (synth->voice_tracks[i] == track) {
            voice_release(&synth->voices[i]);
        }
    }
}

void synth_set_backdrop(synth_t *synth, backdrop_t backdrop)
{
    keep_playing(synth, TRACK_TUNE, &TUNE_PIECES[backdrop.tune]);
    keep_playing(synth, TRACK_LOOP, &LOOP_PIECES[backdrop.loop]);
    synth->hush.wanted = backdrop.hushed ? HUSHED_GAIN : 1;
}

void synth_play(synth_t *synth, sound_effect_t effect)
{
    assert(effect < SOUND_EFFECTS);
    start_track(&synth->tracks[effect], &EFFECT_PIECES[effect]);
    if (effect == SOUND_DOT) {
        synth->tracks[effect].semitones = DOT_SEMITONES[synth->dots++ % COUNT_OF(DOT_SEMITONES)];
    }
}

/* With no voice free the note is left out, since cutting another short would click. */
static void start_voice(synth_t *synth, int32_t track, voice_t voice)
{
    for (int32_t i = 0; i < VOICES_MAX; i++) {
        if (voice_is_silent(&synth->voices[i])) {
            synth->voices[i] = voice;
            synth->voice_tracks[i] = track;
            return;
        }
    }
}

static void advance_part(synth_t *synth, int32_t number, int32_t index)
{
    track_t *track = &synth->tracks[number];
    if (!track->rest[index] || --track->wait_ms[index] > 0) {
        return;
    }
    const part_t *part = &track->piece->parts[index];
    note_t note;
    if (!piece_take_note(&track->rest[index], &note)) {
        track->rest[index] = number >= TRACK_LOOP ? part->notes : NULL;
        if (!track->rest[index] || !piece_take_note(&track->rest[index], &note)) {
            return;
        }
    }
    track->wait_ms[index] = note.steps * track->piece->step_ms;
    if (note.from) {
        note.from += track->semitones;
        note.to += track->semitones;
        start_voice(synth, number, voice_start(part, note, samples_in_ms(track->wait_ms[index])));
    }
}

static float glide(gain_t *gain, int32_t ms)
{
    float most = 1.0F / (float)samples_in_ms(ms);
    float gap = gain->wanted - gain->now;
    gain->now = gap > most ? gain->now + most : gap < -most ? gain->now - most : gain->wanted;
    return gain->now;
}

/* A soft limiter. It changes only the loudest samples, and keeps them below full scale. */
static float limit(float sample)
{
    float excess = fabsf(sample) - KNEE;
    const float room = CEILING - KNEE;
    return excess <= 0 ? sample : copysignf(KNEE + room * excess / (room + excess), sample);
}

static void render_block(synth_t *synth)
{
    for (int32_t track = 0; track < TRACKS; track++) {
        for (int32_t part = 0; part < PARTS_MAX; part++) {
            advance_part(synth, track, part);
        }
    }
    float effects[BLOCK] = {0};
    float music[BLOCK] = {0};
    for (int32_t i = 0; i < VOICES_MAX; i++) {
        float *bus = synth->voice_tracks[i] == TRACK_TUNE ? music : effects;
        voice_render(&synth->voices[i], &synth->waves, bus, BLOCK);
    }
    for (int32_t i = 0; i < BLOCK; i++) {
        float mix = effects[i] * glide(&synth->effects, SYNTH_FADE_MS) +
                    music[i] * glide(&synth->music, SYNTH_FADE_MS) * glide(&synth->hush, HUSH_MS);
        synth->block[i] = (int16_t)lrintf(limit(mix) * INT16_MAX);
    }
    synth->block_left = BLOCK;
}

void synth_render(synth_t *synth, int16_t *samples, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        if (synth->block_left == 0) {
            render_block(synth);
        }
        samples[i] = synth->block[BLOCK - synth->block_left--];
    }
}

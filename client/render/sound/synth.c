#include "client/render/sound/synth.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "client/render/sound/pieces.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

/* A voice is one sounding note. Each swells from nothing and fades to nothing, so none can click.
 */

enum {
    WAVE_SIZE = 1024,
    OVERTONES = 6,
    VIBRATO_PERIOD = SAMPLE_RATE * 2 / 11,
    VIBRATO_ONSET = SAMPLE_RATE / 2
};

#define TURN 6.28318531F

/* One cycle of a sine, and of each instrument's overtones. These are few, so nothing aliases. */
typedef struct {
    float sine[WAVE_SIZE + 1];
    float overtones[INSTRUMENTS][WAVE_SIZE + 1];
} waves_t;

/* Silent when zeroed. Times are in samples. */
typedef struct {
    instrument_t instrument;
    int32_t age, held, attack, release;
    float phase, pace, slide;
    float level, decay;
    float brightness, dulling;
    float vibrato;
    uint32_t noise;
    float hiss, rumble;
} voice_t;

typedef struct {
    float overtones[OVERTONES]; /* from the second harmonic up */
    int32_t attack_ms, release_ms;
    int32_t half_life_ms, overtone_half_life_ms;
    int32_t held_percent; /* of the written length */
    float vibrato;
} timbre_t;

static const timbre_t TIMBRES[INSTRUMENTS] = {
    [INSTRUMENT_FLUTE] = {{0.22F, 0.14F, 0.03F, 0.02F}, 18, 110, 1100, 900, 90, 0.005F},
    [INSTRUMENT_REED] = {{0.10F, 0.33F, 0.05F, 0.17F, 0, 0.08F}, 6, 50, 600, 350, 82, 0.004F},
    [INSTRUMENT_PLUCK] = {{0.50F, 0.28F, 0.16F, 0.08F, 0.04F}, 4, 120, 170, 70, 100, 0},
    [INSTRUMENT_BELL] = {{0.30F, 0, 0.22F, 0, 0.05F}, 3, 260, 230, 110, 100, 0},
    /* Rich enough to be heard on a laptop, which cannot play the fundamental. */
    [INSTRUMENT_BASS] = {{0.60F, 0.35F, 0.18F, 0.08F}, 7, 45, 420, 260, 80, 0},
    [INSTRUMENT_DROP] = {{0.18F, 0.05F}, 5, 35, 45, 30, 80, 0},
    [INSTRUMENT_BRUSH] = {{0}, 3, 30, 18, 18, 40, 0},
};

static void waves_init(waves_t *waves)
{
    for (int32_t i = 0; i <= WAVE_SIZE; i++) {
        waves->sine[i] = sinf(TURN * (float)i / WAVE_SIZE);
    }
    for (int32_t instrument = 0; instrument < INSTRUMENTS; instrument++) {
        for (int32_t i = 0; i <= WAVE_SIZE; i++) {
            float sum = 0;
            for (int32_t k = 0; k < OVERTONES; k++) {
                sum += TIMBRES[instrument].overtones[k] * waves->sine[i * (k + 2) % WAVE_SIZE];
            }
            waves->overtones[instrument][i] = sum;
        }
    }
}

static float halving_in(int32_t ms)
{
    return exp2f(-1.0F / (float)samples_in_ms(ms));
}

static voice_t voice_start(const part_t *part, note_t note, int32_t samples)
{
    const timbre_t *timbre = &TIMBRES[part->instrument];
    int32_t held = max_i32(1, samples * timbre->held_percent / 100);
    return (voice_t){
        .instrument = part->instrument,
        .held = held,
        .attack = samples_in_ms(timbre->attack_ms),
        .release = samples_in_ms(timbre->release_ms),
        .pace = 440.0F * exp2f((float)(note.from - 69) / 12) / SAMPLE_RATE,
        .slide = exp2f((float)(note.to - note.from) / 12 / (float)held),
        .level = (float)part->level / 100,
        .decay = halving_in(timbre->half_life_ms),
        .brightness = 1,
        .dulling = halving_in(timbre->overtone_half_life_ms),
        .vibrato = timbre->vibrato,
        .noise = (uint32_t)note.from,
    };
}

static void voice_release(voice_t *voice)
{
    voice->held = min_i32(voice->held, voice->age);
}

static float ease(int32_t part, int32_t whole)
{
    if (part >= whole) {
        return 1;
    }
    float x = (float)part / (float)whole;
    return x * x * (3 - 2 * x);
}

static float wave_at(const float *wave, float phase)
{
    float place = phase * WAVE_SIZE;
    int32_t i = (int32_t)place;
    return wave[i] + (wave[i + 1] - wave[i]) * (place - (float)i);
}

static float next_tone(voice_t *voice, const waves_t *waves)
{
    float sample = wave_at(waves->sine, voice->phase) +
                   voice->brightness * wave_at(waves->overtones[voice->instrument], voice->phase);
    float sway = waves->sine[voice->age % VIBRATO_PERIOD * WAVE_SIZE / VIBRATO_PERIOD];
    voice->phase += voice->pace * (1 + sway * voice->vibrato * ease(voice->age, VIBRATO_ONSET));
    voice->phase -= voice->phase >= 1 ? 1.0F : 0.0F;
    voice->pace *= voice->age < voice->held ? voice->slide : 1;
    voice->brightness *= voice->dulling;
    return sample;
}

/* White noise with its top and bottom taken off. */
static float next_noise(voice_t *voice)
{
    voice->noise = voice->noise * 1664525U + 1013904223U;
    float white = (float)(voice->noise >> 16) / 32768 - 1;
    voice->hiss += 0.5F * (white - voice->hiss);
    voice->rumble += 0.3F * (voice->hiss - voice->rumble);
    return 2 * (voice->hiss - voice->rumble);
}

static bool voice_is_silent(const voice_t *voice)
{
    return voice->age >= voice->held + voice->release;
}

/* Adds its next samples to those that are there. */
static void voice_render(voice_t *voice, const waves_t *waves, float *samples, int32_t count)
{
    for (int32_t i = 0; i < count && !voice_is_silent(voice); i++, voice->age++) {
        float sample =
            voice->instrument == INSTRUMENT_BRUSH ? next_noise(voice) : next_tone(voice, waves);
        samples[i] += sample * voice->level * ease(voice->age, voice->attack) *
                      ease(voice->held + voice->release - voice->age, voice->release);
        voice->level *= voice->decay;
    }
}

/* The tracks, and the mix */

/* Notes start on a block's edge. Steps are whole milliseconds, so the parts never drift apart. */
enum { BLOCK = SAMPLE_RATE / 1000, VOICES_MAX = 48, HUSH_MS = 300 };

/* Each effect has the track of its own number. */
enum { TRACK_LOOP = SOUND_EFFECTS, TRACK_TUNE, TRACKS };

#define HUSHED_GAIN 0.3F
#define KNEE 0.6F
#define CEILING 0.95F

/* Dots wander over a few notes of the scale, which tires the ear less than one or two. */
static const int32_t DOT_SEMITONES[] = {0, 5, 2, 5, 0, 5, 2, 7, 0, 5, 2, 5, -3, 2, 0, 2};

/* A chain climbs a pentatonic scale, which suits any note of the music. Each ten links begin one
 * step higher than the ten before. */
static int32_t chain_semitones(int32_t links)
{
    static const int32_t SCALE[] = {0, 2, 5, 7, 10};
    int32_t before = max_i32(links - 1, 0);
    int32_t step = before % 10 + min_i32(before / 10, 4);
    return step / 5 * 12 + SCALE[step % 5];
}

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
    int32_t chain;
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
    float share = (float)clamp_i32(volume, 0, SOUND_VOLUME_MAX) / SOUND_VOLUME_MAX;
    return share * sqrtf(share);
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

void synth_set_chain(synth_t *synth, int32_t links)
{
    synth->chain = links;
}

void synth_play(synth_t *synth, sound_effect_t effect)
{
    assert(effect < SOUND_EFFECTS);
    start_track(&synth->tracks[effect], &EFFECT_PIECES[effect]);
    if (effect == SOUND_DOT) {
        synth->tracks[effect].semitones = DOT_SEMITONES[synth->dots++ % COUNT_OF(DOT_SEMITONES)];
    } else if (effect == SOUND_SMALL_GHOST_EATEN) {
        synth->tracks[effect].semitones = chain_semitones(synth->chain);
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

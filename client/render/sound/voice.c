#include "client/render/sound/voice.h"

#include "base/numbers.h"

#include <math.h>

enum { OVERTONES = 6, VIBRATO_PERIOD = SAMPLE_RATE * 2 / 11, VIBRATO_ONSET = SAMPLE_RATE / 2 };

#define TURN 6.28318531F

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

void waves_init(waves_t *waves)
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

voice_t voice_start(const part_t *part, note_t note, int32_t samples)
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

void voice_release(voice_t *voice)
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

void voice_render(voice_t *voice, const waves_t *waves, float *samples, int32_t count)
{
    for (int32_t i = 0; i < count && !voice_is_silent(voice); i++, voice->age++) {
        float sample =
            voice->instrument == INSTRUMENT_BRUSH ? next_noise(voice) : next_tone(voice, waves);
        samples[i] += sample * voice->level * ease(voice->age, voice->attack) *
                      ease(voice->held + voice->release - voice->age, voice->release);
        voice->level *= voice->decay;
    }
}

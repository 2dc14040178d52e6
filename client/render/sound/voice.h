/* One sounding note. Each swells from nothing and fades to nothing, so none can click. */
#pragma once

#include "client/render/sound/notation.h"

enum { SAMPLE_RATE = 48000, WAVE_SIZE = 1024 };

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

void waves_init(waves_t *waves);

voice_t voice_start(const part_t *part, note_t note, int32_t samples);
void voice_release(voice_t *voice);

/* Adds its next samples to those that are there. */
void voice_render(voice_t *voice, const waves_t *waves, float *samples, int32_t count);

static inline bool voice_is_silent(const voice_t *voice)
{
    return voice->age >= voice->held + voice->release;
}

static inline int32_t samples_in_ms(int32_t ms)
{
    return ms * (SAMPLE_RATE / 1000);
}

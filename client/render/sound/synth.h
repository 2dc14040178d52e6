/* Turns the pieces into samples: mono, at SAMPLE_RATE. It knows no device and no clock. */
#pragma once

#include "client/render/sound/effect.h"

#include <stdint.h>

enum { SAMPLE_RATE = 48000 };

static inline int32_t samples_in_ms(int32_t ms)
{
    return ms * (SAMPLE_RATE / 1000);
}

/* Changes of volume are complete after this long. */
enum { SYNTH_FADE_MS = 25 };

typedef struct synth synth_t;

/* Both volumes start at 0. */
synth_t *synth_create(void);
void synth_destroy(synth_t *synth);

void synth_set_volumes(synth_t *synth, int32_t effects, int32_t music);
void synth_set_backdrop(synth_t *synth, backdrop_t backdrop);
void synth_play(synth_t *synth, sound_effect_t effect);

/* The next small ghost that is eaten sounds higher the longer this chain is. */
void synth_set_chain(synth_t *synth, int32_t links);

void synth_render(synth_t *synth, int16_t *samples, int32_t count);

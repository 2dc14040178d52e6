#include "client/web/module/sound.h"

#include "client/render/sound/synth.h"
#include "client/render/sound/triggers.h"
#include "client/web/module/exports.h"

#include <assert.h>

enum { BLOCK_SAMPLES_MAX = SAMPLE_RATE / 10 };

static struct {
    synth_t *synth; /* NULL while sound is off, so that nothing waits to be played */
    const scene_t *heard;
    trigger_memory_t memory;
} sound;

EXPORTED(void, web_sound_choose, bool effects, bool music)
{
    if (effects) {
        sound.synth = sound.synth ? sound.synth : synth_create();
        synth_set_volumes(sound.synth, SOUND_EFFECTS_DEFAULT, music ? SOUND_MUSIC_DEFAULT : 0);
    } else if (sound.synth) {
        synth_destroy(sound.synth);
        sound.synth = NULL;
    }
}

EXPORTED(void, web_sound_play, sound_effect_t effect)
{
    if (sound.synth) {
        synth_play(sound.synth, effect);
    }
}

/* The samples last until the next call. */
EXPORTED(const int16_t *, web_sound_render, int32_t count)
{
    static int16_t samples[BLOCK_SAMPLES_MAX];
    assert(sound.synth && count <= BLOCK_SAMPLES_MAX);
    synth_render(sound.synth, samples, count);
    return samples;
}

static void set_backdrop(backdrop_t backdrop)
{
    if (sound.synth) {
        synth_set_backdrop(sound.synth, backdrop);
    }
}

void sound_listen(const scene_t *scene)
{
    sound.heard = scene;
    sound.memory = (trigger_memory_t){0};
}

void sound_forget(const scene_t *scene)
{
    if (scene == sound.heard) {
        sound.heard = NULL;
        set_backdrop((backdrop_t){.tune = TUNE_NONE});
    }
}

void sound_follow(const scene_t *scene)
{
    if (scene != sound.heard) {
        return;
    }
    triggers_t triggers = triggers_follow(&sound.memory, scene);
    if (sound.synth) {
        synth_set_chain(sound.synth, triggers.chain);
    }
    for (sound_effect_t effect = 0; effect < SOUND_EFFECTS; effect++) {
        if (triggers.effects[effect]) {
            web_sound_play(effect);
        }
    }
    /* A page that only waits is silent. */
    if (triggers.backdrop.tune == TUNE_MENU) {
        triggers.backdrop.tune = TUNE_NONE;
    }
    set_backdrop(triggers.backdrop);
}

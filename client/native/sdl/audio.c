#include "client/native/sdl/audio.h"

#include "base/alloc.h"
#include "client/render/sound/synth.h"
#include "client/render/sound/triggers.h"

#include <SDL.h>
#include <stdlib.h>

enum { BUFFER_SAMPLES = 1024, BUFFER_MS = BUFFER_SAMPLES * 1000 / SAMPLE_RATE + 1 };

/* The device's lock guards the synthesiser. With no device, SDL's calls on it do nothing. */
struct sound {
    synth_t *synth;
    trigger_memory_t memory;
    bool has_driver;
    SDL_AudioDeviceID device; /* 0 for none */
    int32_t effects, music;
    bool suspended, audible;
};

static void fill(void *synth, Uint8 *stream, int size)
{
    synth_render(synth, (int16_t *)(void *)stream, size / (int)sizeof(int16_t));
}

static void open_device(sound_t *sound)
{
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                            .format = AUDIO_S16SYS,
                            .channels = 1,
                            .samples = BUFFER_SAMPLES,
                            .callback = fill,
                            .userdata = sound->synth};
    sound->device = sound->has_driver ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0) : 0;
    SDL_PauseAudioDevice(sound->device, 0);
}

/* A paused device still wakes up to play silence, so it is closed, once the sound has faded. */
static void apply_volumes(sound_t *sound)
{
    bool audible = !sound->suspended && (sound->effects > 0 || sound->music > 0);
    SDL_LockAudioDevice(sound->device);
    synth_set_volumes(sound->synth, audible ? sound->effects : 0, audible ? sound->music : 0);
    SDL_UnlockAudioDevice(sound->device);
    if (audible && !sound->audible) {
        open_device(sound);
    } else if (!audible && sound->device) {
        SDL_Delay(SYNTH_FADE_MS + BUFFER_MS);
        SDL_CloseAudioDevice(sound->device);
        sound->device = 0;
    }
    sound->audible = audible;
}

sound_t *sound_open(void)
{
    sound_t *sound = alloc_zeroed(1, sizeof *sound);
    sound->synth = synth_create();
    sound->has_driver = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    sound_set_volumes(sound, SOUND_EFFECTS_DEFAULT, SOUND_MUSIC_DEFAULT);
    return sound;
}

void sound_close(sound_t *sound)
{
    sound_suspend(sound, true);
    if (sound->has_driver) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    synth_destroy(sound->synth);
    free(sound);
}

void sound_set_volumes(sound_t *sound, int32_t effects, int32_t music)
{
    sound->effects = effects;
    sound->music = music;
    apply_volumes(sound);
}

void sound_suspend(sound_t *sound, bool suspended)
{
    sound->suspended = suspended;
    apply_volumes(sound);
}

void sound_play(sound_t *sound, sound_effect_t effect)
{
    if (sound->device) {
        SDL_LockAudioDevice(sound->device);
        synth_play(sound->synth, effect);
        SDL_UnlockAudioDevice(sound->device);
    }
}

void sound_follow(sound_t *sound, const scene_t *scene)
{
    triggers_t triggers = triggers_follow(&sound->memory, scene);
    SDL_LockAudioDevice(sound->device);
    synth_set_backdrop(sound->synth, triggers.backdrop);
    synth_set_chain(sound->synth, triggers.chain);
    SDL_UnlockAudioDevice(sound->device);
    for (sound_effect_t effect = 0; effect < SOUND_EFFECTS; effect++) {
        if (triggers.effects[effect]) {
            sound_play(sound, effect);
        }
    }
}

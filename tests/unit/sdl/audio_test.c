#include "client/native/sdl/audio.h"

#include <SDL.h>
#include <criterion/criterion.h>
#include <stdlib.h>

static scene_t scene = {.status = SESSION_JOINED, .has_view = true};

static sound_t *use_sound_with(const char *driver)
{
    setenv("SDL_AUDIODRIVER", driver, 1);
    sound_t *sound = sound_open();
    sound_follow(sound, &scene);
    sound_play(sound, SOUND_SELECT);
    return sound;
}

/* The first device that SDL opens is number 2. */
static bool device_is_open(void)
{
    return SDL_GetAudioDeviceStatus(2) != SDL_AUDIO_STOPPED;
}

Test(sound, works_without_a_device)
{
    sound_t *sound = use_sound_with("absent");
    cr_expect(!device_is_open());
    sound_close(sound);
}

Test(sound, lets_go_of_the_device_while_nothing_can_be_heard)
{
    sound_t *sound = use_sound_with("dummy");
    cr_expect(device_is_open());
    sound_suspend(sound, true);
    cr_expect(!device_is_open());
    sound_suspend(sound, false);
    cr_expect(device_is_open());
    sound_set_volumes(sound, 0, 0);
    cr_expect(!device_is_open());
    sound_close(sound);
}

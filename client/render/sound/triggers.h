/* Decides what is heard, from how each scene differs from the one before. */
#pragma once

#include "client/core/scene.h"
#include "client/render/sound/effect.h"

enum { TRIGGER_LAST_SECONDS = 5, TRIGGER_STILL_SCENES = 30 };

/* Starts zeroed. */
typedef struct {
    bool had_view;
    int32_t turn, frame;
    int32_t still_scenes; /* in a row that showed this frame */
    /* These only go one way in a turn, so a corrected prediction repeats no sound. */
    int32_t count, seconds;
    bool started, ended, has_fruit;

    int32_t records_broken;
    loop_t fright;
    int32_t chains[HEROES_MAX];
    close_calls_t close_calls;

    bool had_scene, awaited_verdict;
    int32_t emote_serials[SEATS_MAX];
} trigger_memory_t;

typedef struct {
    bool effects[SOUND_EFFECTS];
    backdrop_t backdrop;
    int32_t chain; /* for synth_set_chain(), before the effects are played */
} triggers_t;

/* NULL stands for the menus. */
triggers_t triggers_follow(trigger_memory_t *memory, const scene_t *scene);

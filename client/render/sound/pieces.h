/* The game's own compositions. All keep to C major and A minor, so that any may sound together. */
#pragma once

#include "client/render/sound/effect.h"
#include "client/render/sound/notation.h"

extern const piece_t EFFECT_PIECES[SOUND_EFFECTS];
extern const piece_t LOOP_PIECES[LOOPS];
extern const piece_t TUNE_PIECES[TUNES];

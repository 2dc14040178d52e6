#include "client/core/throng_buffer.h"

#include "protocol/nav_debug_stream.h"

static const throng_sample_t *sample_number(const throng_buffer_t *track, int32_t number)
{
    return &track->throngs[number % TRACK_THRONGS];
}

bool throng_buffer_add_throng(throng_buffer_t *track, const throng_message_t *message)
{
    if (message->is_whole) {
        track->throng_count = track->nav_debug_count = 0;
    } else if (track->throng_count == 0) {
        return false;
    } else {
        track->throngs[track->throng_count % TRACK_THRONGS] =
            *sample_number(track, track->throng_count - 1);
    }
    return throng_read(&track->throngs[track->throng_count++ % TRACK_THRONGS], message);
}

bool throng_buffer_add_nav_debug(throng_buffer_t *track, const nav_debug_message_t *message)
{
    bool sound = nav_debug_read(&track->sketches[track->nav_debug_count % TRACK_SKETCHES], message);
    track->nav_debug_count += sound;
    return sound;
}

const throng_t *throng_buffer_newest(const throng_buffer_t *track)
{
    return track->throng_count > 0 ? &sample_number(track, track->throng_count - 1)->throng : NULL;
}

static const nav_debug_t *nav_debug_at(const throng_buffer_t *track, int32_t frame)
{
    const nav_debug_t *found = NULL;
    for (int32_t i = max_i32(0, track->nav_debug_count - TRACK_SKETCHES);
         i < track->nav_debug_count; i++) {
        const nav_debug_t *nav_debug = &track->sketches[i % TRACK_SKETCHES];
        found = nav_debug->frame <= frame + FRAMES_PER_TICK ? nav_debug : found;
    }
    return found;
}

void throng_buffer_show(const throng_buffer_t *track, bool with_nav_debug, scene_t *scene)
{
    /* The first sample after the frame knows the motion that leads up to it. */
    int32_t number = max_i32(0, track->throng_count - TRACK_THRONGS);
    while (number + 1 < track->throng_count &&
           (float)sample_number(track, number)->frame < scene->frame) {
        number++;
    }
    if (track->throng_count > 0) {
        show_throng(scene, sample_number(track, number));
    }
    const nav_debug_t *nav_debug = with_nav_debug ? nav_debug_at(track, scene->view.frame) : NULL;
    scene->has_nav_debug = nav_debug;
    if (nav_debug) {
        scene->nav_debug = *nav_debug;
    }
}

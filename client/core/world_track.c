#include "client/core/world_track.h"

#include "protocol/sketch_stream.h"

static const throng_sample_t *sample_number(const world_track_t *track, int32_t number)
{
    return &track->throngs[number % TRACK_THRONGS];
}

bool world_track_add_throng(world_track_t *track, const throng_message_t *message)
{
    if (message->is_whole) {
        track->throng_count = track->sketch_count = 0;
    } else if (track->throng_count == 0) {
        return false;
    } else {
        track->throngs[track->throng_count % TRACK_THRONGS] =
            *sample_number(track, track->throng_count - 1);
    }
    return throng_read(&track->throngs[track->throng_count++ % TRACK_THRONGS], message);
}

bool world_track_add_sketch(world_track_t *track, const sketch_message_t *message)
{
    bool sound = sketch_read(&track->sketches[track->sketch_count % TRACK_SKETCHES], message);
    track->sketch_count += sound;
    return sound;
}

const throng_t *world_track_newest(const world_track_t *track)
{
    return track->throng_count > 0 ? &sample_number(track, track->throng_count - 1)->throng : NULL;
}

static const sketch_t *sketch_at(const world_track_t *track, int32_t frame)
{
    const sketch_t *found = NULL;
    for (int32_t i = max_i32(0, track->sketch_count - TRACK_SKETCHES); i < track->sketch_count;
         i++) {
        const sketch_t *sketch = &track->sketches[i % TRACK_SKETCHES];
        found = sketch->frame <= frame + FRAMES_PER_TICK ? sketch : found;
    }
    return found;
}

void world_track_show(const world_track_t *track, bool with_sketch, scene_t *scene)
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
    const sketch_t *sketch = with_sketch ? sketch_at(track, scene->view.frame) : NULL;
    scene->has_sketch = sketch;
    if (sketch) {
        scene->sketch = *sketch;
    }
}

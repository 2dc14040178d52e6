#include "client/core/throng_buffer.h"

#include "protocol/nav_debug_stream.h"

static const throng_sample_t *sample_number(const throng_buffer_t *buffer, int32_t number)
{
    return &buffer->throngs[number % BUFFERED_THRONGS];
}

bool throng_buffer_add_throng(throng_buffer_t *buffer, const throng_message_t *message)
{
    if (message->is_whole) {
        buffer->throng_count = buffer->nav_debug_count = 0;
    } else if (buffer->throng_count == 0) {
        return false;
    } else {
        buffer->throngs[buffer->throng_count % BUFFERED_THRONGS] =
            *sample_number(buffer, buffer->throng_count - 1);
    }
    return throng_read(&buffer->throngs[buffer->throng_count++ % BUFFERED_THRONGS], message);
}

bool throng_buffer_add_nav_debug(throng_buffer_t *buffer, const nav_debug_message_t *message)
{
    bool valid =
        nav_debug_read(&buffer->nav_debugs[buffer->nav_debug_count % BUFFERED_NAV_DEBUGS], message);
    buffer->nav_debug_count += valid;
    return valid;
}

const throng_t *throng_buffer_newest(const throng_buffer_t *buffer)
{
    return buffer->throng_count > 0 ? &sample_number(buffer, buffer->throng_count - 1)->throng
                                    : NULL;
}

static const nav_debug_t *nav_debug_at(const throng_buffer_t *buffer, int32_t frame)
{
    const nav_debug_t *found = NULL;
    for (int32_t i = max_i32(0, buffer->nav_debug_count - BUFFERED_NAV_DEBUGS);
         i < buffer->nav_debug_count; i++) {
        const nav_debug_t *nav_debug = &buffer->nav_debugs[i % BUFFERED_NAV_DEBUGS];
        found = nav_debug->frame <= frame + FRAMES_PER_TICK ? nav_debug : found;
    }
    return found;
}

void throng_buffer_show(const throng_buffer_t *buffer, bool with_nav_debug, scene_t *scene)
{
    /* The first sample after the frame knows the motion that leads up to it. */
    int32_t number = max_i32(0, buffer->throng_count - BUFFERED_THRONGS);
    while (number + 1 < buffer->throng_count &&
           (float)sample_number(buffer, number)->frame < scene->frame) {
        number++;
    }
    if (buffer->throng_count > 0) {
        show_throng(scene, sample_number(buffer, number));
    }
    const nav_debug_t *nav_debug = with_nav_debug ? nav_debug_at(buffer, scene->view.frame) : NULL;
    scene->has_nav_debug = nav_debug;
    if (nav_debug) {
        scene->nav_debug = *nav_debug;
    }
}

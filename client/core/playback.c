#include "client/core/playback.h"

#include "protocol/nav_debug_stream.h"

/* The cushion is extra delay that hides late frames. A watcher does not mind delay, so it starts
 * large, and shrinks slowly while the link is steady. */
#define CUSHION_FIRST MILLISECONDS(700)
/* A new turn empties the buffer. With at most this much in it, only the old turn's closing pause is
 * lost. */
#define CUSHION_MAX MILLISECONDS(1300)
#define MARGIN MILLISECONDS(30)
#define WINDOW SECONDS(3)

enum {
    THINNING_TIME_PER_CUSHION = 200,
    HURRIED_THINNING_TIME_PER_CUSHION = 25,
    CATCH_UP_FRAMES_MAX = 90, /* further behind than this, it jumps */
};

static const double PACE_CHANGE_MAX = 0.08;
static const double PACE_CHANGE_PER_FRAME_OFF = 0.02;

static double frames_of(micros_t span)
{
    return (double)span * FRAMES_PER_SECOND / (double)SECONDS(1);
}

static const buffered_frame_t *frame_at(const playback_t *playback, int32_t frame)
{
    return &playback
                ->frames[clamp_i32(frame, playback->oldest, playback->newest) % PLAYBACK_FRAMES];
}

void playback_set_hurried(playback_t *playback, bool hurried)
{
    playback->hurried = hurried;
    playback->cushion = hurried ? 0 : CUSHION_FIRST;
}

void playback_restart(playback_t *playback, const view_t *keyframe)
{
    playback->has_view = true;
    playback->oldest = playback->newest = playback->announced = keyframe->frame;
    playback->position = keyframe->frame;
    playback->paced = false;
    playback->mind_count = 0;
    playback->frames[keyframe->frame % PLAYBACK_FRAMES] = (buffered_frame_t){.view = *keyframe};
}

static micros_t least_lateness(const playback_t *playback)
{
    return min_i64(playback->least_lateness[0], playback->least_lateness[1]);
}

static double ideal_position(const playback_t *playback, micros_t now)
{
    return frames_of(now - least_lateness(playback) - playback->cushion - MARGIN);
}

void playback_note_arrival(playback_t *playback, micros_t now)
{
    micros_t lateness = now - frames_duration(playback->newest);
    micros_t *least = playback->least_lateness;
    if (!playback->paced || now - playback->window_start > WINDOW) {
        least[1] = playback->paced ? least[0] : lateness;
        least[0] = lateness;
        playback->window_start = now;
    }
    least[0] = min_i64(least[0], lateness);
    /* Doubled, because a stall on the player's link and one on this link can come together. */
    micros_t wanted = (lateness - least_lateness(playback)) * (playback->hurried ? 1 : 2);
    playback->cushion = max_i64(playback->cushion, min_i64(wanted, CUSHION_MAX));
    if (!playback->paced) {
        playback->paced = true;
        playback->position = ideal_position(playback, now);
        playback->advanced = now;
    }
}

void playback_add(playback_t *playback, const view_t *view, const events_t *events)
{
    playback->newest = view->frame;
    playback->oldest = max_i32(playback->oldest, playback->newest - PLAYBACK_FRAMES + 1);
    playback->announced = max_i32(playback->announced, playback->oldest - 1);
    playback->frames[view->frame % PLAYBACK_FRAMES] = (buffered_frame_t){*view, *events};
}

void playback_add_minds(playback_t *playback, const minds_t *minds)
{
    playback->minds[playback->mind_count++ % PLAYBACK_MINDS] = *minds;
}

static void move(playback_t *playback, micros_t now)
{
    micros_t elapsed = now - playback->advanced;
    playback->advanced = now;
    playback->cushion -= elapsed / (playback->hurried ? HURRIED_THINNING_TIME_PER_CUSHION
                                                      : THINNING_TIME_PER_CUSHION);
    playback->cushion = max_i64(playback->cushion, 0);
    double frames = frames_of(elapsed);
    double off = ideal_position(playback, now) - (playback->position + frames);
    double change = off * PACE_CHANGE_PER_FRAME_OFF;
    change = change > PACE_CHANGE_MAX    ? PACE_CHANGE_MAX
             : change < -PACE_CHANGE_MAX ? -PACE_CHANGE_MAX
                                         : change;
    playback->position += frames + (off > CATCH_UP_FRAMES_MAX ? off : frames * change);
}

static void announce(playback_t *playback, int32_t last_frame, shown_events_t *shown)
{
    while (playback->announced < last_frame) {
        const buffered_frame_t *buffered = frame_at(playback, ++playback->announced);
        show_frame_events(shown, &buffered->view, &buffered->events);
    }
}

void playback_advance(playback_t *playback, micros_t now, bool flowing, shown_events_t *shown)
{
    if (!playback->has_view || !playback->paced || now <= playback->advanced) {
        return;
    }
    move(playback, now);
    bool starved = playback->position > playback->newest;
    playback->stutters +=
        starved && !playback->starved && flowing && playback_newest(playback)->phase == PHASE_PLAY;
    playback->starved = starved;
    playback->position = starved ? playback->newest : playback->position;
    announce(playback, (int32_t)playback->position, shown);
}

void playback_flush(playback_t *playback, const view_t *keyframe, shown_events_t *shown)
{
    if (playback->has_view && playback_newest(playback)->turn == keyframe->turn) {
        announce(playback, min_i32(playback->newest, keyframe->frame), shown);
    }
}

void playback_skip(playback_t *playback)
{
    playback->position = playback->oldest = playback->announced = playback->newest;
    playback->paced = false;
}

static const throng_sample_t *sample_number(const throng_buffer_t *buffer, int32_t number)
{
    return &buffer->throngs[number % BUFFERED_THRONGS];
}

bool throng_buffer_add_throng(throng_buffer_t *buffer, const throng_message_t *message)
{
    if (!buffer || (!message->is_whole && buffer->throng_count == 0)) {
        return false;
    }
    if (message->is_whole) {
        buffer->throng_count = buffer->nav_debug_count = 0;
    } else {
        buffer->throngs[buffer->throng_count % BUFFERED_THRONGS] =
            *sample_number(buffer, buffer->throng_count - 1);
    }
    return throng_read(&buffer->throngs[buffer->throng_count++ % BUFFERED_THRONGS], message);
}

bool throng_buffer_add_nav_debug(throng_buffer_t *buffer, const nav_debug_message_t *message)
{
    if (!buffer ||
        !nav_debug_read(&buffer->nav_debugs[buffer->nav_debug_count % BUFFERED_NAV_DEBUGS],
                        message)) {
        return false;
    }
    buffer->nav_debug_count++;
    return true;
}

const throng_t *throng_buffer_newest(const throng_buffer_t *buffer)
{
    return buffer && buffer->throng_count > 0
               ? &sample_number(buffer, buffer->throng_count - 1)->throng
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

static void show_throngs(const throng_buffer_t *buffer, bool with_nav_debug, scene_t *scene)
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

/* Minds arrive once a tick. This takes the ones nearest to the frame, which may be later ones. */
static const minds_t *minds_at(const playback_t *playback, int32_t frame)
{
    const minds_t *found = NULL;
    for (int32_t i = max_i32(0, playback->mind_count - PLAYBACK_MINDS); i < playback->mind_count;
         i++) {
        const minds_t *minds = &playback->minds[i % PLAYBACK_MINDS];
        found = minds->frame <= frame + FRAMES_PER_TICK / 2 ? minds : found;
    }
    return found;
}

void playback_show(const playback_t *playback, bool with_minds, scene_t *scene)
{
    double position = playback->position < playback->oldest ? playback->oldest : playback->position;
    int32_t frame = (int32_t)position;
    show_view(scene, &frame_at(playback, frame)->view, frame_at(playback, frame + 1)->view.actors,
              (float)(position - frame));
    scene->net.buffer_ms = (int32_t)((playback->newest - position) * 1000 / FRAMES_PER_SECOND);
    const minds_t *minds = with_minds ? minds_at(playback, frame) : NULL;
    scene->has_minds = minds;
    if (minds) {
        scene->minds = *minds;
    }
    if (playback->throngs) {
        show_throngs(playback->throngs, with_minds, scene);
    }
}

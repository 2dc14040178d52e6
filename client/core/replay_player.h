/* Plays a replay into a scene, as a session plays a live match. Positions are the replay's. */
#pragma once

#include "client/core/chart.h"
#include "client/core/scene.h"
#include "protocol/replay/replay.h"

/* A speed is a power of two: from a quarter to eight times the match's own. */
enum { REPLAY_SPEED_MIN = -2, REPLAY_SPEED_MAX = 3 };

typedef struct replay_player replay_player_t;

/* Plays from the start. NULL on failure. The file need not outlive the player. */
replay_player_t *replay_player_open(span_t file, error_text_t *error);
void replay_player_close(replay_player_t *player);

/* Its length, date, result, and the turns' starts for a timeline. */
const replay_t *replay_player_replay(const replay_player_t *player);
const chart_t *replay_player_chart(const replay_player_t *player); /* its times are positions */

typedef struct {
    int32_t position;
    int32_t turn; /* its place in the replay's turns */
    int32_t speed;
    bool paused;
    bool ended; /* on the last position, where the scene has the result */
    bool minds;
    bool has_annotations, shows_annotations;
} replay_status_t;

replay_status_t replay_player_status(const replay_player_t *player);

/* Going on from the end starts again. */
void replay_player_pause(replay_player_t *player, bool paused);

/* These three take any number, and go as far as there is. A step is in frames, and pauses. */
void replay_player_set_speed(replay_player_t *player, int32_t speed);
void replay_player_seek(replay_player_t *player, int32_t position);
void replay_player_step(replay_player_t *player, int32_t frames);

/* The minds come from the rules, so they are refused for a replay that does not verify. */
bool replay_player_show_minds(replay_player_t *player, bool wanted, error_text_t *error);

/* The bots' marks and notes, which are shown at first. */
void replay_player_show_annotations(replay_player_t *player, bool wanted);

/* The hero around whom the navigation is shown. */
void replay_player_follow_hero(replay_player_t *player, int32_t hero);

/* Plays on to `now`. The scene starts zeroed and ends with scene_free(). It has the events of the
 * frames that were played, not of those that a seek or a step passed. */
void replay_player_scene(replay_player_t *player, micros_t now, scene_t *scene);

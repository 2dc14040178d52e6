/* Lets an external bot steer in a match on a server. It thinks on a thread of its own, so the link
 * never waits on a pipe: a late answer only counts later. */
#pragma once

#include "client/native/session_thread.h"
#include "client/tool/external_bot/external_bot.h"

typedef struct bot_thread bot_thread_t;

/* Borrows the program, and makes the options steer by it. */
bot_thread_t *bot_thread_create(external_bot_t *program, session_options_t *options);
void bot_thread_start(bot_thread_t *bot_thread, session_thread_t *link);

/* Call with each scene. False once the program has forfeited. */
bool bot_thread_follow(bot_thread_t *bot_thread, const scene_t *scene);

/* Before session_thread_close(). If the scene has a result, the program is told it. Returns the
 * program's fault, or NULL. */
const char *bot_thread_stop(bot_thread_t *bot_thread, const scene_t *scene);

/* After bot_thread_stop(): the program's marks and notes, for replay_annotate(). */
span_t bot_thread_annotations(const bot_thread_t *bot_thread);

/* After session_thread_close(). */
void bot_thread_destroy(bot_thread_t *bot_thread);

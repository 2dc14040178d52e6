/* One client's conversation with one server, over as many connections as it takes. It does no I/O.
 * A transport gives it bytes and the time. A front end gives it keys and asks it for scenes.
 *
 * The session itself joins, reconnects and reads messages. It passes each message down to the
 * room_mirror and the session_queries, and sends what they write. */
#pragma once

#include "client/core/join_writer.h"
#include "client/core/reconnect.h"
#include "client/core/scene.h"
#include "client/core/session_options.h"

typedef struct session session_t;

/* `server` is how messages name the other end. */
session_t *session_create(const session_options_t *options, const char *server, micros_t now);
void session_destroy(session_t *session);

/* For the front end */

void session_scene(session_t *session, micros_t now, scene_t *scene);

/* A key or pad direction of a local player went down or up. Early turns and taps are kept. */
void session_key(session_t *session, int32_t player, dir_t dir, bool down, micros_t now);

/* Places a lure for the local player who waits in a duel, on the open tile nearest to this one.
 * False if nothing was sent: the scene's `can_place_lure` is false, or no corridor is near. */
bool session_place_lure(session_t *session, tile_t tile, micros_t now);

/* The same where the scene's `lure_cursor` is. The waiting player's keys move it, and so does this
 * for a mouse. */
bool session_place_aimed_lure(session_t *session, micros_t now);
void session_aim_lure(session_t *session, tile_t tile);

/* For a program, whose lure is for exactly this tile and the frame that it was shown. */
void session_place_lure_at(session_t *session, int32_t turn, lure_order_t order);

void session_start_with_bots(session_t *session);

/* Says that the local players are ready, for the first match or a rematch, or takes that back. */
void session_ask_rematch(session_t *session);
void session_unready(session_t *session);

/* Players of a rated match get none. */
void session_ask_minds(session_t *session, bool wanted);

/* The hero whom the camera follows, and around whom the navigation is shown. */
void session_follow_hero(session_t *session, int32_t hero);

void session_ask_pause(session_t *session, bool paused, micros_t now);

/* Between matches: one of the host's mazes by name, or a file's text of up to MAZE_UPLOAD_MAX. */
void session_choose_maze(session_t *session, const char *name, span_t text);

void session_change_settings(session_t *session, const settings_t *settings);

void session_answer(session_t *session, int32_t choice);
void session_emote(session_t *session, int32_t player, emote_kind_t kind);

/* These work on any session, and are answered in later scenes. A newer query or replay takes the
 * place of an unanswered one. */
void session_follow_room_list(session_t *session, bool wanted);
void session_ask_scores(session_t *session, const scores_query_t *query);
void session_ask_replay(session_t *session, const char *match);

/* These work on any session too, and refresh scene_t.tournaments until told otherwise. `first` is
 * 0 or a list's `next`, and a NULL query follows none. */
void session_follow_tournaments(session_t *session, bool wanted, int32_t first);
void session_follow_tournament(session_t *session, const tournament_query_t *query);

/* Enters or withdraws the session's one player. When an entrant's match is ready, the server moves
 * a JOIN_BROWSE session of theirs into its room, and from each result on to the next. A session in
 * any other room only gets the call, whose room the player can then join. One who readies by hand
 * does so with session_ask_rematch(). */
void session_enter_tournament(session_t *session, int32_t id, bool enters);

/* It holds the host's key, so the caller must make sure that the link is private. */
void session_order_tournament(session_t *session, const tournament_order_t *order);

/* Once the download is done: its bytes, which the caller frees. It is then DOWNLOAD_NONE again. */
bytes_t session_take_replay(session_t *session);

/* Whether it has a seat in a match that, as far as it knows, is still running. */
bool session_holds_seat(const session_t *session);

/* Forfeits a running match. */
void session_leave(session_t *session);

/* For the transport */

/* Runs what is due and returns when to call again. Call it after everything else, too. */
micros_t session_advance(session_t *session, micros_t now);

/* The number of the connection that the session wants open, or 0 for none. When it changes, close
 * the old one, and open the new. */
int32_t session_wanted_connection(const session_t *session);

/* After a join whose names were taken: NAME_SALT_SIZE bytes for each name, from which to make the
 * proofs for the next connection. False at any other time. */
bool session_name_salts(const session_t *session, uint8_t salts[LOCAL_PLAYERS_MAX][NAME_SALT_SIZE]);

/* Before each connection is reported. They take the place of those in the options. */
void session_set_credentials(session_t *session, const credentials_t *credentials);

void session_discount_wait(session_t *session, micros_t time); /* see reconnect.h */
void session_connected(session_t *session, micros_t now);
void session_received(session_t *session, span_t bytes, micros_t now);
void session_lost(session_t *session, loss_t loss, const char *why, micros_t now);

/* Puts a remark in the next scene's notice. */
void session_notify(session_t *session, const char *text);

/* For a failure that must not be retried. */
void session_fail(session_t *session, const char *why);

/* Bytes to send. The transport drops from the front what it has sent. */
bytes_t *session_output(session_t *session);

/* The real server core and real client cores, joined by simulated links in virtual time. Every
 * frame that a client rebuilds is checked against the server's, and more besides: see referee.h. */
#pragma once

#include "client/core/session.h"
#include "protocol/messages.h"
#include "server/core/server.h"
#include "tests/netsim/fake_room_file.h"
#include "tests/netsim/fake_store.h"
#include "tests/netsim/fake_workers.h"
#include "tests/netsim/loopback.h"
#include "tests/netsim/pipe.h"
#include "tests/netsim/referee.h"

enum { RIG_CLIENTS_MAX = 32, RIG_WIRES_MAX = 128 };

typedef struct rig rig_t;
typedef struct client client_t;

/* Sees each message on its way, and may change it. False drops it. */
typedef bool tamper_t(client_t *client, message_t *message);

/* A connection. Either end may be gone without the other knowing. */
typedef struct {
    client_t *owner;
    bool attached; /* the client's end is open */
    bool broken;   /* nothing gets through, not even the news of a close */
    admission_t admission;
    peer_t *peer;
    pipe_t up, down;
    bool up_greeted, down_greeted;
    micros_t up_closed, down_closed; /* when the other end will learn of it */
} wire_t;

struct client {
    rig_t *rig;
    session_options_t options;
    session_t *session;
    scene_t scene;

    weather_t weather;
    int32_t drift_per_mille;
    int32_t screen_hz;
    uint8_t host; /* if not 0, it connects from 192.0.2.HOST, and not from loopback */
    bool stopped_reading;
    uint8_t key; /* if not 0, it signs its joins with a key that is made from this */
    tamper_t *tamper;
    void (*on_scene)(client_t *client);
    void *notes; /* the test's own */

    rng_t rng;
    wire_t *wire;
    int32_t connection;
    micros_t connects, offline_until;
    micros_t due, next_scene;
    viewer_t viewer;
    bool has_result;
    result_t result;
};

struct rig {
    micros_t now;
    rng_t rng;
    server_t *server;
    fake_store_t fake_store;
    fake_workers_t fake_workers;
    micros_t cpu_per_timing; /* what everything that the server times on its loop seems to cost */
    micros_t cpu;
    fake_room_file_t room_file;
    bool is_down; /* connections are refused */
    bytes_t log;
    bool overheard;  /* new connections are not private */
    bool many_rooms; /* so the server's frames do not follow from one another */
    referee_t referee;
    int32_t client_count;
    client_t clients[RIG_CLIENTS_MAX];
    wire_t *wires[RIG_WIRES_MAX];
    decoder_t *up_decoder, *down_decoder;
    bytes_t scratch;
};

/* `config` may be NULL, and needs only what differs from the defaults. */
rig_t *rig_create(uint64_t seed, const server_config_t *config);
/* Its jobs last up to so long. In any other rig, each is done at once. */
rig_t *rig_create_with_workers(uint64_t seed, const server_config_t *config, int32_t job_ms_max);
/* It has workers too, whose jobs are brief. */
rig_t *rig_create_keeping_rooms(uint64_t seed, const server_config_t *config);
void rig_destroy(rig_t *rig);

/* A missing room, name or seat key is made up. The client dials when the rig next runs. */
client_t *rig_add(rig_t *rig, session_options_t options, weather_t weather);

/* Adds a player and waits until they have a seat, so that seats go in order. */
client_t *rig_seat(rig_t *rig, session_options_t options, weather_t weather);

/* A new server takes up what the fake store has kept, after so long. No client is told. */
void rig_crash_server(rig_t *rig, int32_t down_ms);

typedef enum {
    STOP_ORDERLY,     /* as on SIGTERM */
    STOP_KILLED,      /* what was on its way to the disk is lost */
    STOP_KILLED_LATE, /* the batch of rooms that was on its way has just arrived */
    STOPS,
} stop_t;

/* The clients' connections are reset. The new server takes up the tournament and the rooms. */
void rig_stop_server(rig_t *rig, stop_t stop);
void rig_start_server(rig_t *rig);

void rig_run_ms(rig_t *rig, int32_t ms);

/* These are false if the time runs out, or the referee finds a fault. */
bool rig_run_to_frame(rig_t *rig, int32_t turn, int32_t frame, int32_t ms_max);
bool rig_run_to_results(rig_t *rig, int32_t ms_max);

/* The client's own clock, which has its own origin and pace. */
micros_t client_now(const client_t *client);

/* Call after using the session directly. */
void client_wake(client_t *client);
void client_key(client_t *client, int32_t player, dir_t dir, bool down);
void client_inject(client_t *client, message_type_t type, const void *body);

typedef enum {
    CUT_RESET,  /* both ends are told */
    CUT_SILENT, /* neither is */
    CUT_MOVED,  /* the client knows, as when its address changes; the server does not */
} cut_t;

void client_cut(client_t *client, cut_t cut, int32_t offline_ms);

/* As if the program had crashed and been started again. */
void client_restart(client_t *client);

/* A running server: its core, and all that joins the core to the outside. */
#pragma once

#include "server/io/admin_socket.h"
#include "server/io/host_keys.h"
#include "server/io/lan_discovery.h"
#include "server/io/listener.h"
#include "server/io/loaded_files.h"
#include "server/io/options.h"
#include "server/io/workers.h"
#include "server/store/room_file.h"
#include "server/store/store_thread.h"

typedef struct service {
    uv_loop_t *loop;
    const server_options_t *options;
    configuration_t configuration;
    loaded_files_t loaded_files;
    server_t *server;
    store_t *store;         /* NULL if nothing is kept */
    workers_t *workers;     /* NULL before it has started, and once it has stopped */
    listener_t *listener;   /* NULL once it has stopped */
    room_file_t *room_file; /* NULL if matches end with the server */
    lan_discovery_t *lan_discovery;
    host_key_source_t host_key_source;
    admin_socket_t *admin;
    bytes_t reload_details; /* lines that follow the outcome of the last reload */
    uv_timer_t drain_timer;
    micros_t drain_ends;
    bool expects_restart; /* so when it stops, even those who are in no match are asked to wait */
    admin_handler_fn *on_admin_command; /* its context is the service */
    void (*on_stop)(struct service *service);
    void *owner;
} service_t;

/* Fill in the loop, options, configuration and the two callbacks first. Whatever comes of it, run
 * the loop to its end and then call service_free(). */
bool service_start(service_t *service, error_text_t *error);
void service_free(service_t *service);

/* Reads the settings and their files again, and logs the outcome that it gives. A failure changes
 * nothing. */
bool service_reload(service_t *service, error_text_t *outcome);

/* Starts no more matches, and stops when the last has ended or the time is up. */
void service_drain(service_t *service, int32_t seconds);

/* Stores the rooms, tells the clients, and lets the loop end. */
void service_stop(service_t *service);

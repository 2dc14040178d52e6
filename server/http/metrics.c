#include "server/http/metrics.h"

#include "base/product.h"

#include <inttypes.h>

#define OURS PRODUCT_SLUG "_"

static void describe(bytes_t *out, const char *name, const char *type, const char *help)
{
    bytes_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void gauge(bytes_t *out, const char *name, int64_t value, const char *help)
{
    describe(out, name, "gauge", help);
    bytes_printf(out, "%s %" PRId64 "\n", name, value);
}

static void counter(bytes_t *out, const char *name, int64_t value, const char *help)
{
    describe(out, name, "counter", help);
    bytes_printf(out, "%s %" PRId64 "\n", name, value);
}

static double in_seconds(micros_t span)
{
    return (double)span / (double)SECONDS(1);
}

static void add_info(bytes_t *out, const char *name)
{
    describe(out, OURS "info", "gauge", "The server's version and name.");
    bytes_add_text(out, OURS "info{version=\"" PRODUCT_VERSION "\",name=\"");
    for (; *name; name++) { /* printable, so it has no line end */
        bytes_add_text(out, *name == '"' || *name == '\\' ? "\\" : "");
        bytes_add_byte(out, (uint8_t)*name);
    }
    bytes_add_text(out, "\"} 1\n");
}

static void add_gauges(bytes_t *out, const server_stats_t *stats, const limits_t *limits)
{
    gauge(out, OURS "connections", stats->connections, "Open connections of every kind.");
    gauge(out, OURS "connections_limit", limits->connections, "The most that are let in.");
    gauge(out, OURS "players", stats->players, "Connected players who have a seat.");
    gauge(out, OURS "watchers", stats->watchers, "Connected watchers.");
    gauge(out, OURS "rooms", stats->rooms, "Open rooms.");
    gauge(out, OURS "rooms_limit", limits->rooms, "The most rooms that can be open.");
    gauge(out, OURS "heavy_rooms", stats->heavy_rooms, "Rooms that count as heavy.");
    gauge(out, OURS "room_bytes", stats->room_bytes, "Memory of the rooms' mazes and matches.");
    gauge(out, OURS "matches", stats->matches, "Matches in progress.");
    gauge(out, OURS "results_waiting", stats->results_waiting, "Results still to be saved.");
    gauge(out, OURS "queued_bytes", stats->queued_bytes, "Output that waits for slow readers.");
    gauge(out, OURS "overloaded", stats->overloaded, "1 while load keeps new matches out.");
    gauge(out, OURS "throttling", stats->throttling,
          "1 while an address wants more CPU than its share.");
    gauge(out, OURS "jobs", stats->jobs, "Jobs that wait for a worker thread, or are running.");
    gauge(out, OURS "draining", stats->draining, "1 while the server is being emptied.");
}

static void add_totals(bytes_t *out, const server_totals_t *totals)
{
    counter(out, OURS "accepted_connections_total", totals->connections, "Sockets accepted.");
    counter(out, OURS "received_messages_total", totals->messages, "Messages from clients.");
    counter(out, OURS "received_bytes_total", totals->bytes_received, "Bytes of such messages.");
    counter(out, OURS "matches_started_total", totals->matches_started, "Matches started.");
    counter(out, OURS "matches_finished_total", totals->matches_finished, "Matches finished.");
    counter(out, OURS "results_unsaved_total", totals->results_unsaved, "Results that were lost.");
    counter(out, OURS "slowdowns_total", totals->slowdowns,
            "Pauses of matches that the workers could not keep up with.");
    describe(out, OURS "worker_cpu_seconds_total", "counter", "CPU time of the workers' jobs.");
    bytes_printf(out, OURS "worker_cpu_seconds_total %.6f\n", in_seconds(totals->worker_cpu));
    describe(out, OURS "refusals_total", "counter", "Clients and requests turned away.");
    for (int32_t reason = 0; reason < REASONS; reason++) {
        bytes_printf(out, OURS "refusals_total{reason=\"%s\"} %" PRId64 "\n", REASON_NAMES[reason],
                     totals->refusals[reason]);
    }
}

static void add_lateness(bytes_t *out, const server_totals_t *totals)
{
    const char *name = OURS "tick_lateness_seconds";
    describe(out, name, "histogram", "How long after its time a room's tick ran.");
    for (int32_t i = 0; i < LATENESS_BUCKETS; i++) {
        bytes_printf(out, "%s_bucket{le=\"%g\"} %" PRId64 "\n", name,
                     in_seconds(MILLISECONDS(LATENESS_BOUNDS_MS[i])), totals->ticks_within[i]);
    }
    bytes_printf(out, "%s_bucket{le=\"+Inf\"} %" PRId64 "\n", name, totals->ticks);
    bytes_printf(out, "%s_sum %.6f\n", name, in_seconds(totals->lateness));
    bytes_printf(out, "%s_count %" PRId64 "\n", name, totals->ticks);
}

static void add_web(bytes_t *out, const web_t *web)
{
    gauge(out, OURS "http_connections", web->connections - web->websockets,
          "Open HTTP connections.");
    gauge(out, OURS "websockets", web->websockets, "Open WebSockets.");
    describe(out, OURS "http_responses_total", "counter", "HTTP responses, by class of status.");
    for (int32_t digit = 1; digit < STATUS_CLASSES; digit++) {
        bytes_printf(out, OURS "http_responses_total{class=\"%dxx\"} %" PRId64 "\n", digit,
                     web->responses[digit]);
    }
}

void metrics_add(bytes_t *out, const web_t *web)
{
    const server_config_t *config = server_config(web->server);
    server_stats_t stats = server_stats(web->server);
    add_info(out, config->identity.name);
    add_gauges(out, &stats, &config->limits);
    add_totals(out, &stats.totals);
    add_lateness(out, &stats.totals);
    add_web(out, web);
    describe(out, OURS "longest_pass_seconds", "gauge",
             "The most CPU time that one pass of the loop has taken.");
    bytes_printf(out, OURS "longest_pass_seconds %.6f\n", in_seconds(web->longest_pass));
    usage_t usage = web->read_usage();
    describe(out, "process_cpu_seconds_total", "counter", "User and system CPU time.");
    bytes_printf(out, "process_cpu_seconds_total %.6f\n", in_seconds(usage.cpu));
    gauge(out, "process_resident_memory_bytes", usage.resident_bytes, "Resident memory.");
}

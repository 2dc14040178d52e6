#include "server/core/net/work.h"

/* Each budget is a token bucket of CPU time, kept as in rate_limit.h. */
typedef struct {
    int32_t percent; /* of one core */
    micros_t burst;
} budget_t;

static const budget_t ADDRESS_REQUESTS = {25, MILLISECONDS(4)};
static const budget_t ALL_REQUESTS = {50, MILLISECONDS(6)};
static const budget_t ADDRESS_API = {20, MILLISECONDS(15)};
static const budget_t ADDRESS_HANDSHAKES = {25, MILLISECONDS(4)};
static const budget_t LOCAL_HANDSHAKES = {50, MILLISECONDS(4)};
static const budget_t ADDRESS_SET_UPS = {20, SECONDS(2)};

/* The budgets refill by the clock, which runs on while a busy computer keeps the loop waiting. So
 * there is also a limit on what requests may take between two looks at the rooms. */
#define REQUESTS_CPU_MAX MILLISECONDS(8)

/* What a step of a handshake is booked as, until it has been timed. */
enum { HANDSHAKE_CPU = 100 };

/* A client tries again after four seconds. With a longer line than this, all of the address's time
 * could go to connections that have been given up. */
#define HANDSHAKE_WAIT_MAX SECONDS(3)

/* An address is behind when one of its jobs has waited for this long. One without limits gets more
 * time, unless its matches suffer. */
#define LONG_WAIT MILLISECONDS(500)
#define LONG_WAIT_WITHOUT_LIMITS SECONDS(2)

/* For how long it then counts as behind, and the server as throttling. */
#define MEMORY_OF_STRAIN SECONDS(3)

static void spend(micros_t *refilled_at, budget_t budget, micros_t cpu, micros_t now)
{
    *refilled_at = max_i64(*refilled_at, now) + cpu * 100 / budget.percent;
}

static bool has_left(micros_t refilled_at, budget_t budget, micros_t now)
{
    return (refilled_at - now) * budget.percent / 100 < budget.burst;
}

static work_usage_t *usage_of(net_t *net, ip_usage_t *ip_usage)
{
    return ip_usage ? &ip_usage->work : &net->local_work;
}

void work_submit(net_t *net, ip_usage_t *ip_usage, job_t *job)
{
    const server_config_t *config = net->config;
    job->ip_usage = ip_usage_hold(ip_usage);
    job->line = &usage_of(net, ip_usage)->line;
    job->submitted = net->now;
    net->stats->jobs++;
    if (!config->work) {
        job->has_run = true;
        job->run(job);
        work_finish(net, job);
    } else if (!config->work(config->context, job)) {
        work_finish(net, job);
    }
}

void work_finish(net_t *net, job_t *job)
{
    ip_usage_t *ip_usage = job->ip_usage;
    net->stats->jobs--;
    net->stats->totals.worker_cpu += job->cpu;
    if (job->waited > (ip_usage ? LONG_WAIT : LONG_WAIT_WITHOUT_LIMITS)) {
        usage_of(net, ip_usage)->behind_until = net->now + MEMORY_OF_STRAIN;
        net->throttling_until = net->now + MEMORY_OF_STRAIN;
    }
    job->done(job, net->now);
    ip_table_let_go(&net->ip_table, ip_usage, net->now);
}

bool work_may_begin(net_t *net, ip_usage_t *ip_usage, error_text_t *error)
{
    const work_usage_t *usage = usage_of(net, ip_usage);
    if (net->now < usage->behind_until) {
        return FAIL(error,
                    "games from your network are using up its share of the server's CPU; "
                    "swarms, arenas and your own mazes must wait, but other games can start");
    }
    return !ip_usage || has_left(usage->set_ups_refilled_at, ADDRESS_SET_UPS, net->now) ||
           FAIL(error, "your address has used its share of the server's CPU for reading and laying "
                       "out mazes; try again in a moment");
}

void work_count_set_up(net_t *net, const job_t *job)
{
    spend(&usage_of(net, job->ip_usage)->set_ups_refilled_at, ADDRESS_SET_UPS, job->cpu, net->now);
}

micros_t work_start_timing(const net_t *net)
{
    return server_thread_cpu(net->config);
}

void work_count_request(net_t *net, ip_usage_t *ip_usage, micros_t started)
{
    micros_t cpu = server_thread_cpu(net->config) - started;
    net->requests_cpu += cpu;
    spend(&usage_of(net, ip_usage)->requests_refilled_at, ADDRESS_REQUESTS, cpu, net->now);
    spend(&net->requests_refilled_at, ALL_REQUESTS, cpu, net->now);
}

bool work_has_turn(net_t *net, ip_usage_t *ip_usage)
{
    return net->requests_cpu < REQUESTS_CPU_MAX &&
           (!ip_usage ||
            has_left(ip_usage->work.requests_refilled_at, ADDRESS_REQUESTS, net->now)) &&
           has_left(net->requests_refilled_at, ALL_REQUESTS, net->now);
}

micros_t work_book_handshake(net_t *net, ip_usage_t *ip_usage)
{
    budget_t budget = ip_usage ? ADDRESS_HANDSHAKES : LOCAL_HANDSHAKES;
    micros_t *refilled_at = &usage_of(net, ip_usage)->handshakes_refilled_at;
    micros_t wait = *refilled_at - net->now - budget.burst * 100 / budget.percent;
    if (wait > HANDSHAKE_WAIT_MAX) {
        work_note_throttling(net);
        return NEVER;
    }
    spend(refilled_at, budget, HANDSHAKE_CPU, net->now);
    return max_i64(0, wait);
}

void work_count_handshake(net_t *net, ip_usage_t *ip_usage, micros_t started)
{
    micros_t cpu = server_thread_cpu(net->config) - started;
    spend(&usage_of(net, ip_usage)->handshakes_refilled_at,
          ip_usage ? ADDRESS_HANDSHAKES : LOCAL_HANDSHAKES, max_i64(0, cpu - HANDSHAKE_CPU),
          net->now);
}

bool work_may_ask_api(net_t *net, ip_address_t ip)
{
    ip_usage_t *ip_usage = ip_table_hold(&net->ip_table, ip);
    bool may_ask = has_left(ip_usage->work.api_refilled_at, ADDRESS_API, net->now);
    ip_table_let_go(&net->ip_table, ip_usage, net->now);
    return may_ask;
}

void work_count_api(net_t *net, ip_address_t ip, micros_t started)
{
    ip_usage_t *ip_usage = ip_table_hold(&net->ip_table, ip);
    spend(&ip_usage->work.api_refilled_at, ADDRESS_API, server_thread_cpu(net->config) - started,
          net->now);
    ip_table_let_go(&net->ip_table, ip_usage, net->now);
}

void work_note_throttling(net_t *net)
{
    net->throttling_until = net->now + MEMORY_OF_STRAIN;
    net_count_refusal(net, REASON_CPU);
}

void work_note_slowdown(net_t *net, ip_usage_t *ip_usage, micros_t waited)
{
    net->stats->totals.slowdowns++;
    net->throttling_until = net->now + MEMORY_OF_STRAIN;
    if (waited > LONG_WAIT) {
        usage_of(net, ip_usage)->behind_until = net->now + MEMORY_OF_STRAIN;
    }
}

#include "client/tool/tournament/order.h"

#include "base/csv.h"
#include "base/text.h"
#include "client/tool/workers.h"
#include "os/files.h"
#include "os/system.h"
#include "protocol/names.h"

#include <stdlib.h>
#include <string.h>

enum { ROSTER_SIZE_MAX = 2 << 20 };

static bool enter(order_t *order, const char *typed, const char *bot, problem_t *problem)
{
    tournament_plan_t *plan = &order->plan;
    if (plan->entrants == ENTRANTS_MAX) {
        return FAIL(problem, "a tournament takes at most %d players", ENTRANTS_MAX);
    }
    char *name = plan->names[plan->entrants];
    if (!name_normalise(typed, name, problem)) {
        return FAIL(problem, "player \"%.64s\": %s", typed, problem->text);
    }
    char key[NAME_KEY_SIZE];
    name_key(name, key);
    for (int32_t entrant = 0; entrant < plan->entrants; entrant++) {
        char other[NAME_KEY_SIZE];
        name_key(plan->names[entrant], other);
        if (strcmp(key, other) == 0) {
            return FAIL(problem, "two players are called \"%s\"", name);
        }
    }
    if (!contender_read(span_of_text(bot), &order->bots[plan->entrants], problem)) {
        return FAIL(problem, "player \"%s\": %s", name, problem->text);
    }
    plan->entrants++;
    return true;
}

static void enter_option(args_t *args, order_t *order, const char *value)
{
    const char *sign = strchr(value, '=');
    if (!sign) {
        ARGS_FAIL(args, "--player takes NAME=BOT, as in Ada=hard, not \"%s\"", value);
        return;
    }
    char *name = strndup(value, (size_t)(sign - value));
    args->failed = !enter(order, name, sign + 1, &args->problem);
    free(name);
}

static bool enter_roster(order_t *order, const char *path, problem_t *problem)
{
    static const char *const columns[] = {"name", "bot"};
    bytes_t file = {0};
    bool found = file_read(path, ROSTER_SIZE_MAX, &file, problem);
    csv_t *csv = found ? csv_open(bytes_span(&file), columns, 2, 2, problem) : NULL;
    bytes_free(&file);
    while (csv && csv_next(csv)) {
        problem_t fault;
        if (!enter(order, csv_text(csv, 0), csv_text(csv, 1), &fault)) {
            csv_fail(csv, "%s", fault.text);
        }
    }
    return found &&
           ((csv && csv_close(csv, problem)) || FAIL(problem, "%s: %s", path, problem->text));
}

static bool check_settings(settings_t *settings, problem_t *problem)
{
    if (mode_has_lives(settings->mode)) {
        return FAIL(problem, "nobody wins in %s mode: a tournament plays battle, versus or ghosts",
                    MODE_NAMES[settings->mode]);
    }
    if (settings->bots || settings->bot_level || (settings->seats && settings->seats != 2)) {
        return FAIL(problem, "a tournament seats two of its players in each match, so --seats, "
                             "--bots and --bot-level do not apply");
    }
    settings->seats = 2;
    return settings_complete(settings, problem);
}

bool order_read(args_t *args, order_t *order, problem_t *problem)
{
    tournament_plan_t *plan = &order->plan;
    settings_t *settings = &order->venue.settings;
    order->jobs = workers_default_count();
    while (args_next(args)) {
        const char *value = NULL;
        if (args_text(args, "--player", &value)) {
            enter_option(args, order, value);
        } else if (args_text(args, "--roster", &value)) {
            if (!args->failed && !enter_roster(order, value, problem)) {
                return false;
            }
        } else if (args_flag(args, "--shuffle")) {
            plan->by_lot = true;
        } else if (!args_choice(args, "--format", FORMAT_NAMES, FORMATS, &plan->format) &&
                   !args_int32(args, "--swiss-rounds", 1, ENTRANTS_MAX / 2, &plan->swiss_rounds) &&
                   !args_text(args, "--out", &order->folder) &&
                   !args_int32(args, "--jobs", 1, JOBS_MAX, &order->jobs) &&
                   !program_take_option(&order->venue.programs, args) &&
                   !settings_take_option(settings, args, &order->maze)) {
            args_reject(args);
        }
    }
    if (!args->failed && order->folder && !order->folder[0]) {
        ARGS_FAIL(args, "--out needs a folder's name");
    }
    args->failed = args->failed || !check_settings(settings, &args->problem) ||
                   !tournament_plan_check(plan, &args->problem);
    plan->seed = settings->has_seed ? settings->seed : system_seed() >> 10;
    return !args->failed;
}

void order_free(order_t *order)
{
    for (int32_t entrant = 0; entrant < order->plan.entrants; entrant++) {
        free(order->bots[entrant].text);
    }
    maze_destroy(order->venue.maze);
}

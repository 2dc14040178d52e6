#include "client/tool/grade/grade_tables.h"

#include "base/text.h"
#include "protocol/json/writer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* 95% of a normal distribution lies within so many standard deviations. */
#define Z_95 1.959964

typedef struct {
    int32_t matches;
    int32_t outcomes[MATCH_OUTCOMES];
    double scores, levels; /* sums */
} tally_t;

static tally_t tally_of(const match_report_t *reports, int32_t count)
{
    tally_t tally = {.matches = reports ? count : 0};
    for (int32_t i = 0; i < tally.matches; i++) {
        tally.outcomes[reports[i].outcome]++;
        tally.scores += reports[i].score;
        tally.levels += reports[i].level;
    }
    return tally;
}

static void set_number(json_t *row, const char *key, bool is_known, double number, int decimals)
{
    json_object_set_new(row, key, is_known ? rounded_to_json(number, decimals) : json_null());
}

/* Wilson's interval, which is sound also for few matches and for a bot that wins them all. */
static void add_win_rate(json_t *row, const tally_t *tally, bool has_winners)
{
    bool is_known = has_winners && tally->matches > 0;
    double count = max_i32(tally->matches, 1);
    double rate = tally->outcomes[MATCH_WIN] / count;
    double weight = Z_95 * Z_95 / count;
    double centre = (rate + weight / 2) / (1 + weight);
    double reach = sqrt(weight * rate * (1 - rate) + weight * weight / 4) / (1 + weight);
    set_number(row, "win_rate", is_known, rate, 3);
    set_number(row, "win_rate_low", is_known, fmax(centre - reach, 0), 3);
    set_number(row, "win_rate_high", is_known, centre + reach, 3);
}

/* Student's t for 95%. Past the table, two terms of its series in 1/degrees are within 0.2%. */
static double t_95(int32_t degrees)
{
    static const double FEW[] = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262};
    return degrees <= (int32_t)COUNT_OF(FEW) ? FEW[degrees - 1]
                                             : Z_95 + (2.3723 + 2.8225 / degrees) / degrees;
}

static void add_mean_score(json_t *row, const tally_t *tally, const match_report_t *reports)
{
    double count = max_i32(tally->matches, 1);
    double mean = tally->scores / count;
    double squares = 0;
    for (int32_t i = 0; reports && i < tally->matches; i++) {
        squares += (reports[i].score - mean) * (reports[i].score - mean);
    }
    int32_t degrees = max_i32(tally->matches - 1, 1);
    double reach = t_95(degrees) * sqrt(squares / degrees / count);
    set_number(row, "mean_score", true, mean, 1);
    set_number(row, "mean_score_low", tally->matches > 1, fmax(mean - reach, 0), 1);
    set_number(row, "mean_score_high", tally->matches > 1, mean + reach, 1);
}

/* On one line: the cause, and the last of the bot's own words, which usually names its error. */
static json_t *reason_to_json(const char *reason)
{
    if (!reason) {
        return json_null();
    }
    const char *last = strrchr(reason, '\n');
    bytes_t line = {0};
    bytes_printf(&line, "%.*s%s%s", (int)strcspn(reason, "\n"), reason, last ? ": " : "",
                 last ? last + strspn(last, "\n |") : "");
    json_t *json = text_to_json(bytes_text(&line));
    bytes_free(&line);
    return json;
}

static void add_opponents(json_t *row, const grading_terms_t *terms, const match_report_t *reports)
{
    for (int32_t i = 0; i < terms->opponent_count && terms->opponent_count > 1; i++) {
        tally_t tally = tally_of(reports ? &reports[(size_t)i * (size_t)terms->matches_each] : NULL,
                                 terms->matches_each);
        char key[64];
        snprintf(key, sizeof key, "wins_%s", terms->opponents[i].text);
        set_number(row, key, true, tally.outcomes[MATCH_WIN], 0);
        snprintf(key, sizeof key, "mean_score_%s", terms->opponents[i].text);
        set_number(row, key, true, tally.scores / terms->matches_each, 1);
    }
}

json_t *grade_row(const grading_terms_t *terms, const class_row_t *row,
                  const match_report_t *reports)
{
    tally_t tally = tally_of(reports, grading_match_count(terms));
    const int32_t *outcomes = tally.outcomes;
    const char *name = row->submission ? row->submission->student : "";
    json_t *json = json_pack(
        "{so so so si si si si si}", "submission",
        text_or_null(row->submission ? row->submission->name : NULL), "name",
        text_to_json(row->student ? row->student->full_name : name), "id",
        text_or_null(row->student ? row->student->id : NULL), "matches", tally.matches, "wins",
        outcomes[MATCH_WIN], "draws", outcomes[MATCH_DRAW], "losses",
        outcomes[MATCH_LOSS] + outcomes[MATCH_FORFEIT], "forfeits", outcomes[MATCH_FORFEIT]);
    bool has_lives = mode_has_lives(terms->local_setup.settings.mode);
    add_win_rate(json, &tally, !has_lives);
    add_mean_score(json, &tally, reports);
    set_number(json, "mean_level", has_lives, tally.levels / max_i32(tally.matches, 1), 2);
    add_opponents(json, terms, reports);
    const char *reason = reports ? NULL : NOTHING_HANDED_IN;
    for (int32_t i = 0; i < tally.matches && !reason; i++) {
        reason = reports[i].reason;
    }
    json_object_set_new(json, "reason", reason_to_json(reason));
    return json;
}

void grade_add_csv(bytes_t *csv, json_t *row)
{
    bool is_first = csv->size == 0;
    for (void *at = json_object_iter(row); at && is_first; at = json_object_iter_next(row, at)) {
        bytes_add_text(csv, json_object_iter_key(at));
        bytes_add_byte(csv, json_object_iter_next(row, at) ? ',' : '\n');
    }
    for (void *at = json_object_iter(row); at; at = json_object_iter_next(row, at)) {
        json_t *cell = json_object_iter_value(at);
        if (json_is_string(cell)) {
            char printable[4096];
            text_copy_printable(printable, sizeof printable, span_of_text(json_string_value(cell)));
            text_add_csv(csv, printable);
        } else if (json_is_number(cell)) {
            bytes_add_json(csv, json_incref(cell));
        }
        bytes_add_byte(csv, json_object_iter_next(row, at) ? ',' : '\n');
    }
}

void grade_add_matches_csv(bytes_t *csv, const grading_terms_t *terms,
                           const submission_t *submission, const match_report_t *reports)
{
    for (int32_t i = 0; i < grading_match_count(terms); i++) {
        graded_match_t match = grading_match(terms, i);
        bytes_t replay = {0};
        if (reports[i].has_replay) {
            gradebook_add_replay_path(&replay, submission, match);
        }
        json_t *row = json_pack(
            "{so ss si sI si ss si si so so}", "submission", text_to_json(submission->name),
            "against", match.against, "number", match.number, "seed", (json_int_t)match.seed,
            "seat", match.seat, "outcome", MATCH_NAMES[reports[i].outcome], "score",
            reports[i].score, "level", reports[i].level, "replay",
            text_or_null(bytes_text(&replay)), "reason", reason_to_json(reports[i].reason));
        grade_add_csv(csv, row);
        json_decref(row);
        bytes_free(&replay);
    }
}

#include "client/app/tournament_text.h"

#include "tournament/standings.h"

#include <string.h>

const char *const FORMAT_TITLES[FORMATS] = {"Round robin", "Knockout", "Swiss", "Drop-in"};

phrase_t describe_tournament_title(int32_t id, const char *title)
{
    return title[0] ? phrase("%s", title) : phrase("Tournament %d", id);
}

phrase_t describe_time_left(int32_t ms)
{
    int32_t seconds = ms / 1000 + (ms % 1000 > 0);
    return phrase("%d:%02d", seconds / 60, seconds % 60);
}

static phrase_t start_of(const tournament_summary_t *summary)
{
    enum { HOUR = 3600, DAY = 24 * HOUR };
    int32_t seconds = summary->starts_in_seconds;
    bool when_full = summary->terms.starts_when_full;
    if (seconds == 0) {
        return phrase("%s", when_full ? "when it is full" : "when the host says");
    }
    phrase_t wait = seconds >= 2 * DAY    ? phrase("%d days", seconds / DAY)
                    : seconds >= 2 * HOUR ? phrase("%d hours", seconds / HOUR)
                    : seconds >= 120      ? phrase("%d minutes", seconds / 60)
                                          : phrase("%d s", seconds);
    return phrase("in %s%s", wait.text, when_full ? ", or when it is full" : "");
}

static phrase_t drop_in_state(const tournament_summary_t *summary)
{
    phrase_t clock = summary->seconds_left
                         ? phrase("%s left", describe_time_left(summary->seconds_left * 1000).text)
                         : phrase("last matches");
    return phrase("%s · %s · %d entered · %d played", FORMAT_TITLES[FORMAT_DROP_IN], clock.text,
                  summary->entrants, summary->decided);
}

phrase_t describe_tournament_terms(const tournament_terms_t *terms)
{
    phrase_t rule = terms->format == FORMAT_DROP_IN
                        ? phrase("after %d wins in a row, points count double", STREAK_WINS)
                        : phrase("%s to come to each match",
                                 describe_time_left(terms->no_show_seconds * 1000).text);
    return phrase("%s · %s · %s", match_text_settings(&terms->settings).text, terms->settings.maze,
                  rule.text);
}

phrase_t describe_standing_name(const tournament_row_t *row)
{
    if (row->withdrawn) {
        return phrase("%s (withdrew)", row->name);
    }
    return phrase("%s%s", row->name, row->presence == PRESENCE_PAUSED ? " (on a break)" : "");
}

phrase_t describe_tournament_state(const tournament_summary_t *summary)
{
    const char *format = FORMAT_TITLES[summary->terms.format];
    if (summary->state == TOURNAMENT_RUNNING && summary->terms.format == FORMAT_DROP_IN) {
        return drop_in_state(summary);
    }
    switch (summary->state) {
    case TOURNAMENT_WAITING:
        return phrase("%s · %d of %d entered · starts %s", format, summary->entrants,
                      summary->terms.most, start_of(summary).text);
    case TOURNAMENT_RUNNING:
        return phrase("%s · round %d of %d · %d of %d matches played", format, summary->round,
                      summary->rounds, summary->decided, summary->expected);
    case TOURNAMENT_FINISHED:
        return phrase("%s · %d players · won by %s", format, summary->entrants,
                      summary->winner[0] ? summary->winner : "nobody");
    default:
        return phrase("%s · cancelled", format);
    }
}

static bool has_conduct(const ruling_t *ruling, conduct_t conduct)
{
    return ruling->conduct[0] == (int32_t)conduct || ruling->conduct[1] == (int32_t)conduct;
}

phrase_t describe_fixture(const tournament_fixture_t *fixture)
{
    const ruling_t *ruling = &fixture->ruling;
    if (fixture->state != FIXTURE_DECIDED) {
        return phrase("%s", fixture->state == FIXTURE_BYE ? "bye"
                            : fixture->is_live            ? "LIVE"
                            : fixture->room[0]            ? "called"
                                                          : "to come");
    }
    if (ruling->is_corrected) {
        return phrase("corrected");
    }
    return has_conduct(ruling, CONDUCT_ABSENT) ? phrase("no-show")
           : has_conduct(ruling, CONDUCT_FORFEITED)
               ? phrase("forfeit")
               : phrase("%d : %d", ruling->scores[0], ruling->scores[1]);
}

int32_t describe_fixture_winner(const tournament_fixture_t *fixture)
{
    return fixture->state == FIXTURE_DECIDED ? fixture->ruling.winner : NOBODY;
}

static phrase_t next_match(const tournament_model_t *model, const tournament_row_t *own,
                           const tournament_fixture_t *next)
{
    const tournament_summary_t *summary = &model->summary;
    if (next && next->room[0]) {
        return phrase(next->is_live ? "You are playing %s." : "Your match against %s is ready.",
                      fixture_opponent(next, own));
    }
    if (next) {
        return phrase("%s %s, as soon as you are both free.",
                      next->game > 1 ? "After the draw you again play" : "Next you play",
                      fixture_opponent(next, own));
    }
    if (tournament_model_is_done_with(model, own)) {
        return phrase("You have played all your matches. The others are finishing theirs.");
    }
    return phrase("%sYour next match will find you here.",
                  summary->terms.format == FORMAT_KNOCKOUT && own->wins ? "You are through. " : "");
}

static phrase_t drop_in_prospect(const tournament_summary_t *summary, const tournament_row_t *own)
{
    phrase_t place = phrase("You are number %d of %d.", own->rank, summary->entrants);
    if (summary->seconds_left == 0) {
        return phrase("The time is up, and the last matches still count. %s", place.text);
    }
    if (own->presence == PRESENCE_PAUSED) {
        return phrase("You are on a break, and keep your points. %s", place.text);
    }
    return phrase("%s %s", place.text,
                  own->streak >= STREAK_WINS ? "You are on a streak: your next match counts double!"
                                             : "You play as soon as an opponent is free.");
}

static phrase_t running_prospect(const tournament_model_t *model, const tournament_row_t *own)
{
    const tournament_summary_t *summary = &model->summary;
    if (tournament_model_is_drop_in(model)) {
        return drop_in_prospect(summary, own);
    }
    if (summary->terms.format == FORMAT_KNOCKOUT && tournament_model_is_done_with(model, own)) {
        return phrase("You were knocked out in round %d. You can watch the rest.", own->reached);
    }
    const tournament_fixture_t *next = tournament_model_fixture(model, own, FIXTURE_OPEN, 0);
    const tournament_fixture_t *bye =
        tournament_model_fixture(model, own, FIXTURE_BYE, summary->round);
    bool sits_out = bye && !tournament_model_is_done_with(model, own) &&
                    (!next || (!next->room[0] && bye->round < next->round)) &&
                    !tournament_model_fixture(model, own, FIXTURE_DECIDED, bye->round);
    phrase_t then = next_match(model, own, next);
    return sits_out
               ? phrase("You have a bye in round %d, so you sit it out. %s", bye->round, then.text)
               : then;
}

static phrase_t final_word(const tournament_model_t *model, const tournament_row_t *own)
{
    const tournament_summary_t *summary = &model->summary;
    if (own && strcmp(own->name, summary->winner) == 0) {
        return phrase("You have won the tournament!");
    }
    phrase_t won =
        phrase("%s has won the tournament.", summary->winner[0] ? summary->winner : "Nobody");
    if (own && own->rank == 1 && own->losses == 0 && !summary->winner[0]) {
        return phrase("%s You are first, but it takes a played match to win.", won.text);
    }
    return own ? phrase("%s You are number %d of %d.", won.text, own->rank, summary->entrants)
               : won;
}

static phrase_t invitation(const tournament_summary_t *summary)
{
    if (summary->own_entry == ENTRY_POSSIBLE && summary->terms.format == FORMAT_DROP_IN) {
        return phrase("Enter at any time, and take a break or leave when you like.");
    }
    return phrase("%s", summary->own_entry == ENTRY_POSSIBLE ? "Anyone may enter until it starts."
                        : summary->state == TOURNAMENT_RUNNING
                            ? "It has started. You can watch its matches."
                        : !summary->terms.is_open ? "It is for those whom the host has invited."
                        : summary->entrants >= summary->terms.most
                            ? "It is full."
                            : "To enter, come with one player at this window.");
}

phrase_t describe_prospect(const tournament_model_t *model, const tournament_row_t *own)
{
    const tournament_summary_t *summary = &model->summary;
    if (summary->state == TOURNAMENT_CANCELLED) {
        return phrase("The tournament has been cancelled.");
    }
    if (summary->state == TOURNAMENT_FINISHED) {
        return final_word(model, own);
    }
    if (!own) {
        return invitation(summary);
    }
    if (own->withdrawn) {
        return phrase("You have withdrawn.");
    }
    return summary->state == TOURNAMENT_RUNNING
               ? running_prospect(model, own)
               : phrase("You are in. Stay on this server, and you will be taken to your match.");
}

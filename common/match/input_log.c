#include "match/input_log.h"

#include "base/lines.h"

/* An entry is one of these codes, then a number in groups of seven bits, lowest first. */
enum {
    CODE_STICK = 0,                  /* + seat * STICKS + stick; the frames since the last change */
    CODE_BONUS = SEATS_MAX * STICKS, /* + seat; the points */
    CODE_TURN = CODE_BONUS + SEATS_MAX, /* how many turns further on */
    CODE_LURE,        /* the frames since the last change, times LURE_CODES, plus lure_code() */
    CODE_EARNED_LURE, /* the frames since the last change */
    NUMBER_BYTES_MAX = 6,
    FRAME_LAST = TURN_FRAMES_MAX + ENDING_FRAMES,
};

static void add_entry(input_log_t *log, int32_t code, int64_t number)
{
    if (number < 0 || log->bytes.size + 1 + NUMBER_BYTES_MAX > INPUT_LOG_SIZE_MAX) {
        bytes_free(&log->bytes);
        log->lost = true;
    }
    if (log->lost) {
        return;
    }
    bytes_add_byte(&log->bytes, (uint8_t)code);
    for (; number > 0x7F; number >>= 7) {
        bytes_add_byte(&log->bytes, (uint8_t)(number | 0x80));
    }
    bytes_add_byte(&log->bytes, (uint8_t)number);
}

static void enter_turn(input_log_t *log, int32_t turn)
{
    if (turn != log->turn) {
        add_entry(log, CODE_TURN, turn - log->turn);
        log->turn = turn;
        log->frame = 0;
    }
}

/* `frame` is the first that runs with this stick: turn->frame + 1 before turn_step(). */
static void add_stick(input_log_t *log, int32_t turn, int32_t frame, int32_t seat, dir_t stick)
{
    enter_turn(log, turn);
    add_entry(log, CODE_STICK + seat * STICKS + (int32_t)stick, frame - log->frame);
    log->frame = frame;
}

static void add_lure(input_log_t *log, int32_t turn, int32_t frame, lure_order_t order)
{
    enter_turn(log, turn);
    int64_t number = (int64_t)(frame - log->frame) * LURE_CODES + lure_code(order, frame);
    add_entry(log, CODE_LURE, number);
    log->frame = frame;
}

static void add_earned_lure(input_log_t *log, int32_t turn, int32_t frame)
{
    enter_turn(log, turn);
    add_entry(log, CODE_EARNED_LURE, frame - log->frame);
    log->frame = frame;
}

void input_log_add_input(input_log_t *log, const turn_t *turn, const turn_input_t *input)
{
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if ((int32_t)input->sticks[seat] != turn->sticks[seat]) {
            add_stick(log, turn->number, turn->frame + 1, seat, input->sticks[seat]);
        }
    }
    if (input->lure.frame) {
        add_lure(log, turn->number, turn->frame + 1, input->lure);
    }
    if (input->earns_lure) {
        add_earned_lure(log, turn->number, turn->frame + 1);
    }
}

void input_log_add_bonus(input_log_t *log, int32_t turn, int32_t seat, int32_t points)
{
    enter_turn(log, turn);
    add_entry(log, CODE_BONUS + seat, points);
}

void input_log_rewind(input_log_t *log, int32_t turn, int32_t frame)
{
    input_log_t kept = {.lost = log->lost};
    log_reader_t reader = {.rest = bytes_span(&log->bytes)};
    while (log_reader_next(&reader) && reader.entry.turn <= turn) {
        const log_entry_t *entry = &reader.entry;
        if (entry->kind == ENTRY_BONUS) {
            input_log_add_bonus(&kept, entry->turn, entry->seat, entry->points);
        } else if (entry->turn == turn && entry->frame > frame) {
            continue;
        } else if (entry->kind == ENTRY_LURE) {
            add_lure(&kept, entry->turn, entry->frame, entry->lure);
        } else if (entry->kind == ENTRY_EARNED_LURE) {
            add_earned_lure(&kept, entry->turn, entry->frame);
        } else {
            add_stick(&kept, entry->turn, entry->frame, entry->seat, entry->stick);
        }
    }
    input_log_free(log);
    *log = kept;
}

bool input_log_load(input_log_t *log, span_t bytes, const turn_t *turn)
{
    log_reader_t reader = {.rest = bytes};
    while (log_reader_next(&reader)) {
    }
    const log_entry_t *last = &reader.entry;
    if (reader.rest.size > 0 || bytes.size > INPUT_LOG_SIZE_MAX || last->turn > turn->number ||
        (last->turn == turn->number && last->frame > turn->frame)) {
        return false;
    }
    bytes_add(&log->bytes, bytes.data, bytes.size);
    log->turn = last->turn;
    log->frame = last->frame;
    return true;
}

void input_log_free(input_log_t *log)
{
    bytes_free(&log->bytes);
    *log = (input_log_t){0};
}

/* The number after the code, or -1. */
static int64_t take_number(span_t *rest)
{
    int64_t number = 0;
    for (size_t i = 1; i < rest->size && i <= NUMBER_BYTES_MAX; i++) {
        number |= (int64_t)(rest->data[i] & 0x7F) << (7 * (i - 1));
        if (rest->data[i] <= 0x7F) {
            *rest = span_skip(*rest, i + 1);
            return number;
        }
    }
    return -1;
}

static int64_t number_max(const log_entry_t *entry, int32_t code)
{
    if (code == CODE_TURN) {
        return TURNS_MAX - entry->turn;
    }
    if (code >= CODE_BONUS && code < CODE_TURN) {
        return SCORE_MAX;
    }
    return (int64_t)(FRAME_LAST - entry->frame) * (code == CODE_LURE ? LURE_CODES : 1);
}

static void read_entry(log_entry_t *entry, int32_t code, int64_t number)
{
    if (code == CODE_LURE) {
        entry->kind = ENTRY_LURE;
        entry->frame += (int32_t)(number / LURE_CODES);
        entry->lure = lure_of_code((int32_t)(number % LURE_CODES), entry->frame);
    } else if (code == CODE_EARNED_LURE) {
        entry->kind = ENTRY_EARNED_LURE;
        entry->frame += (int32_t)number;
    } else if (code >= CODE_BONUS) {
        entry->kind = ENTRY_BONUS;
        entry->seat = code - CODE_BONUS;
        entry->points = (int32_t)number;
    } else {
        entry->kind = ENTRY_STICK;
        entry->seat = code / STICKS;
        entry->stick = (dir_t)(code % STICKS);
        entry->frame += (int32_t)number;
    }
}

bool log_reader_next(log_reader_t *reader)
{
    log_entry_t *entry = &reader->entry;
    for (span_t rest = reader->rest; rest.size > 0;) {
        int32_t code = rest.data[0];
        int64_t number = take_number(&rest);
        if (code > CODE_EARNED_LURE || number < 0 || number > number_max(entry, code)) {
            return false;
        }
        reader->rest = rest;
        if (code != CODE_TURN) {
            read_entry(entry, code, number);
            return true;
        }
        entry->turn += (int32_t)number;
        entry->frame = 0;
    }
    return false;
}

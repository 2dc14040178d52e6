#include "protocol/replay/annotations.h"

#include "base/lines.h"
#include "base/text.h"
#include "map/maze.h"
#include "protocol/replay/file.h"

#include <assert.h>
#include <string.h>

/* An entry has a seat, a frame and a turn, then the sizes of its note and its marks, then those. */
enum { MOMENT_PLACE = 1, MOMENT_SIZE = 8, SIZES_PLACE = 9, HEAD_SIZE = 11 };
enum { MARK_SIZE = 3, SIDE_BITS = 10, SIDE_MASK = (1 << SIDE_BITS) - 1 };
enum { ENTRY_SIZE_MAX = HEAD_SIZE + BOT_NOTE_SIZE + TILE_MARKS_MAX * MARK_SIZE };

static_assert(MAZE_SIDE_MAX <= 1 << SIDE_BITS, "a mark must hold any tile");

/* One number that grows through the whole match. */
static uint64_t moment_of(int32_t turn, int32_t frame)
{
    return (uint64_t)turn << 32 | (uint32_t)frame;
}

static uint64_t moment_at(span_t all, size_t start)
{
    span_t rest = span_skip(all, start + MOMENT_PLACE);
    return replay_take_number(&rest, MOMENT_SIZE);
}

static void add_entry(bytes_t *out, int32_t seat, uint64_t moment, const annotation_t *annotation)
{
    bytes_add_byte(out, (uint8_t)seat);
    replay_add_number(out, moment, MOMENT_SIZE);
    bytes_add_byte(out, (uint8_t)strlen(annotation->note));
    bytes_add_byte(out, (uint8_t)annotation->mark_count);
    bytes_add_text(out, annotation->note);
    for (int32_t i = 0; i < annotation->mark_count; i++) {
        tile_mark_t mark = annotation->marks[i];
        replay_add_number(out, (uint32_t)(mark.x | mark.y << SIDE_BITS | mark.ink << 2 * SIDE_BITS),
                          MARK_SIZE);
    }
}

static bool take_entry(span_t *rest, annotation_t *annotation)
{
    if (rest->size < HEAD_SIZE) {
        return false;
    }
    span_t note = {rest->data + HEAD_SIZE, rest->data[SIZES_PLACE]};
    size_t count = rest->data[SIZES_PLACE + 1];
    if (note.size >= BOT_NOTE_SIZE || count > TILE_MARKS_MAX ||
        HEAD_SIZE + note.size + count * MARK_SIZE > rest->size) {
        return false;
    }
    /* Which characters are printable may differ between releases, so none is refused. */
    text_copy_printable(annotation->note, BOT_NOTE_SIZE, note);
    annotation->mark_count = (int32_t)count;
    *rest = span_skip(*rest, HEAD_SIZE + note.size);
    for (tile_mark_t *mark = annotation->marks; mark < annotation->marks + count; mark++) {
        uint64_t code = replay_take_number(rest, MARK_SIZE);
        *mark = (tile_mark_t){(int16_t)(code & SIDE_MASK), (int16_t)(code >> SIDE_BITS & SIDE_MASK),
                              (int16_t)(code >> 2 * SIDE_BITS)};
        if (mark->ink >= INKS) {
            return false;
        }
    }
    return true;
}

static bool is_same(const annotation_t *one, const annotation_t *other)
{
    return one->mark_count == other->mark_count && strcmp(one->note, other->note) == 0 &&
           memcmp(one->marks, other->marks, (size_t)one->mark_count * sizeof *one->marks) == 0;
}

void annotation_log_add(annotation_log_t *log, int32_t seat, int32_t turn, int32_t frame,
                        const annotation_t *annotation)
{
    static const annotation_t LAST = {.note = "(no more: a match keeps 1 MiB of marks and notes)"};
    span_t all = bytes_span(&log->bytes);
    uint64_t before = all.size ? moment_at(all, log->last_start) : 0;
    annotation_t held = {0};
    if (all.size && before >= moment_of(turn, 0)) {
        span_t rest = span_skip(all, log->last_start);
        take_entry(&rest, &held);
    }
    if (log->is_full || moment_of(turn, frame) <= before || is_same(annotation, &held)) {
        return;
    }
    log->is_full = all.size + 2 * (size_t)ENTRY_SIZE_MAX > ANNOTATIONS_SIZE_MAX;
    log->last_start = all.size;
    add_entry(&log->bytes, seat, moment_of(turn, frame), log->is_full ? &LAST : annotation);
}

bool annotation_index_read(annotation_index_t *index, span_t logs, int32_t seats)
{
    index->all = logs;
    uint64_t latest[SEATS_MAX] = {0};
    size_t sizes[SEATS_MAX] = {0};
    for (span_t rest = logs; rest.size > 0;) {
        uint32_t start = (uint32_t)(logs.size - rest.size);
        int32_t seat = rest.data[0];
        annotation_t annotation;
        if (seat >= seats || !take_entry(&rest, &annotation) ||
            moment_at(logs, start) <= latest[seat]) {
            return false;
        }
        latest[seat] = moment_at(logs, start);
        sizes[seat] += logs.size - rest.size - start;
        if (sizes[seat] > ANNOTATIONS_SIZE_MAX) {
            return false;
        }
        bytes_add(&index->starts[seat], &start, sizeof start);
    }
    return true;
}

void annotation_index_free(annotation_index_t *index)
{
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        bytes_free(&index->starts[seat]);
    }
}

void annotation_index_find(const annotation_index_t *index, int32_t seat, int32_t turn,
                           int32_t frame, annotation_t *found)
{
    const uint32_t *starts = (const void *)index->starts[seat].data;
    size_t passed = 0;
    for (size_t end = index->starts[seat].size / sizeof *starts; passed < end;) {
        size_t middle = (passed + end) / 2;
        if (moment_at(index->all, starts[middle]) <= moment_of(turn, frame)) {
            passed = middle + 1;
        } else {
            end = middle;
        }
    }
    found->mark_count = 0;
    found->note[0] = 0;
    if (passed > 0 && moment_at(index->all, starts[passed - 1]) >= moment_of(turn, 0)) {
        span_t rest = span_skip(index->all, starts[passed - 1]);
        take_entry(&rest, found);
    }
}

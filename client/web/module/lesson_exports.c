/* client/core/lesson.h for client/web/page/lesson_page.js. */
#include "client/render/training/lesson_view.h"
#include "client/web/module/exports.h"
#include "client/web/module/json.h"
#include "client/web/module/source.h"

EXPORTED(source_t *, web_lesson_open, void)
{
    source_t *source = source_create(NULL, NULL);
    source->lesson = lesson_create();
    return source;
}

EXPORTED(void, web_lesson_key, source_t *source, dir_t dir, bool down, double now_ms)
{
    if (dir < DIR_NONE) {
        lesson_key(source->lesson, dir, down, micros_of(now_ms));
    }
}

EXPORTED(void, web_lesson_place_aimed_lure, source_t *source)
{
    lesson_place_aimed_lure(source->lesson);
}

/* The prompt is for a screen reader. */
EXPORTED(const char *, web_lesson_status, const source_t *source)
{
    lesson_status_t status = lesson_status(source->lesson);
    status.dots = 0; /* it would read out every dot */
    headline_t prompt = lesson_view_prompt(status, &source->scene, false);
    bytes_t *out = json_begin();
    json_text(out, "title", prompt.title.text);
    json_text(out, "detail", prompt.detail.text);
    json_bool(out, "isOver", status.stage == LESSON_OVER);
    return json_end(out);
}

/* What a server of each protocol version sent to a watcher must stay readable. */
#include "client/core/session.h"

#include <criterion/criterion.h>
#include <stdio.h>

Test(sample, a_version_1_stream_plays_to_its_result)
{
    uint8_t stream[8192];
    FILE *file = fopen(SOURCE_ROOT "/tests/unit/client/samples/version-1.stream", "rb");
    cr_assert(file);
    size_t size = fread(stream, 1, sizeof stream, file);
    fclose(file);

    session_t *session = session_create(&(session_options_t){.room = "MAIN"}, "the sample", 0);
    session_connected(session, 0);
    session_received(session, (span_t){stream, size}, 0);
    scene_t scene = {0};
    for (micros_t now = 0; now < SECONDS(3); now += TICK_MICROS) {
        session_scene(session, now, &scene);
    }
    cr_assert(scene.has_result, "%s", scene.error.text);
    cr_expect_str_eq(scene.result.match, "6c7b652a9e1700f8");
    cr_expect_str_eq(scene.result.standings[scene.result.winner].name, "Ada");
    cr_expect_str_eq(scene.maze->name, "classic");
    cr_expect(scene.view.turn == 2 && scene.view.frame == 510);
    cr_expect(scene.view.scores[0] == 330 && scene.view.scores[1] == 270);
    scene_free(&scene);
    session_destroy(session);
}

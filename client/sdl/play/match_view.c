#include "client/sdl/play/match_view.h"

#include "client/sdl/play/board.h"
#include "client/sdl/play/hud.h"
#include "client/sdl/play/minds_overlay.h"
#include "client/sdl/play/world_view.h"

static match_view_t draw_board(const pen_t *pen, page_t page, const scene_t *scene,
                               const effects_t *effects, match_extras_t extras)
{
    extent_t extent = extras.minds ? minds_extent(scene->maze) : wall_extent(scene->maze);
    match_view_t shown;
    shown.layout = extras.quiz ? layout_quiz_battle(page, extent.width, extent.height)
                               : layout_match(page, extent.width, extent.height,
                                              hud_card_count(scene), extras.notes);
    shown.board_pen = maze_art_pen(pen, shown.layout.board, extent);

    board_draw_maze(&shown.board_pen, scene);
    board_draw_doors(&shown.board_pen, scene, effects);
    if (extras.notes) {
        minds_draw_notes(pen, shown.layout.notes, scene);
    }
    if (extras.minds && scene->has_minds) {
        minds_draw_marks(&shown.board_pen, scene, extent);
    }
    box_t clip = maze_art_box(wall_extent(scene->maze));
    pen_clip(&shown.board_pen, &clip);
    board_draw_actors(&shown.board_pen, scene);
    pen_clip(pen, NULL);
    board_draw_markers(&shown.board_pen, scene);
    effects_draw(effects, &shown.board_pen, scene);
    return shown;
}

match_view_t match_view_draw(const pen_t *pen, page_t page, const scene_t *scene,
                             const effects_t *effects, match_extras_t extras)
{
    match_view_t shown;
    if (scene->maze->terrain == TERRAIN_BOARD) {
        shown = draw_board(pen, page, scene, effects, extras);
    } else {
        shown.layout = layout_world(page, scene->maze, scene->room.seat_count, extras.minds);
        shown.board_pen =
            world_view_draw(pen, &shown.layout, scene, effects, extras.lookout, extras.minds);
    }
    hud_draw(pen, &shown.layout, scene, effects);
    return shown;
}

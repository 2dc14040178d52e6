#include "client/render/match/match_view.h"

#include "client/render/match/board.h"
#include "client/render/match/hud.h"
#include "client/render/match/minds_overlay.h"
#include "client/render/match/world_view.h"

static match_view_t draw_board(const canvas_t *canvas, page_t page, const scene_t *scene,
                               const effects_t *effects, match_extras_t extras)
{
    extent_t extent = extras.minds ? minds_extent(scene->maze) : wall_extent(scene->maze);
    match_view_t shown;
    shown.layout = extras.quiz ? layout_quiz_battle(page, extent.width, extent.height)
                               : layout_match(page, extent.width, extent.height,
                                              hud_card_count(scene), extras.notes);
    shown.board_canvas = maze_art_canvas(canvas, shown.layout.board, extent);

    board_draw_maze(&shown.board_canvas, scene);
    board_draw_doors(&shown.board_canvas, scene, effects);
    if (extras.notes) {
        minds_draw_notes(canvas, shown.layout.notes, scene);
    }
    if (extras.minds && scene->has_minds) {
        minds_draw_marks(&shown.board_canvas, scene, extent);
    }
    box_t clip = maze_art_box(wall_extent(scene->maze));
    canvas_clip(&shown.board_canvas, &clip);
    board_draw_actors(&shown.board_canvas, scene);
    canvas_clip(canvas, NULL);
    board_draw_markers(&shown.board_canvas, scene);
    effects_draw(effects, &shown.board_canvas, scene);
    return shown;
}

match_view_t match_view_draw(const canvas_t *canvas, page_t page, const scene_t *scene,
                             const effects_t *effects, match_extras_t extras)
{
    match_view_t shown;
    if (scene->maze->terrain == TERRAIN_BOARD) {
        shown = draw_board(canvas, page, scene, effects, extras);
    } else {
        shown.layout = layout_world(page, scene->maze, scene->room.seat_count, extras.minds);
        shown.board_canvas = world_view_draw(canvas, &shown.layout, scene, effects,
                                             extras.world_camera, extras.minds);
    }
    hud_draw(canvas, &shown.layout, scene, effects);
    return shown;
}

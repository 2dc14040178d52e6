#include "client/app/screens/how_to_art.h"
#include "match/settings.h"

#include "client/render/draw/accessibility.h"
#include "client/render/draw/door_art.h"
#include "client/render/draw/fruit.h"
#include "client/render/draw/label.h"
#include "client/render/draw/lure_art.h"
#include "client/render/draw/maze_art.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "client/render/draw/throng_art.h"

#include <string.h>

enum { COLUMNS = 23, LINES = 9, ACTOR_SIZE = 13, TILES_PER_SECOND = 6, EARLY_TILES = 2 };

/* 1 and 2 are the two players' pellets. */
static const char *const YARD[LINES] = {
    "#######################", "#..1.......#.......2..#", "#.####.###.#.###.####.#",
    "#.####.###.#.###.####.#", "#.....................#", "#.####.###.#.###.####.#",
    "#.####.###.#.###.####.#", "#..2.......#.......1..#", "#######################",
};

/* A letter for each tile, in the order of dir_t's names. Both end where they start. */
static const char DIR_LETTERS[] = "uldr";
static const tile_t START = {10, 4};
static const char LAP[] = "rruuurrrrdddrrrrrdddlllllllll"
                          "uuulldddlllluuullllluuurrrrrrrrrddd";
static const char *const TURNS[2] = {"uuulllllllllddddddrrrrrrrrruuu",
                                     "rrdddrrrrrrrrruuuuuulllllllllddd"
                                     "ll"};

static dir_t dir_of(char letter)
{
    return (dir_t)(strchr(DIR_LETTERS, letter) - DIR_LETTERS);
}

static maze_t *create_yard(void)
{
    maze_t *maze = maze_create(COLUMNS, LINES);
    for (int32_t i = 0; i < COLUMNS * LINES; i++) {
        char tile = YARD[i / COLUMNS][i % COLUMNS];
        maze->tiles[i] = tile == '#'   ? TILE_WALL
                         : tile == '.' ? TILE_DOT
                         : tile == '1' ? TILE_PELLET
                                       : TILE_PELLET | MARK_SECOND_SIDE;
    }
    return maze;
}

typedef struct {
    maze_t *maze;
    dots_t dots;
} yard_t;

/* Follows a route for so many tiles. A hero eats the dots and his own pellets on the way. */
static pose_t walk(yard_t *yard, const char *route, double tiles, int32_t seat)
{
    tile_t tile = START;
    int32_t steps = (int32_t)tiles;
    for (int32_t step = 0;; step++) {
        uint8_t kind = maze_tile(yard->maze, tile);
        bool his = (kind & TILE_KIND_MASK) == TILE_DOT || (kind & MARK_SECOND_SIDE ? 1 : 0) == seat;
        if (seat != NO_SEAT && his && dots_at(&yard->dots, yard->maze, tile)) {
            dots_flip(&yard->dots, maze_index(yard->maze, tile));
        }
        if (step == steps || !route[step]) {
            dir_t dir = route[step] ? dir_of(route[step]) : DIR_RIGHT;
            vec2f_t next = maze_art_centre((tile_t){tile.x + dir_dx(dir), tile.y + dir_dy(dir)});
            return (pose_t){vec_mix(maze_art_centre(tile), next, route[step] ? tiles - steps : 0),
                            ACTOR_SIZE, dir, seat_colour(seat), tiles / 1.6};
        }
        tile.x += dir_dx(dir_of(route[step]));
        tile.y += dir_dy(dir_of(route[step]));
    }
}

static canvas_t draw_yard(const canvas_t *canvas, box_t box, const yard_t *yard,
                          const pellet_look_t looks[2])
{
    canvas_t board = maze_art_canvas(canvas, box, wall_extent(yard->maze));
    maze_art_walls(&board, yard->maze, COLOUR_WALL);
    maze_art_dots(&board, yard->maze, &yard->dots, looks);
    return board;
}

static void draw_arrow_keys(const canvas_t *canvas, box_t box, dir_t held)
{
    vec2f_t down = {box_centre(box).x, box_centre(box).y + 13};
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        vec2f_t at = {down.x + 26 * dir_dx(dir), down.y - 26 * (dir == DIR_UP)};
        canvas_round_box(canvas, box_around(at, 23, 23), 4,
                         dir == held ? COLOUR_ACCENT : COLOUR_EDGE);
        sprite_arrow(canvas, dir, at, 10, dir == held ? COLOUR_NIGHT : COLOUR_TEXT);
    }
}

void how_to_draw_cornering(const canvas_t *canvas, box_t box, double seconds)
{
    const int32_t length = sizeof LAP - 1;
    double tiles = fmod(seconds * TILES_PER_SECOND, length);
    yard_t yard = {create_yard(), {{0}}};
    for (int32_t i = 0; i < COLUMNS * LINES; i++) {
        yard.maze->tiles[i] = yard.maze->tiles[i] == TILE_WALL ? TILE_WALL : TILE_DOT;
    }
    yard.dots = dots_of_maze(yard.maze);
    pose_t hero = walk(&yard, LAP, tiles, 0);
    pose_t ghost = walk(&yard, LAP, fmod(tiles + length - 4, length), NO_SEAT);
    ghost.colour = ghost_colour(BLINKY);

    box_t keys = box.w > box.h * 1.5 ? box_cut_right(&box, 100) : box_cut_bottom(&box, 120);
    draw_arrow_keys(canvas, keys, dir_of(LAP[((int32_t)tiles + EARLY_TILES) % length]));
    canvas_t board =
        draw_yard(canvas, box, &yard, (pellet_look_t[]){{NO_SEAT, 1, 1}, {NO_SEAT, 1, 1}});
    sprite_ghost(&board, ghost);
    sprite_hero(&board, hero);
    maze_destroy(yard.maze);
}

static void draw_turn_bar(const canvas_t *canvas, box_t box, int32_t seat, double share_left)
{
    box = box_around(box_centre(box), fmin(box.w, 360), 22);
    sprite_token(canvas, seat, box_centre(box_cut_left(&box, 24)), 16, seat_colour(seat));
    label_draw(canvas, box_cut_left(&box, 110),
               (style_t){11, seat_colour(seat), ALIGN_LEFT, WEIGHT_BOLD},
               seat == 0 ? "Your turn" : "Their turn");
    box = box_inset(box, 0, 7);
    canvas_fill(canvas, box, COLOUR_EDGE);
    canvas_fill(canvas, box_cut_left(&box, box.w * share_left), seat_colour(seat));
}

void how_to_draw_turns(const canvas_t *canvas, box_t box, double seconds)
{
    const double turn_seconds = 6;
    int32_t mover = (int32_t)fmod(seconds / turn_seconds, 2);
    double share = fmod(seconds / turn_seconds, 1);
    yard_t yard = {create_yard(), {{0}}};
    yard.dots = dots_of_maze(yard.maze);
    pose_t hero = {0};
    pellet_look_t looks[2];
    for (int32_t seat = 0; seat < 2; seat++) {
        if (seat <= mover) {
            hero = walk(&yard, TURNS[seat],
                        (double)strlen(TURNS[seat]) * (seat < mover ? 1 : share), seat);
        }
        looks[seat] = seat == mover
                          ? (pellet_look_t){seat, 1, 1.1 - 0.3 * accessibility_pulse(seconds)}
                          : (pellet_look_t){seat, 0.36, 0.85};
    }
    box = box_around(box_centre(box), box.w, fmin(box.h, box.w * LINES / COLUMNS + 40));
    draw_turn_bar(canvas, box_cut_top(&box, 26), mover, 1 - share);
    canvas_t board = draw_yard(canvas, box, &yard, looks);
    sprite_hero(&board, hero);
    maze_destroy(yard.maze);
}

/* The hero goes round the right of the yard, and a ghost from the left meets him in the ring. */
void how_to_draw_lure(const canvas_t *canvas, box_t box, double seconds)
{
    static const char hero_route[] = "rrdddrrrrrrrrruuuuuullll";
    static const char ghost_route[] = "lllluuurrrrdddrruuurrrr";
    const double placed = 0.8, due = 2.8, caught = 4, again = 6;
    double time = fmod(seconds, again);
    double share = fmin(1, time / caught);
    yard_t yard = {create_yard(), {{0}}};
    yard.dots = dots_of_maze(yard.maze);
    pose_t hero = walk(&yard, hero_route, share * (sizeof hero_route - 1), 0);
    pose_t ghost = walk(&yard, ghost_route, share * (sizeof ghost_route - 1), NO_SEAT);
    ghost.colour = ghost_colour(BLINKY);
    canvas_t board = draw_yard(canvas, box, &yard, (pellet_look_t[]){{0, 1, 1}, {1, 0.36, 0.85}});
    vec2f_t lure = maze_art_centre((tile_t){17, 1});
    lure_look_t look = {seat_colour(1), time >= due,
                        time < due ? (time - placed) / (due - placed) : 1 - (time - due) / 4};
    box_t clip = maze_art_box(wall_extent(yard.maze));
    canvas_clip(&board, &clip);
    if (time < placed) {
        sprite_target(&board, vec_mix(maze_art_centre(START), lure, time / placed), 21,
                      look.colour);
    } else if (time < caught) {
        lure_art_ring(&board, lure, look);
        lure_art_pull(&board, ghost.at, lure, ghost.colour, seconds * 3);
        lure_art_draw(&board, lure, look);
    }
    sprite_ghost(&board, ghost);
    if (time < caught) {
        sprite_hero(&board, hero);
    } else {
        sprite_dying_hero(&board, hero, (time - caught) / 1.5);
        label_printf(&board, box_around((vec2f_t){lure.x, lure.y + 12}, 40, 10),
                     (style_t){7, look.colour, ALIGN_CENTRE, WEIGHT_NEON}, "+%d",
                     LURE_CATCH_POINTS);
    }
    canvas_clip(canvas, NULL);
    maze_destroy(yard.maze);
}

/* A point along a strip, from 0 at its left to 1 at its right. */
static vec2f_t along(box_t box, double share)
{
    return (vec2f_t){box.x + 20 + (box.w - 40) * share, box_centre(box).y + 2};
}

static pose_t pose_along(box_t box, double share, colour_t colour, double seconds)
{
    return (pose_t){along(box, share), 24, DIR_RIGHT, colour, seconds * 2};
}

void how_to_draw_ghost(const canvas_t *canvas, box_t box, int32_t ghost, double seconds)
{
    /* Where the ghost, the hero and the target are. */
    static const double places[GHOSTS_MAX][3] = {
        {0, 0.9, 0.9}, {0, 0.45, 1}, {1, 0.3, 0.62}, {0.55, 1, 0}};
    const double *place = places[ghost];
    colour_t colour = ghost_colour(ghost);
    pose_t pose = pose_along(box, place[0], colour, seconds);
    pose.dir = place[2] < place[0] ? DIR_LEFT : DIR_RIGHT;
    canvas_dotted_line(canvas, pose.at, along(box, place[2]), 2.5, 7, colour);
    if (ghost == INKY) {
        sprite_ghost(canvas, pose_along(box, 0, ghost_colour(BLINKY), seconds));
    }
    sprite_hero(canvas, pose_along(box, place[1], seat_colour(0), seconds));
    sprite_ghost(canvas, pose);
    sprite_target(canvas, along(box, place[2]), ghost == BLINKY ? 38 : 18, colour);
}

void how_to_draw_mode(const canvas_t *canvas, box_t box, int32_t mode, double seconds)
{
    pose_t poses[3];
    for (int32_t i = 0; i < 3; i++) {
        poses[i] = pose_along(box, 0.1 + 0.4 * i, seat_colour(i), seconds + i * 0.2);
    }
    if (MODES[mode].seats_max == 1) {
        poses[0].colour = ghost_colour(BLINKY);
        poses[1].colour = seat_colour(0);
        sprite_ghost(canvas, poses[0]);
        sprite_hero(canvas, poses[1]);
        fruit_draw(canvas, FRUIT_CHERRIES, poses[2].at, 22);
    } else if (MODES[mode].steered_ghosts) {
        poses[0].colour = seat_colour(2);
        poses[2].colour = seat_colour(0);
        sprite_ghost(canvas, poses[0]);
        sprite_ghost(canvas, poses[1]);
        sprite_hero(canvas, poses[2]);
    } else {
        if (MODES[mode].rivals) {
            sprite_aura(canvas, poses[0]);
        }
        sprite_hero(canvas, poses[0]);
        sprite_hero(canvas, poses[1]);
        sprite_blue_ghost(canvas, poses[2], false);
    }
}

void how_to_draw_swarm(const canvas_t *canvas, box_t box, double seconds)
{
    for (int32_t i = 0; i < 9; i++) {
        vec2f_t at = along(box, 0.055 * i);
        at.y += 14 * sin(i * 2.2 + seconds);
        throng_art_ghost(canvas, FIGURE_GHOST,
                         (pose_t){at, 14, DIR_RIGHT, 0, seconds * 3 + i * 0.3}, false);
    }
    sprite_ghost(canvas, pose_along(box, 0.65, ghost_colour(BLINKY), seconds));
    sprite_hero(canvas, pose_along(box, 1, seat_colour(0), seconds));
}

void how_to_draw_arena(const canvas_t *canvas, box_t box, double seconds)
{
    vec2f_t centre = box_centre(box);
    double radius = fmin(box.w, box.h) / 2 - 14;
    double angle = seconds * 1.2;
    throng_art_blocker(canvas, centre, radius - 16);
    for (int32_t i = 0; i < 5; i++) {
        vec2f_t at = vec_around(centre, angle - 1.1 - 0.45 * i, radius + (i % 2 ? 4 : -3));
        throng_art_ghost(canvas, FIGURE_GHOST, (pose_t){at, 13, DIR_NONE, 0, seconds * 3}, false);
    }
    dir_t dir = stick_toward((int32_t)lround(-1.3 * sin(angle)), (int32_t)lround(1.3 * cos(angle)));
    sprite_hero(canvas,
                (pose_t){vec_around(centre, angle, radius), 20, dir, seat_colour(0), seconds * 2});
}

void how_to_draw_doors(const canvas_t *canvas, box_t box, double seconds)
{
    maze_t *maze = maze_create(9, 3);
    memset(&maze->tiles[maze->width + 1], TILE_FLOOR, 7);
    maze->door_count = 2;
    maze->doors[0] = (door_t){.tile = {4, 1}, .switch_tile = {1, 1}};
    maze->doors[1] = (door_t){.tile = {6, 1}, .open_seconds = 3, .shut_seconds = 2};
    canvas_t board = maze_art_canvas(canvas, box, wall_extent(maze));
    maze_art_walls(&board, maze, COLOUR_WALL);
    door_art_switch(&board, maze, 0);
    for (int32_t door = 0; door < maze->door_count; door++) {
        double moment = fmod(seconds + 2.5 * door, 5);
        door_art_draw(&board, maze, door,
                      (door_look_t){moment<2, moment> 4, accessibility_pulse(seconds * 3)});
    }
    maze_destroy(maze);
}

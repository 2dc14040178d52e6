/* A flow field: the cost from every tile to the nearest of some goals. One search serves any number
 * of agents, who each read their next step from it. It can be built over several frames, from the
 * goals outwards; to keep a whole one in use meanwhile, make two and swap them. */
#pragma once

#include "nav/route.h"

typedef struct field distance_field_t;

/* Borrows the grid. After that changes, begin the field again. Nothing later allocates. */
distance_field_t *field_create(const grid_t *grid);
void field_destroy(distance_field_t *field);

/* Goals that are blocked or outside the grid are passed over. */
void field_begin(distance_field_t *field, const tile_t *goals, int32_t count);

/* With four ways only. The bars are walls to this field alone, so fields for several states of some
 * doors can share one grid. */
void field_begin_barred(distance_field_t *field, const tile_t *goals, int32_t count,
                        const tile_t *bars, int32_t bar_count);

/* Spends a unit of work on each tile. True once the field is whole. */
bool field_advance(distance_field_t *field, work_t *work);

/* COST_OUT_OF_WORK where it has not got to yet, and COST_NO_PATH where it never will. */
path_cost_t field_cost(const distance_field_t *field, tile_t tile);

/* The next tile on a shortest way. At a goal, or with no cost, the tile itself. */
tile_t field_next(const distance_field_t *field, tile_t tile);

/* Begins the field for one trip, and builds as much as that needs. */
path_cost_t field_find(distance_field_t *field, const trip_t *trip);

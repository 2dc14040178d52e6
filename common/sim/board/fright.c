#include "sim/board/fright.h"

enum { FLASH_PERIOD_BEATS = 14 * BEATS_PER_FRAME, FLASH_WARNING_BEATS = 256 };

/* Without any seconds of fright the ghosts are blue for one beat: they reverse, and that is all. */
static int32_t full_beats(const sim_t *sim)
{
    return max_i32(1, sim->setup.fright_seconds * BEATS_PER_SECOND);
}

void fright_begin(const sim_map_t *map, sim_t *sim, int32_t eater)
{
    sim->fright_beats = full_beats(sim);
    sim->flash = false;
    for (int32_t ghost = 0; ghost < map->maze->ghosts; ghost++) {
        sim->ghosts[ghost].blue = !ghost_is_eaten(&sim->ghosts[ghost]);
        sim->ghosts[ghost].must_reverse = true;
    }
    for (int32_t hero = 0; hero < sim->setup.heroes; hero++) {
        if (hero == eater || !sim->setup.rivals) {
            sim->heroes[hero].prey_eaten = 0;
        }
    }
    if (sim->setup.rivals) {
        sim->heroes[eater].power_beats = sim->fright_beats;
    }
}

void fright_count_down(const sim_map_t *map, sim_t *sim)
{
    for (int32_t hero = 0; hero < sim->setup.heroes; hero++) {
        sim->heroes[hero].power_beats -= sim->heroes[hero].power_beats > 0;
    }
    if (sim->fright_beats == 0) {
        return;
    }
    int32_t elapsed = full_beats(sim) - sim->fright_beats;
    if (elapsed % FLASH_PERIOD_BEATS == 0 && sim->fright_beats < FLASH_WARNING_BEATS) {
        sim->flash = !sim->flash;
    }
    bool anyone_affected = false;
    for (int32_t ghost = 0; ghost < map->maze->ghosts; ghost++) {
        anyone_affected |= sim->ghosts[ghost].blue || ghost_is_eaten(&sim->ghosts[ghost]);
    }
    if (--sim->fright_beats == 0 || !anyone_affected) {
        sim->fright_beats = 0;
        sim->flash = false;
        for (int32_t ghost = 0; ghost < map->maze->ghosts; ghost++) {
            sim->ghosts[ghost].blue = false;
        }
    }
}

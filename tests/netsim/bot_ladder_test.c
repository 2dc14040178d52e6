/* Which results count on the ladder of bots, and the way on to the next step. */
#include "client/core/bot_ladder.h"
#include "tests/netsim/habits.h"

#include <criterion/criterion.h>

static client_t *challenge(rig_t *rig, settings_t settings, bot_level_t pilot)
{
    settings.rounds = 2;
    settings.has_seed = true;
    session_options_t options = bot_with(settings);
    options.pilot = pilot;
    client_t *player = rig_seat(rig, options, PERFECT);
    finish(rig);
    return player;
}

Test(bot_ladder, a_win_counts_and_the_room_goes_on_to_the_next_step)
{
    rig_t *rig = rig_create(1, NULL);
    client_t *player = challenge(rig, bot_ladder_settings(0), BOT_HARD);
    const scene_t *scene = &player->scene;
    cr_assert_eq(bot_ladder_beaten(scene), 0);

    settings_t next = scene->room.settings;
    next.bot_level = LADDER_LEVELS[1];
    session_change_settings(player->session, &next);
    rig_run_ms(rig, 200);
    cr_expect_eq(bot_ladder_beaten(scene), NO_STEP, "the new bot has not been beaten");
    session_ask_rematch(player->session);
    rig_run_ms(rig, 200);
    player->has_result = false;
    finish(rig);
    cr_expect_str_eq(scene->result.standings[1 - scene->local_seats[0]].name, "clumsy bot");
    cr_expect_eq(bot_ladder_beaten(scene), 1);
    rig_destroy(rig);
}

Test(bot_ladder, a_loss_other_rules_and_a_passive_bot_do_not_count)
{
    settings_t battle = bot_ladder_settings(0), passive = battle;
    battle.rules = RULES_BATTLE;
    passive.bot_level = BOT_EASY_PASSIVE;
    const settings_t games[] = {bot_ladder_settings(LADDER_STEPS - 1), battle, passive};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        rig_t *rig = rig_create(1, NULL);
        const scene_t *scene = &challenge(rig, games[i], i ? BOT_HARD : BOT_SLEEPY)->scene;
        cr_expect_eq(scene->result.winner == scene->local_seats[0], i > 0);
        cr_expect_eq(bot_ladder_beaten(scene), NO_STEP);
        rig_destroy(rig);
    }
}

Test(bot_ladder, players_on_different_steps_are_paired_and_that_win_does_not_count)
{
    rig_t *rig = rig_create(1, NULL);
    client_t *players[2];
    for (int32_t i = 0; i < 2; i++) {
        session_options_t options =
            bot_with((settings_t){.rounds = 1, .turn_seconds = 5, .bot_level = LADDER_LEVELS[i]});
        options.purpose = JOIN_QUICK;
        players[i] = rig_seat(rig, options, PERFECT);
    }
    cr_expect_neq(finish(rig)->winner, NO_SEAT);
    cr_expect(players[0]->has_result && players[1]->has_result);
    cr_expect_eq(bot_ladder_beaten(&players[0]->scene), NO_STEP);
    cr_expect_eq(bot_ladder_beaten(&players[1]->scene), NO_STEP);
    rig_destroy(rig);
}

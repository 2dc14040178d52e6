/* The waiting player's questions. */
#include "tests/netsim/habits.h"

#include <string.h>

static const char QUESTIONS[] = "question,a,b,c,d,answer,explanation\n"
                                "One?,yes,no 1,no 2,no 3,a,Because of one.\n"
                                "Two?,yes,no 1,no 2,no 3,a,Because of two.\n"
                                "Three?,yes,no 1,no 2,no 3,a,Because of three.\n";

static const settings_t FRIENDLY = {
    .rules = RULES_BATTLE, .rounds = 2, .turn_seconds = 1, .unrated = true};

static quiz_t quiz;

static void read_quiz(void)
{
    error_text_t error;
    cr_assert(quiz_read_csv(span_of_text(QUESTIONS), &quiz, &error), "%s", error.text);
}

static void free_quiz(void)
{
    quiz_free(&quiz);
}

TestSuite(quiz, .init = read_quiz, .fini = free_quiz);

static rig_t *start(settings_t settings, uint64_t seed)
{
    rig_t *rig = rig_create(seed, &(server_config_t){.quiz = &quiz});
    rig_seat(rig, named("Ada", person_with(settings)), PERFECT);
    if (!settings.bots) {
        rig_seat(rig, named("Bo", person_with(settings)), PERFECT);
    }
    cr_assert(rig_run_to_frame(rig, 1, 30, MINUTE_MS));
    return rig;
}

static int32_t right_choice(const client_t *client)
{
    int32_t choice = 0;
    while (strcmp(client->scene.quiz.question.choices[choice], "yes") != 0) {
        choice++;
    }
    return choice;
}

Test(quiz, a_right_answer_is_worth_fifty_and_no_question_repeats)
{
    rig_t *rig = start(FRIENDLY, 1);
    char asked[3][QUESTION_SIZE];
    int32_t won[2] = {0};
    for (int32_t turn = 1; turn <= 3; turn++) {
        cr_assert(rig_run_to_frame(rig, turn, 30, MINUTE_MS));
        client_t *player = waiter(rig);
        const quiz_scene_t *shown = &player->scene.quiz;
        cr_assert(shown->has_question && shown->question.turn == turn && !shown->has_verdict);
        memcpy(asked[turn - 1], shown->question.text, QUESTION_SIZE);
        int32_t right = right_choice(player);
        client_inject(mover(rig), MSG_ANSWER, &(answer_t){turn, right});
        session_answer(player->session, turn == 2 ? (right + 1) % QUESTION_CHOICES : right);
        client_inject(player, MSG_ANSWER, &(answer_t){turn, right});
        rig_run_ms(rig, 200);
        cr_assert(shown->has_verdict);
        cr_expect_eq(shown->verdict.right, right);
        cr_expect_eq(shown->verdict.points, turn == 2 ? 0 : 50);
        cr_expect(strstr(shown->verdict.explanation, "Because"));
        won[player->scene.local_seats[0]] += shown->verdict.points;
    }
    for (int32_t i = 0; i < 3; i++) {
        cr_expect_str_neq(asked[i], asked[(i + 1) % 3]);
    }
    cr_assert(rig_run_to_frame(rig, 4, 30, MINUTE_MS));
    cr_expect_neq(waiter(rig)->scene.quiz.question.turn, 4, "it has run out");
    result_t with_quiz = *finish(rig);
    cr_expect_eq(rig->clients[0].scene.net.repairs + rig->clients[1].scene.net.repairs, 0);
    rig_destroy(rig);

    rig = start(FRIENDLY, 1);
    const result_t *unanswered = finish(rig);
    for (int32_t seat = 0; seat < 2; seat++) {
        cr_expect_eq(with_quiz.standings[seat].score,
                     unanswered->standings[seat].score + won[seat]);
    }
    rig_destroy(rig);
}

/* 75 Chinese characters are more bytes than release 1 takes in a choice. */
Test(quiz, two_long_choices_arrive_whole_and_a_third_cannot_be_chosen)
{
    bytes_t file = {0}, whole = {0};
    for (int32_t i = 0; i < CHOICE_CHARACTERS_MAX; i++) {
        bytes_add_text(&whole, "李");
    }
    bytes_printf(&file, "question,answer,wrong\nOne?,yes,%s\n", bytes_text(&whole));
    error_text_t error;
    quiz_free(&quiz);
    cr_assert(quiz_read_csv(bytes_span(&file), &quiz, &error), "%s", error.text);
    rig_t *rig = start(FRIENDLY, 1);
    client_t *player = waiter(rig);
    const quiz_scene_t *shown = &player->scene.quiz;
    int32_t right = right_choice(player);
    cr_expect_eq(QUESTION_CHOICE_COUNT(shown), 2);
    cr_expect_eq(strcmp(shown->choices[1 - right], bytes_text(&whole)), 0);
    cr_expect_eq(strlen(shown->question.choices[1 - right]), 159);
    session_answer(player->session, 2);
    session_answer(player->session, right);
    rig_run_ms(rig, 200);
    cr_expect(shown->has_verdict && shown->verdict.points == 50);
    rig_destroy(rig);
    bytes_free(&whole);
    bytes_free(&file);
}

static bool look_for_leaks(client_t *client, message_t *message)
{
    bytes_t bytes = {0};
    message_write(&bytes, message->type, &message->as);
    for (size_t i = 0; i + strlen("Because") <= bytes.size; i++) {
        *(bool *)client->notes |= memcmp(bytes.data + i, "Because", strlen("Because")) == 0;
    }
    bytes_free(&bytes);
    return true;
}

Test(quiz, the_choices_are_shuffled_and_the_answer_waits_for_the_turns_end)
{
    uint32_t places = 0;
    for (uint64_t seed = 0; seed < 24; seed++) {
        rig_t *rig = start(FRIENDLY, seed);
        client_t *player = waiter(rig);
        places |= 1U << right_choice(player);
        bool leaked = false;
        player->tamper = look_for_leaks;
        player->notes = &leaked;
        client_restart(player);
        cr_assert(rig_run_to_frame(rig, 1, 300, MINUTE_MS));
        cr_expect(player->scene.quiz.has_question, "it is asked again after a restart");
        cr_expect_not(leaked);
        cr_assert(rig_run_to_frame(rig, 2, 30, MINUTE_MS));
        cr_expect(leaked);
        cr_expect_eq(player->scene.quiz.verdict.chosen, NO_CHOICE);
        rig_destroy(rig);
    }
    cr_expect_eq(places, 0xF);
}

static int32_t points_on_offer(settings_t settings)
{
    rig_t *rig = start(settings, 1);
    cr_assert(rig_run_to_frame(rig, 2, 30, MINUTE_MS));
    const quiz_scene_t *shown = &rig->clients[0].scene.quiz;
    int32_t points = shown->has_question ? shown->question.points : -1;
    rig_destroy(rig);
    return points;
}

Test(quiz, it_is_for_fun_in_rated_and_bot_matches_and_can_be_turned_off)
{
    cr_expect_eq(points_on_offer(FRIENDLY), 50);
    cr_expect_eq(points_on_offer((settings_t){0}), 0);
    cr_expect_eq(points_on_offer((settings_t){.rules = RULES_BATTLE, .turn_seconds = 1, .bots = 1}),
                 0);
    cr_expect_eq(points_on_offer((settings_t){.turn_seconds = 1, .no_quiz = true}), -1);
}

/* The layouts that teachers' sheets have, and what their owners are told. */
#include "base/csv.h"
#include "base/numbers.h"
#include "platform/files.h"
#include "quiz/quiz.h"

#include <criterion/criterion.h>
#include <string.h>

#define HEAD "question,a,b,c,d,answer\n"

/* Each question as "text=right/choices;", then each warning after a ? and each fault after a !. */
static void expect_reading(span_t file, const char *wanted)
{
    quiz_t quiz;
    quiz_report_t report = {0};
    bytes_t got = {0};
    cr_expect_eq(quiz_read_sheet(file, &quiz, &report), report.faults.count == 0);
    for (int32_t i = 0; i < quiz.count; i++) {
        const question_t *question = &quiz.questions[i];
        bytes_printf(&got, "%s=%s/%d;", question->text, question->choices[question->right],
                     QUESTION_CHOICE_COUNT(question));
    }
    for (int32_t i = 0; i < report.warnings.count; i++) {
        bytes_printf(&got, "?%s", report.warnings.items[i].error.text);
    }
    for (int32_t i = 0; i < report.faults.count; i++) {
        bytes_printf(&got, "!%s", report.faults.items[i].error.text);
    }
    /* A star in `wanted` stands for the rest of one message. */
    const char *rest = bytes_text(&got);
    for (; *wanted && (*wanted == '*' || *wanted == *rest); wanted++) {
        rest += *wanted == '*' ? strcspn(rest, "!") : 1;
    }
    cr_expect(!*wanted && !*rest, "at \"%s\", got: %s", wanted, bytes_text(&got));
    bytes_free(&got);
    quiz_report_free(&report);
    quiz_free(&quiz);
}

static void expect_sheet(const char *file, const char *wanted)
{
    expect_reading(span_of_text(file), wanted);
}

Test(sheets, each_sample_gives_its_result)
{
    static const char *const samples[][2] = {
        {"all-of-the-above", "Which is a planet?=All of the above/4;"},
        {"entities", "Who wrote &quot;Emma&quot;?=Austen/4;?line 2: &quot; looks like an HTML*"},
        {"fifth-choice", "!line 2: the question has 5 choices, and the limit is 4*"},
        {"from-zero", "Which planet is red?=Mars/4;Which animal purrs?=Cat/4;?line 2: this row "
                      "shows that \"correct\" counts from 0*"},
        {"misspelt-column",
         "!line 1: the header lacks \"Option 4\"; is \"Optoin 4\" a misspelling*"},
        {"platform-header", "Which planet is red?=Mars/4;"},
        {"question-number", "Which planet is red?=Mars/4;Which animal purrs?=Cat/4;"},
        {"right-and-wrong", "Which planet is red?=Mars/4;"},
        {"true-false", "Ghosts can turn back at will.=False/2;"},
        {"typed-quotes", "!line 2: a cell has text after its closing quote*"},
        {"windows-1250", "!line 2, column 3: this is not UTF-8 text; save the file again*"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        bytes_t path = {0}, file = {0};
        error_text_t error;
        bytes_printf(&path, SOURCE_ROOT "/tests/unit/quiz/sheets/%s.csv", samples[i][0]);
        cr_assert(file_read(bytes_text(&path), QUIZ_FILE_MAX, &file, &error), "%s", error.text);
        expect_reading(bytes_span(&file), samples[i][1]);
        bytes_free(&file);
        bytes_free(&path);
    }
}

Test(sheets, the_usual_layouts_give_the_same_question)
{
    static const char *const files[] = {
        (",Title,,,,,\n,Question - max 120 characters,Answer 1 - max 75 characters,Answer 2 - max "
         "75 characters,Answer 3 - max 75 characters,Time limit,Correct answer(s) - choose at "
         "least one\n1,Q,3,1,2,20,2\n2,,,,,,\n"),
        ("Question Text,Question Type,Option 1,Option 2,Option 3,Option 4,Option 5,Correct "
         "Answer\n\"Text of the question\n(required)\",Type,Text for option 1,Text for option "
         "2,,,,Advice\nQ,Multiple Choice,x,1,y,,,2\n"),
        "Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2 (Optional),Incorrect Answer "
        "3 (Optional)\nQ,1,2,,3\n",
        "id,prompt,distractor1,distractor2,answer\n7,Q,2,3,1\n",
        "Question,Question Text,Option (A),Option (B),Option (C),Correct "
        "Option\n7,Q,x,1,y,option_b\n",
        "question,Choice #1,Choice #2,Answer 3,key\nQ,x,1,y,B) 1\n",
        "question,option0,option1,option2,correct_index\nQ,x,y,1,2\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect_sheet(files[i], "Q=1/3;");
    }
    expect_sheet("statement,answer\nQ,TRUE\nR,f\n", "Q=True/2;R=False/2;");
}

Test(sheets, counting_from_0_or_1_is_settled_by_the_sheet_or_asked)
{
#define INDEXED "question,a,b,c,d,correct_index"
    expect_sheet(INDEXED "\nQ,w,x,y,z,1\nR,w,x,y,z,4", "Q=w/4;R=z/4;");
    expect_sheet(INDEXED "\nQ,w,x,y,z,1\nR,w,x,y,z,0", "Q=x/4;R=w/4;?line 3: this row shows*");
    expect_sheet(INDEXED "\nQ,w,x,y,z,1\nR,w,x,y,z,2",
                 "!the numbers in \"correct_index\" could count from 0 or from 1; add*");
    expect_sheet(INDEXED " (from 0)\nQ,w,x,y,z,1", "Q=x/4;");
    expect_sheet(INDEXED " (from 1)\nQ,w,x,y,z,1", "Q=w/4;");
    expect_sheet(INDEXED "\nQ,w,x,y,z,0\nR,w,x,y,z,4",
                 "!line 2: the answer is 0, but this sheet counts the choices from 1 to 4");
    expect_sheet(HEAD "Q,w,x,y,z,1", "Q=w/4;?the numbers in \"answer\" could count from 0 or*");
}

Test(sheets, nothing_is_chosen_between_columns_that_disagree)
{
    expect_sheet(
        "question,a,b,answer,correct\nQ,x,y,B,y\nR,x,y,A,y",
        "!line 3: the columns disagree: \"answer\" names choice A, and \"correct\" names choice B");
    expect_sheet("question,question text,a,b,answer\nWho,Why,x,y,a",
                 "!line 2: \"question\" and \"question text\" hold different questions*");
    expect_sheet(
        "question,a,b,option 1,answer\n",
        "!line 1: the columns \"a\" and \"option 1\" are both headed as choice A; rename one");
}

Test(sheets, no_column_of_choices_is_dropped_in_silence)
{
    expect_sheet(
        "question,a,b,d,answer\n",
        "!line 1: the header lacks c; it has \"question\", \"a\", \"b\", \"d\", \"answer\"");
    expect_sheet("question,answer,wrong 1,wrnog 2\n", "!line 1: the header lacks \"wrong 2\"*");
    expect_sheet("question,a,b,c,fourth,answer\nQ,w,x,y,z,a",
                 "Q=w/3;?line 1: column 5, \"fourth\", is not read*");
    expect_sheet("question,correct_answer,incorrect_answers\n",
                 "!line 1: \"incorrect_answers\" seems to hold several choices*");
    expect_sheet("Week 3\nquestion,options,answer\nQ,x|y,x",
                 "!line 2: the header lacks the choices*");
}

Test(sheets, all_bad_rows_are_listed_at_once)
{
    expect_sheet(HEAD "Q,4,3,2,1,2\n\"Q\" "
                      "2,w,x,y,z,a\nR,w,x,y,z,\"1,3\"\nS,w,x,,,c\n\"T\nU\",w,x,y,z,a\nV,w,,,,a\n",
                 "!line 2: the answer could mean*!line 3: a cell has text after*!line 4: the "
                 "answer \"1,3\" names several*"
                 "!line 5: the answer must be A to B*!line 8: the question has 1 choice, and needs "
                 "2 to 4; add some, or delete the row (row 7 of the sheet)");
}

Test(sheets, damage_is_named_and_changes_no_text)
{
    static const char with_nul[] = HEAD "Q\0R,w,x,y,z,a";
    expect_reading((span_t){(const uint8_t *)with_nul, sizeof with_nul - 1},
                   "!line 2, column 2: there is a NUL byte*");
    expect_sheet(HEAD "\"Q,w,x,y,z,a\nR 6\",w,x,y,z,b\n",
                 "!line 2: a quote opens here and closes in line 3*");
    expect_sheet("\xD0\xCF\x11\xE0", "!this is a workbook or an archive: save the sheet as CSV*");
    bytes_t commas = {0};
    for (int32_t i = 0; i < CSV_CELLS_MAX; i++) {
        bytes_add_byte(&commas, ',');
    }
    expect_reading(bytes_span(&commas), "!line 1: the row has more than 16384 cells");
    bytes_free(&commas);
}

/* The orders in which the choices are dealt, each as its first letters. */
static void expect_orders(const char *file, const char *wanted)
{
    quiz_t quiz;
    error_text_t error;
    cr_assert(quiz_read_csv(span_of_text(file), &quiz, &error), "%s", error.text);
    bytes_t orders = {0};
    for (uint64_t seed = 0; seed < 30; seed++) {
        question_t question;
        cr_assert(quiz_deal(&(quiz_deck_t){.seed = seed}, &quiz, &question));
        cr_expect_str_eq(question.choices[question.right],
                         quiz.questions[0].choices[quiz.questions[0].right]);
        char order[QUESTION_CHOICES + 1] = "";
        for (int32_t choice = 0; choice < QUESTION_CHOICES; choice++) {
            order[choice] = question.choices[choice][0];
        }
        cr_expect(order[1] && strstr(wanted, order), "%s in %s", order, file);
        if (!strstr(bytes_text(&orders), order)) {
            bytes_printf(&orders, "%s ", order);
        }
    }
    cr_expect_eq(orders.size, strlen(wanted) + 1, "%s", file);
    bytes_free(&orders);
    quiz_free(&quiz);
}

Test(sheets, choices_that_refer_to_each_other_keep_their_order)
{
    expect_orders(HEAD "Q,z,y,x,All of the above,d", "zyxA");
    expect_orders(HEAD "Q,z,y,Both A and B,x,a", "zyBx");
    expect_orders(HEAD "Q,z,y,1 & 2,,a", "zy1");
    expect_orders(HEAD "Q,True,False,,,b", "TF");
    expect_orders(HEAD "Q,A) z,B) y,,,a", "AB");
    expect_orders("question,answer,wrong 1,wrong 2\nQ,z,None of these,y", "yzN");
    expect_orders(HEAD "Q,salt and pepper,vitamin A,,,a", "sv vs");
}

#define QUIZIZZ                                                                                    \
    "Question Text,Question Type,Option 1,Option 2,Option 3,Correct Answer,Time in seconds,"       \
    "Image Link\n"

Test(sheets, a_kind_of_question_that_the_game_lacks_is_named)
{
    expect_sheet(QUIZIZZ "Q,Fill-in-the-Blank,grey,gray,,1,20,\nR,Poll,x,y,,,20,\n"
                         "S,Checkbox,x,y,z,\"1,2\",20,\nT,Checkbox,x,y,z,2,20,",
                 "!line 2: the game asks only multiple choice, and this is of the type \"Fill*"
                 "!line 3: the game asks only multiple choice, and this is of the type \"Poll*"
                 "!line 4: the answer \"1,2\" names several choices*");
}

Test(sheets, the_answers_of_quizizz_are_places_even_among_numbers)
{
    expect_sheet(QUIZIZZ "1+2,,3,2,1,1,20,", "1+2=3/3;");
}

Test(sheets, one_zero_does_not_shift_choices_that_are_headed_from_1)
{
    expect_sheet("question,Option 1,Option 2,Option 3,answer\nQ,x,y,z,2\nR,x,y,z,0",
                 "!line 3: this row counts from 0, but the choices are headed from 1*");
    expect_sheet("question,Option 1,Option 2,Option 3,answer (from 0)\nQ,x,y,z,2\nR,x,y,z,0",
                 "Q=z/3;R=x/3;");
}

Test(sheets, cells_that_ran_together_or_moved_are_refused)
{
    expect_sheet("question,answer,wrong\nQ,x,y|z\nR,x,\"['y', 'z']\"\nS,a|b,a&b",
                 "!line 2: \"wrong\" seems to hold several*!line 3: \"wrong\" seems*");
    expect_sheet("question,a,b,c,d,answer,explanation\nLarger, 1 or 2?,1,2,3,4,B\nR,w,x,y,z,x,B",
                 "!line 2: the explanation is just \"B\", so the cells seem to have moved*");
}

Test(sheets, what_players_will_not_see_as_it_was_meant_gets_a_warning)
{
    expect_sheet(QUIZIZZ "Q,,x,y,z,1,20,cat.png", "Q=x/3;?line 2: the game shows no picture*");
    expect_sheet("question,a,b,c,d,,answer\nQ,v,w,x,y,z,A",
                 "Q=v/4;?line 2: column 6 has no heading, so \"z\" is not one of the choices");
    expect_sheet(HEAD "<p>Q</p>,w,x,y,z,A", "<p>Q</p>=w/4;?line 2: </p> looks like HTML*");
    expect_sheet(HEAD "Q,#NAME?,x,y,z,B", "Q=x/4;?line 2: #NAME? is what a spreadsheet makes*");
}

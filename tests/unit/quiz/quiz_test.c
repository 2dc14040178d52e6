#include "quiz/quiz.h"

#include <criterion/criterion.h>
#include <string.h>

#define HEAD "question,a,b,c,d,answer\n"

static quiz_t read_span(span_t file)
{
    quiz_t quiz;
    error_text_t error;
    cr_assert(quiz_read_csv(file, &quiz, &error), "%s", error.text);
    return quiz;
}

static void expect_right(const char *file, const char *right)
{
    quiz_t quiz = read_span(span_of_text(file));
    cr_expect_str_eq(quiz.questions[0].choices[quiz.questions[0].right], right, "in %s", file);
    quiz_free(&quiz);
}

static void expect_refusal(const char *file, const char *words)
{
    quiz_t quiz;
    error_text_t error;
    cr_assert_not(quiz_read_csv(span_of_text(file), &quiz, &error), "%s", words);
    cr_expect(strstr(error.text, words), "%s", error.text);
    cr_expect_eq(quiz.count, 0);
}

Test(quiz, reads_what_spreadsheets_save)
{
    static const char windows[] = "Week 3;;\r\n\r\nANSWER;QUESTION;Option 1;Option 2;Option 3;"
                                  "Option 4\r\n2;\"Caf\u00E9\r\n or tea?\";w;x;y;z\r\n;;;;;\r\n";
    span_t files[] = {span_of_text(windows),
                      span_of_text("\xEF\xBB\xBF" HEAD "Caf\u00E9\u00A0or tea?\u200B,w,x,y,z,b")};
    for (size_t i = 0; i < 2; i++) {
        quiz_t quiz = read_span(files[i]);
        cr_assert_eq(quiz.count, 1);
        cr_expect_eq(strcmp(quiz.questions[0].text, "Caf\u00E9 or tea?"), 0);
        cr_expect_eq(quiz.questions[0].right, 1);
        cr_expect_str_empty(quiz.questions[0].explanation);
        quiz_free(&quiz);
    }
}

/* Read as Windows-1252, the town of Łódź would come out as "£ódŸ". */
Test(quiz, a_polish_sheet_in_windows_1250_is_refused_and_not_garbled)
{
    expect_refusal("question;a;b;c;d;answer\r\nKt\xF3re miasto le\xBFy nad Wis\xB3\xB9?;\xA3\xF3"
                   "d\x9F;Krak\xF3w;Pozna\xF1;Wroc\xB3"
                   "aw;B\r\n",
                   "line 2, column 3: this is not UTF-8 text; save the file again");
    quiz_t quiz = read_span(span_of_text("question;a;b;c;d;answer\r\nKtóre miasto leży nad Wisłą?;"
                                         "Łódź;Kraków;Poznań;Wrocław;B\r\n"));
    cr_expect_str_eq(quiz.questions[0].choices[0], "Łódź");
    quiz_free(&quiz);
}

Test(quiz, an_answer_is_a_letter_a_number_or_the_text)
{
    expect_right(HEAD "Q,red,green,blue,pink,c)", "blue");
    expect_right(HEAD "Q,red,green,blue,pink,4.0", "pink");
    expect_right(HEAD "Q,red,green,blue,pink,GREEN", "green");
    expect_right(HEAD "Q,CO,Co,co,cO,Co", "Co");
    expect_right(HEAD "Q,4,3,2,1,choice b", "3");
}

Test(quiz, other_rows_settle_an_answer_with_two_meanings)
{
    expect_right(HEAD "Q,4,3,2,1,2\nR,w,x,y,z,3", "3");
    expect_right(HEAD "Q,4,3,2,1,2\nR,w,x,y,z,y", "2");
    expect_refusal(HEAD "Q,4,3,2,1,2\n", "line 2: the answer could mean choice B");
    expect_refusal(HEAD "Q,4,3,2,1,2\nR,w,x,y,z,y\nS,w,x,y,z,1", "line 2: the answer could");
}

Test(quiz, a_bad_row_is_named_by_its_line)
{
    expect_refusal(HEAD "\"Two\nlines\",w,x,y,z,a\nQ,w,x,y,z,e", "line 4: the answer must be");
    expect_refusal(HEAD "Q,w,x,,z,a", "line 2: choice C is empty");
    expect_refusal(HEAD "Q,w,x,y,x,a", "line 2: choices B and D are the same");
    expect_refusal(HEAD "Q\x1B[2J,w,x,y,z,a", "line 2: the question has a character");
    expect_refusal(HEAD "Q,w,x,y,1234567890123456789012345678901234567890"
                        "123456789012345678901234567890123456,a",
                   "line 2: choice D has 76 characters, and the limit is 75");
    expect_refusal(HEAD "Q,w,x,y,z,a\nQ,w,x,y,z,b", "line 3: this repeats line 2");
    expect_refusal(HEAD, "no questions");
    expect_refusal("question,a,b,c,d\nQ,w,x,y,z", "lacks answer");
    expect_refusal("PK\3\4", "save the sheet as CSV");
}

Test(quiz, a_deck_deals_the_largest_quiz_once_and_shuffles_evenly)
{
    bytes_t file = {0};
    bytes_add_text(&file, HEAD "0,w,x,y,z,b\n");
    for (int32_t i = 0; i < QUIZ_QUESTIONS_MAX; i++) {
        bytes_printf(&file, "%d,w,x,y,z,b\n", i);
    }
    quiz_t quiz = read_span(bytes_span(&file));
    bool seen[QUIZ_QUESTIONS_MAX] = {0};
    int32_t places[QUESTION_CHOICES] = {0}, in_order = 0, as_another_seed = 0;
    quiz_deck_t deck = {.seed = 1}, twin = deck, other = {.seed = 2};
    question_t question, again;
    for (int32_t i = 0; i < QUIZ_QUESTIONS_MAX; i++) {
        cr_assert(quiz_deal(&deck, &quiz, &question) && quiz_deal(&twin, &quiz, &again));
        cr_assert(strcmp(question.text, again.text) == 0 && question.right == again.right);
        cr_assert(quiz_deal(&other, &quiz, &again));
        as_another_seed += strcmp(question.text, again.text) == 0;
        long number = strtol(question.text, NULL, 10);
        cr_assert_not(seen[number]);
        seen[number] = true;
        in_order += number == i;
        places[question.right]++;
        cr_assert_str_eq(question.choices[question.right], "x");
        int32_t letters = 0;
        for (int32_t choice = 0; choice < QUESTION_CHOICES; choice++) {
            letters |= 1 << (question.choices[choice][0] - 'w');
        }
        cr_assert_eq(letters, 15);
    }
    cr_expect_not(quiz_deal(&deck, &quiz, &question));
    cr_expect(in_order < 10 && as_another_seed < 10);
    for (int32_t place = 0; place < QUESTION_CHOICES; place++) {
        cr_expect(places[place] > 200 && places[place] < 300);
    }
    bytes_add_text(&file, "one more,w,x,y,z,b\n");
    expect_refusal(bytes_text(&file), "at most 1000 questions");
    quiz_free(&quiz);
    bytes_free(&file);
}

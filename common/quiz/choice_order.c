#include "quiz/choice_order.h"

#include "base/lines.h"
#include "base/numbers.h"
#include "base/text.h"

#include <string.h>

static bool has_phrase(const char *choice)
{
    static const char *const phrases[] = {
        "the above",        "all above",       "none above",
        "both above",       "of above",        "of these",
        "of those",         "of them",         "the below",
        "of the following", "the previous",    "the preceding",
        "the other",        "of the options",  "of the choices",
        "of the answers",   "all the options", "all the choices",
        "all the answers",  "the first two",   "the last two",
        "mentioned",        "anteriores",      "ci-dessus",
        "genannten",        "powyższ",         "以上",
    };
    for (span_t rest = span_of_text(choice); rest.size > 0; rest = span_skip(rest, 1)) {
        for (size_t i = 0; i < COUNT_OF(phrases); i++) {
            if (span_take_prefix(&rest, phrases[i])) {
                return true;
            }
        }
    }
    return false;
}

/* As "Both", "A and C" or "options 1 & 2 are correct". */
static bool names_choices(const char *choice)
{
    static const char *const labels[] = {"a", "b", "c", "d", "1", "2", "3", "4"};
    static const char *const links[] = {"and",     "or",     "nor",    "only",    "not",
                                        "&",       "+",      "option", "options", "choice",
                                        "choices", "answer", "answers"};
    static const char *const wholes[] = {"both", "neither", "either", "all", "none"};
    static const char *const fillers[] = {"is", "are", "but", "correct", "right", "true"};
    int32_t letters = 0, label_count = 0, link_count = 0, whole_count = 0;
    while (*(choice += strspn(choice, " ,.()/"))) {
        char word[16];
        size_t size = strcspn(choice, " ,.()/");
        text_copy_printable(word, sizeof word, (span_t){(const uint8_t *)choice, size});
        choice += size;
        if (text_find(word, labels, COUNT_OF(labels)) >= 0) {
            label_count++;
            letters += word[0] > '9';
        } else if (text_find(word, links, COUNT_OF(links)) >= 0) {
            link_count++;
        } else if (text_find(word, wholes, COUNT_OF(wholes)) >= 0) {
            whole_count++;
        } else if (text_find(word, fillers, COUNT_OF(fillers)) < 0) {
            return false;
        }
    }
    return whole_count > 0 || letters > 1 || (label_count > 0 && link_count > 0);
}

bool choice_refers_to_others(const char *choice)
{
    return has_phrase(choice) || names_choices(choice);
}

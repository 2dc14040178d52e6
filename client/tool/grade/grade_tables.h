/* The rows of grades.csv and matches.csv. Each is a JSON object, whose keys are the columns. */
#pragma once

#include "client/tool/class_list.h"
#include "client/tool/grade/gradebook.h"

/* `reports` has an item for each match, or is NULL if the row has no submission. */
json_t *grade_row(const grading_terms_t *terms, const class_row_t *row,
                  const match_report_t *reports);

/* Appends the row as a line, after the header if `csv` is empty. */
void grade_add_csv(bytes_t *csv, json_t *row);

/* Likewise, a line for each match. */
void grade_add_matches_csv(bytes_t *csv, const grading_terms_t *terms,
                           const submission_t *submission, const match_report_t *reports);

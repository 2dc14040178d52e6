#include "client/tool/roster.h"

#include <criterion/criterion.h>
#include <string.h>

/* The students as "name|id|bot;", or the faults, each followed by a semicolon. */
static void expect_roster(const char *file, const char *wanted)
{
    roster_t roster;
    faults_t faults = {0};
    bytes_t got = {0};
    bool done = roster_read(span_of_text(file), true, &roster, &faults);
    for (int32_t i = 0; done && i < roster.count; i++) {
        const student_t *student = &roster.students[i];
        bytes_printf(&got, "%s|%s|%s;", student->name, student->id, student->bot);
    }
    for (int32_t i = 0; i < faults.count; i++) {
        bytes_printf(&got, "%s;", faults.items[i].error.text);
    }
    cr_expect_eq(strcmp(bytes_text(&got), wanted), 0, "got %s", bytes_text(&got));
    bytes_free(&got);
    faults_free(&faults);
    roster_free(&roster);
}

Test(roster, reads_moodles_participants)
{
    expect_roster("\"First name\",Surname,\"ID number\",\"Email address\",Groups,bot\n"
                  "Maximiliane,Musterfrau,007,m@example.edu,A,easy\nBo,Li,8,b@example.edu,B,\n",
                  "Maximiliane M.|007|easy;Bo Li|8|;");
    expect_roster("First name,Last name,ID number,Email address,bot\nBo,Li,,b@example.edu,easy\n",
                  "Bo Li|b@example.edu|easy;");
}

Test(roster, reads_the_gradebook_of_canvas)
{
    expect_roster("Student,ID,SIS User ID,SIS Login ID,Section,Lab (12),Lab (13),bot\n"
                  ",,,,,Manual Posting,,\n    Points Possible,,,,,10,10,\n"
                  "\"Li, Bo\",55,s1001,bli,One,9,,hard\n\"Student, Test\",56,,9f3a,One,,,\n",
                  "Bo Li|s1001|hard;");
}

Test(roster, a_row_of_sums_or_a_note_is_no_student)
{
    expect_roster("name,id,bot\nAda,1,easy\nTotal,1,\n", "Ada|1|easy;");
    expect_roster("name,id,bot\nAda,1,easy\nAs of May,,\n",
                  "line 3: \"As of May\" has no id and no bot; give the student an id, or delete "
                  "the row if it is a note;");
}

Test(roster, a_name_that_is_valid_stays_as_it_was_typed)
{
    expect_roster("name,id,bot\n\"Li, Bo\",1,easy\nTeam 2,2,easy\nAda L,ada,easy\n",
                  "Li, Bo|1|easy;Team 2|2|easy;Ada L|ada|easy;");
}

Test(roster, namesakes_get_names_that_nobody_else_has)
{
    expect_roster("name,id,bot\nSam,1,easy\nSAM,2,easy\nSam 2,3,easy\n",
                  "Sam|1|easy;SAM 3|2|easy;Sam 2|3|easy;");
    expect_roster("name,bot\nAlexandra Example-Long,easy\nAlexandra Example-Short,easy\n",
                  "Alexandra E.||easy;Alexandra E. 2||easy;");
}

Test(roster, neither_an_id_nor_an_address_becomes_part_of_a_name)
{
    expect_roster("name,id,bot\nBo (S1001),s1001,easy\nb@example.edu,7,easy\n1003,1003,easy\n",
                  "Bo|s1001|easy;Student|7|easy;Student 2|1003|easy;");
}

Test(roster, reports_all_faults_in_the_order_of_their_lines)
{
    expect_roster("name,id,bot\nAda,1,easy\nBo,1,easy\n,3,easy\nCy,4,easy,5\nDi,1.2E+11,easy\n"
                  "Ed,,easy\nED,,easy\n",
                  "line 3: the id \"1\" is in line 2 too;line 4: the name is empty;"
                  "line 5: the row has more cells than the header's 3;"
                  "line 6: a spreadsheet has rounded the id to 1.2E+11; format that column as text;"
                  "line 8: two players are called \"ED\", here and in line 7; tell them apart in a "
                  "column named id;");
    expect_roster("Week 3\nNmae,ID,bot\nAda,1,easy\n",
                  "line 2: the header lacks name (or first name and last name); it has \"Nmae\", "
                  "\"ID\", \"bot\";");
}

Test(roster, the_largest_class_may_share_one_long_name)
{
    bytes_t file = {0};
    bytes_add_text(&file, "name,id\n");
    for (int32_t i = 0; i < ROSTER_STUDENTS_MAX; i++) {
        bytes_printf(&file, "Wolfeschlegelsteinhausen Senior,%d\n", i);
    }
    roster_t roster;
    faults_t faults = {0};
    cr_assert(roster_read(bytes_span(&file), false, &roster, &faults));
    cr_expect_str_eq(roster.students[0].name, "Wolfeschlegel S.");
    cr_expect_str_eq(roster.students[ROSTER_STUDENTS_MAX - 1].name, "Wolfeschleg 2000");
    roster_free(&roster);
    bytes_add_text(&file, "One More,x\n");
    cr_expect_not(roster_read(bytes_span(&file), false, &roster, &faults));
    cr_expect(strstr(faults.items[0].error.text, "at most 2000 students"));
    roster_free(&roster);
    faults_free(&faults);
    bytes_free(&file);
}

Test(roster, the_rows_of_canvas_are_no_players_when_the_bot_is_filled_down)
{
    expect_roster("Student,ID,SIS User ID,SIS Login ID,Lab (12),bot\n,,,,Manual Posting,easy\n"
                  "    Points Possible,,,,10,easy\n\"Li, Bo\",55,s1,bli,9,easy\n"
                  "\"Student, Test\",56,,9f3a,,easy\n",
                  "Bo Li|s1|easy;");
    expect_roster("name,bot\nTest Student,easy\n", "Test Student||easy;");
}

Test(roster, a_student_may_lack_the_id_that_the_others_have)
{
    expect_roster("Student,ID,SIS User ID,bot\n\"Li, Bo\",55,s1,easy\n\"Ng, Cy\",56,,\n",
                  "Bo Li|s1|easy;Cy Ng||;");
    expect_roster("name,ID number,email,bot\nAda,1,a@example.edu,easy\nBo,,b@example.edu,easy\n"
                  "Bo,,c@example.edu,\n",
                  "Ada|1|easy;Bo|b@example.edu|easy;Bo 2|c@example.edu|;");
}

Test(roster, name_may_head_one_half_of_the_name)
{
    expect_roster("Name,Surname,bot\nBo,Li,easy\nCy Ng,Ng,easy\n", "Bo Li||easy;Cy Ng||easy;");
    expect_roster("Name;Vorname;Matrikelnummer;bot\nLi;Bo;7;easy\n", "Bo Li|7|easy;");
    expect_roster("Prénom,Nom,\"Numéro d'identification\",bot\nBo,Li,7,easy\n", "Bo Li|7|easy;");
    expect_roster("Nombre,Apellido(s),Número de ID,bot\nBo,Li,7,easy\n", "Bo Li|7|easy;");
}

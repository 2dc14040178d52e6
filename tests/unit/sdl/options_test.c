#include "client/app/options.h"

#include "platform/local_address.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static app_options_t options;
static error_text_t error;

#define PARSE(...) options_parse((char *[]){__VA_ARGS__, NULL}, "ada", &options, &error)

static settings_t settings(void)
{
    settings_t complete;
    cr_assert(match_setup_settings(&options.setup, &complete, &error));
    return complete;
}

Test(options, match_options_alone_only_preset_the_menu)
{
    cr_assert(PARSE("--rounds", "2", "--plain", "--size=800x600"));
    cr_expect_eq(options.opening, OPEN_MENU);
    cr_expect_eq(settings().rounds, 2);
    cr_expect(options.width == 800 && options.height == 600);
}

Test(options, offline_matches_start_at_once_with_bots_in_the_other_seats)
{
    cr_assert(PARSE("--mode", "arcade"));
    cr_expect(options.opening == OPEN_MATCH && options.setup.purpose == PURPOSE_SOLO);

    cr_assert(PARSE("--bot", "hard", "--mode", "versus", "--seats", "4", "--second-name", "bo"));
    cr_expect(options.opening == OPEN_MATCH && options.setup.players == 2);
    cr_expect(settings().bots == 2 && settings().bot_level == BOT_HARD);
}

Test(options, a_host_leaves_seats_for_guests)
{
    cr_assert(PARSE("--host", "--port", "0", "--listen", "127.0.0.1"));
    cr_expect(options.setup.purpose == PURPOSE_HOST && options.setup.port == 0);
    cr_expect_eq(settings().bots, 0);
}

Test(options, the_room_option_comes_before_a_links_room)
{
    cr_assert(PARSE("pacbattle://localhost:7/CLUB", "--watch"));
    cr_expect(options.setup.purpose == PURPOSE_WATCH && options.setup.players == 0);
    cr_expect_str_eq(options.setup.room, "CLUB");
    cr_assert(PARSE("pacbattle://localhost:7/CLUB", "--room", "OTHER"));
    cr_expect_str_eq(options.setup.room, "OTHER");
    cr_expect_str_eq(options.setup.address, "localhost:7");
}

Test(options, the_chosen_transport_reaches_the_address)
{
    address_t address;
    session_options_t session;
    cr_assert(PARSE("localhost", "--plain"));
    options.setup.maze = MAZE_NOT_LISTED;
    cr_assert(match_setup_resolve(&options.setup, NULL, &address, &session, &error));
    cr_expect_eq(address.transport, TRANSPORT_PLAIN);
}

Test(options, wrong_usage_names_its_cause)
{
    cr_expect(!PARSE("--size", "10x10") && strstr(error.text, "--size"));
    cr_expect(!PARSE("--size", "big") && strstr(error.text, "--size"));
    cr_expect(!PARSE("localhost", "--host") && strstr(error.text, "no address"));
    cr_expect(!PARSE("--watch", "--bot", "easy") && strstr(error.text, "--watch"));
    cr_expect(!PARSE("--name", "seventeen letters") && strstr(error.text, "1 to 16"));
    cr_expect(!PARSE("--room", "a") && strstr(error.text, "3 to 16"));
    cr_expect(!PARSE("--mode", "arcade", "--second-name", "bo") && strstr(error.text, "no seat"));
    cr_expect(!PARSE("--name", "bo", "--second-name", "Bo") && strstr(error.text, "different"));
}

Test(options, an_unknown_maze_is_left_to_a_remote_server_and_refused_by_our_own)
{
    maze_list_t maze_list;
    maze_list_fill(&maze_list, NULL);
    cr_assert(PARSE("localhost", "--maze", "theirs"));
    cr_expect(options_find_maze(&options, &maze_list, NULL, &error));
    cr_expect_str_eq(settings().maze, "theirs");

    cr_assert(PARSE("--bot", "easy", "--maze", "theirs"));
    cr_expect_not(options_find_maze(&options, &maze_list, NULL, &error));

    cr_assert(PARSE("--bot", "easy", "--maze", "Random"));
    cr_expect(options_find_maze(&options, &maze_list, NULL, &error));
    cr_expect_eq(maze_list.items[options.setup.maze].origin, ORIGIN_RANDOM);
    maze_list_free(&maze_list);
}

Test(options, a_maze_file_is_brought_as_text_even_under_a_shipped_name)
{
    maze_list_t maze_list;
    bytes_t text = {0};
    maze_list_fill(&maze_list, NULL);
    cr_assert(PARSE("--maze", SOURCE_ROOT "/common/data/mazes/classic.maze"));
    cr_assert(options_find_maze(&options, &maze_list, NULL, &error));
    maze_list_write(&maze_list.items[0], &text);
    cr_expect_eq(text.size, 0);
    maze_list_write(&maze_list.items[options.setup.maze], &text);
    cr_expect_gt(text.size, 28 * 31);

    int32_t count = maze_list.count;
    cr_assert(options_find_maze(&options, &maze_list, NULL, &error));
    cr_expect_eq(maze_list.count, count);
    bytes_free(&text);
    maze_list_free(&maze_list);
}

Test(options, an_entrance_needs_a_server_and_goes_with_no_other)
{
    cr_assert(PARSE("club.example", "--quick"));
    cr_expect(options.setup.entrance == JOIN_QUICK && options.setup.via_lobby);
    cr_assert(PARSE("--host", "--tv"));
    cr_expect(options.setup.entrance == JOIN_TV && !options.setup.via_lobby);
    cr_expect_not(PARSE("--lobby"));
    cr_expect_not(PARSE("club.example", "--lobby", "--quick"));
    cr_expect_not(PARSE("club.example", "--quick", "--room", "CLUB"));
    cr_expect_not(PARSE("club.example", "--tv", "--watch"));
}

Test(local_address, a_real_network_comes_before_a_containers)
{
    cr_expect_gt(local_address_rank("wlan0", "192.168.1.20"),
                 local_address_rank("wlan0", "2001:db8::1"));
    cr_expect_gt(local_address_rank("wlan0", "2001:db8::1"),
                 local_address_rank("docker0", "172.17.0.1"));
    cr_expect_eq(local_address_rank("lo", "127.0.0.1"), 0);
    cr_expect_eq(local_address_rank("eth0", "fe80::1"), 0);
}

Test(options, a_swarm_or_an_arena_starts_at_once_with_a_seat_for_everyone)
{
    cr_assert(PARSE("--mode", "swarm"));
    cr_expect(options.opening == OPEN_MATCH && settings().seats == 1);
    cr_assert(PARSE("--mode", "arena", "--bot", "hard"));
    cr_expect(settings().seats == 2 && settings().bots == 1);
    cr_assert(PARSE("--mode", "arena", "--second-name", "Bo"));
    cr_expect(settings().seats == 2 && settings().bots == 0);
    cr_assert(PARSE("--mode", "swarm", "--host"));
    cr_expect(settings().seats == 2 && settings().bots == 0);
}

Test(options, an_arena_chooses_its_mode_unless_another_was_asked_for)
{
    maze_list_t maze_list;
    maze_list_fill(&maze_list, NULL);
    cr_assert(PARSE("--maze", "Grove") && options_find_maze(&options, &maze_list, NULL, &error));
    cr_expect_eq(settings().mode, MODE_ARENA);
    cr_assert(PARSE("--maze", "grove", "--mode", "battle"));
    cr_expect_not(options_find_maze(&options, &maze_list, NULL, &error));
    cr_expect(strstr(error.text, "--mode arena"));
    maze_list_free(&maze_list);
}

Test(options, a_password_is_only_for_the_server_that_was_named)
{
    setenv("PACBATTLE_PASSWORD", "from outside", true);
    cr_assert(PARSE("pacbattle://localhost:7/CLUB"));
    cr_expect_str_eq(options.setup.password, "from outside");
    cr_expect_str_eq(options.setup.password_server, "localhost:7");
    cr_assert(PARSE("localhost", "--password", "said"));
    cr_expect_str_eq(options.setup.password, "said");
    cr_assert(PARSE("--bot", "easy"));
    cr_expect_str_empty(options.setup.password);
    cr_expect_not(PARSE("--password", "said"));
}

Test(options, a_code_is_for_one_player_on_the_server_that_was_named)
{
    cr_assert(PARSE("club:7", "--code", "ABCD", "--second-name", "Bo", "--second-code", "EFGH"));
    cr_expect_str_eq(options.setup.codes[0], "ABCD");
    cr_expect_str_eq(options.setup.codes[1], "EFGH");
    cr_expect_str_eq(options.setup.codes_server, "club:7");
    cr_expect_not(PARSE("--code", "ABCD"));
    cr_expect_not(PARSE("club", "--second-code", "ABCD"));
    cr_expect_not(PARSE("club", "--code", "ABCD-ABCD-ABCD-ABCD-ABCD-ABCD-ABCD"));
}

Test(options, a_file_manager_may_name_a_replay_by_its_url)
{
    cr_assert(PARSE("file:///home/a%20b/100%25%.replay"));
    cr_expect_str_eq(options.replay, "/home/a b/100%%.replay");
    cr_assert(PARSE("file://localhost/caf%C3%a9"));
    cr_expect_str_eq(options.replay, "/café");
    cr_assert(PARSE("pacbattle://localhost:7/CLUB/"));
    cr_expect_str_eq(options.setup.room, "CLUB");
}

#include "platform/files.h"
#include "server/io/ban_file.h"
#include "server/io/config_file.h"
#include "server/io/ip_text.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

static configuration_t parsed;
static int32_t lines[SETTINGS_MAX];
static error_text_t error;

static bool parse(span_t text)
{
    parsed = configuration_defaults();
    return config_file_parse(text, "etc/x.ini", &parsed, lines, &error);
}

static void expect_same(const configuration_t *a, const configuration_t *b)
{
    for (const setting_t *setting = SETTINGS; setting->name; setting++) {
        cr_expect_arr_eq((const char *)a + setting->offset, (const char *)b + setting->offset,
                         setting->size, "%s", setting->name);
    }
}

static bytes_t read_source(const char *path)
{
    bytes_t file = {0};
    cr_assert(file_read(path, CONFIG_FILE_MAX, &file, &error), "%s", error.text);
    return file;
}

Test(config, the_shipped_file_and_the_manual_have_every_key_and_the_file_its_default)
{
    bytes_t file = read_source(SOURCE_ROOT "/server/pacbattle.ini");
    bytes_t page = read_source(SOURCE_ROOT "/docs/reference/configuration.md");
    cr_assert(parse(bytes_span(&file)), "%s", error.text);
    configuration_t defaults = configuration_defaults();
    expect_same(&parsed, &defaults);
    for (const setting_t *setting = SETTINGS; setting->name; setting++) {
        cr_expect_gt(lines[setting - SETTINGS], 0, "%s", setting->name);
        bytes_t row = {0};
        bytes_printf(&row, "| `%s` | ", setting->name);
        if (setting->kind == SETTING_NUMBER || setting->kind == SETTING_SWITCH) {
            setting_format(setting, &defaults, &row);
            bytes_add_text(&row, " |");
        }
        cr_expect(strstr(bytes_text(&page), bytes_text(&row)), "%s", bytes_text(&row));
        bytes_free(&row);
    }
    bytes_free(&file);
    bytes_free(&page);
}

Test(config, the_sample_of_version_1_reads_the_same_however_it_is_saved)
{
    bytes_t file = read_source(SOURCE_ROOT "/tests/unit/hosting/samples/version1.ini");
    cr_assert(parse(bytes_span(&file)), "%s", error.text);
    bytes_free(&file);
    cr_expect(parsed.port == 2000 && parsed.limits.rooms == 7 && parsed.limits.include_loopback);
    cr_expect_str_eq(parsed.identity.name, "Zoë's club");
    cr_expect_str_eq(parsed.identity.password, "p #1; x");
    cr_expect_str_eq(parsed.quiz, "etc/questions.csv");
    cr_expect(networks_contain(&parsed.http.trusted_proxies, ip_of_v4((uint8_t[]){10, 9, 9, 9})));
    cr_expect_not(
        networks_contain(&parsed.http.trusted_proxies, ip_of_v4((uint8_t[]){11, 1, 2, 3})));

    configuration_t clean = parsed;
    cr_assert(
        parse(span_of_text(
            "\xEF\xBB\xBF[ SERVER ]\r\n  Port: 2000 # why not\r\n\tNAME=Zoë's club  \r\n"
            "  password = \"p #1; x\" ; a comment\r\n\r\n; more\r\n[Quiz]\r\nfile=questions.csv\r\n"
            "[http] ; web\r\ntrusted-proxies = 10.0.0.0/8 2001:DB8::1\r\n"
            "[limits]\r\nrooms = \"7\"\r\ninclude_loopback = TRUE")),
        "%s", error.text);
    expect_same(&parsed, &clean);
}

Test(config, long_lines_and_odd_passwords_stay_whole)
{
    char text[2000];
    snprintf(text, sizeof text,
             "# %0900d port = 1\n[server]\nmotd = %0240d\npassword = a;b#c=\"d\n", 0, 7);
    cr_assert(parse(span_of_text(text)), "%s", error.text);
    cr_expect(strlen(parsed.identity.motd) == 240 && parsed.identity.motd[239] == '7');
    cr_expect_str_eq(parsed.identity.password, "a;b#c=\"d");
    cr_expect_eq(lines[setting_find("server.password", &error) - SETTINGS], 4);
}

Test(config, an_error_names_the_file_the_line_and_the_cause)
{
    static const char *const cases[][2] = {
        {"\n\n[server]\nport = 70000",
         ":4: server.port takes a whole number from 0 to 65535, not \"70000\""},
        {"[server]\nporte = 1", ":2: there is no setting \"server.porte\"; is it server.port?"},
        {"rooms = 1", ":1: there is no setting \"rooms\"; is it limits.rooms?"},
        {"[server]\nport = 1\nport = 2", ":3: server.port is set on line 2 already"},
        {"[server\nport = x", ":1: this is no [section], key = value or comment"},
        {"[server]\nport", ":2: this is no [section]"},
        {"[server]\npassword = open # sesame", ":2: put the value in double quotes"},
        {"[server]\nname = \"open", ":2: a value that starts with a quote"},
        {"[server]\nname = a\x1b[2J", ":2: server.name has a control or invisible character"},
        {"[server]\ndata = ~/x", ":2: server.data cannot start with ~"},
        {"[server]\npublic_address = https://a.example/", ":2: server.public_address takes host,"},
        {"[quiz]\nenabled = maybe", ":2: quiz.enabled takes yes or no"},
        {"[http]\nmetrics_from = 10.0.0.0/33", ":2: http.metrics_from: \"10.0.0.0/33\" is no"},
        {"version = 2\n[new]\nkey = 1", ":1: the file is for a newer"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_expect_not(parse(span_of_text(cases[i][0])), "%s", cases[i][0]);
        cr_expect(strstr(error.text, "etc/x.ini:") && strstr(error.text, cases[i][1]), "%s",
                  error.text);
    }
}

Test(config, a_ban_reads_back_as_it_was_written)
{
    static const char *const cases[][2] = {
        {"192.0.2.7", "address 192.0.2.7"},
        {"::ffff:192.0.2.7", "address 192.0.2.7"},
        {"192.0.2.77/26", "address 192.0.2.64/26"},
        {"2001:db8::5", "address 2001:db8::/64"},
        {"2001:db8::5/128", "address 2001:db8::5/128"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ban_t ban;
        ban_t again;
        bytes_t text = {0};
        cr_assert(ban_parse("address", cases[i][0], &ban, &error));
        ban_format(&ban, &text);
        cr_expect_str_eq(bytes_text(&text), cases[i][1]);
        cr_assert(ban_parse("address", strchr(bytes_text(&text), ' ') + 1, &again, &error));
        cr_expect(network_equal(ban.network, again.network));
        bytes_free(&text);
    }
}

Test(config, the_sample_ban_list_of_version_1_still_bans)
{
    bans_t bans;
    ip_address_t six;
    cr_assert(ban_file_read(SOURCE_ROOT "/tests/unit/hosting/samples/bans1.txt", &bans, &error),
              "%s", error.text);
    cr_expect(bans_cover_name(&bans, "MR RUDE") && !bans_cover_name(&bans, "Mr"));
    cr_expect(bans_cover_ip(&bans, ip_of_v4((uint8_t[]){192, 0, 2, 7})));
    cr_expect_not(bans_cover_ip(&bans, ip_of_v4((uint8_t[]){192, 0, 2, 8})));
    cr_expect(bans_cover_ip(&bans, ip_of_v4((uint8_t[]){198, 51, 100, 9})));
    cr_expect(ip_parse("2001:db8::9", &six) && bans_cover_ip(&bans, six));
    bans_free(&bans);
}

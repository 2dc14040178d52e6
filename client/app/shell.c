#include "client/app/shell.h"

#include <string.h>

#define TOAST_LETTERS_PER_SECOND 25.0

enum { IDLE_SECONDS = 20, POINTER_SLACK = 4 };

error_text_t as_sentence(const char *text)
{
    error_text_t sentence;
    error_set(&sentence, "%s", text);
    size_t word = strspn(text, "abcdefghijklmnopqrstuvwxyz'");
    if (text[0] >= 'a' && text[0] <= 'z' && text[word] == ' ') {
        sentence.text[0] -= 'a' - 'A';
    }
    return sentence;
}

void shell_play_outcome(shell_t *shell, sound_effect_t effect)
{
    shell->sounds[SOUND_SELECT] = false;
    shell->sounds[effect] = true;
}

void shell_toast(shell_t *shell, colour_t colour, const char *text)
{
    shell->toast.words = as_sentence(text);
    shell->toast.colour = colour;
    shell->toast.from_server = false;
    shell->toast.until =
        shell->ui.seconds + TOAST_SECONDS + (double)strlen(text) / TOAST_LETTERS_PER_SECOND;
    if (colour == COLOUR_DANGER) {
        shell_play_outcome(shell, SOUND_ERROR);
    }
}

void shell_announce(shell_t *shell, colour_t colour, const char *text)
{
    shell_toast(shell, colour, text);
    shell->toast.from_server = true;
    shell->toast.until += TOAST_SECONDS;
}

void shell_draw_toast(const shell_t *shell)
{
    double left = shell->toast.until - shell->ui.seconds;
    if (left > 0) {
        widget_notice(&shell->ui, left * 3, shell->toast.colour, shell->toast.words.text);
    }
}

void shell_touch(shell_t *shell)
{
    shell->touched_at = shell->ui.seconds;
    shell->touched_pointer = shell->ui.pointer;
    shell->touched_presses = shell->ui.presses;
}

bool shell_is_idle(shell_t *shell)
{
    const ui_t *ui = &shell->ui;
    if (ui->presses != shell->touched_presses || ui->seconds < shell->toast.until ||
        vec_length(vec_minus(ui->pointer, shell->touched_pointer)) > POINTER_SLACK) {
        shell_touch(shell);
    }
    return ui->seconds - shell->touched_at > IDLE_SECONDS;
}

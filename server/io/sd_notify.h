/* What the server tells systemd, which then holds back admin commands until they can work. */
#pragma once

/* Does nothing unless NOTIFY_SOCKET is set. */
void sd_notify_tell_ready(void);

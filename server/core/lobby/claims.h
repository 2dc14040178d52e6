/* Has the store check a join's claims to its names, and tells the player what came of them. */
#pragma once

#include "server/core/lobby/lobby.h"

/* Whether the player says that they were in a match. Their seat then knows their names. */
bool join_is_returning(const join_t *join);

/* Refuses the member if it returns false. */
bool claims_check_bans(room_member_t *member);

/* Either `on_claimed` follows, or the user is refused. `frame` is the join as it came. */
void claims_ask(lobby_t *lobby, user_t *user, const join_t *join, span_t frame,
                user_answer_fn *on_claimed);

/* Names count against the limit before the store says whether they are new. Otherwise many joins at
 * once could all pass it. */
void claims_refund(peer_t *peer, int32_t paid, const store_claimed_t *claimed);

/* Gives the member the names that are theirs. Refuses the member if it returns false. */
bool claims_take(user_t *user, const join_t *join, const store_claimed_t *claimed);

/* What the player is still to be told of the store's reply, which is too large to keep. */
typedef enum { CLAIMS_UNASKED, CLAIMS_ANSWERED, CLAIMS_WITHHELD, CLAIMS_FAILED } claims_outcome_t;
claims_outcome_t claims_outcome_of(const store_reply_t *reply);

/* Says where a name has changed, or cannot be rated or kept. */
void claims_tell(room_member_t *member, const join_t *join, claims_outcome_t outcome);

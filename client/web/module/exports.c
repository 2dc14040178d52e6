/* What the page calls. */
#include "client/web/module/boundary.h"
#include "protocol/names.h"

EXPORT(same_name) bool same_name(const char *one, const char *other);

bool same_name(const char *one, const char *other)
{
    return names_equal(one, other);
}

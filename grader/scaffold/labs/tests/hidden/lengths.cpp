// Lengths that right-looking code gets wrong. Students see only the descriptions.
#include "checks.h"

CASE("scale", "empty", "no elements") { check_scale(0); }
CASE("scale", "prime", "a prime length of many blocks") { check_scale(40009); }

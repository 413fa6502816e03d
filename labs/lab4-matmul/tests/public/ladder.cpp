#include "checks.h"

FIRST_CASE("naive", "tiny", "m = 2, n = 3, k = 4") { check_product({2, 3, 4}); }
CASE("naive", "wide", "m = 5, n = 70, k = 9") { check_product({5, 70, 9}); }
CASE("naive", "tall", "m = 70, n = 5, k = 9") { check_product({70, 5, 9}); }
CASE("naive", "rings", "m = 72, n = 72, k = 6") { check_rings({72, 72, 6}); }
CASE("naive", "aligned", "m = 64, n = 64, k = 32") { check_product({64, 64, 32}); }
CASE("naive", "uneven", "m = 63, n = 61, k = 31") { check_just_under({64, 64, 32}); }
TIMED_CASE("naive") { time_product(); }

FIRST_CASE("coalesced", "tiny", "m = 2, n = 3, k = 4") { check_product({2, 3, 4}); }
CASE("coalesced", "wide", "m = 5, n = 70, k = 9") { check_product({5, 70, 9}); }
CASE("coalesced", "tall", "m = 70, n = 5, k = 9") { check_product({70, 5, 9}); }
CASE("coalesced", "aligned", "m = 64, n = 64, k = 32") { check_product({64, 64, 32}); }
CASE("coalesced", "uneven", "m = 63, n = 61, k = 31") { check_just_under({64, 64, 32}); }
TIMED_CASE("coalesced") { time_product(); }

FIRST_CASE("tiled", "by-hand", "m = 32, n = 32, k = 32, all zeros but a corner") {
  check_corner({32, 32, 32});
}
CASE("tiled", "one-tile", "m = 32, n = 32, k = 32") { check_product({32, 32, 32}); }
CASE("tiled", "two-steps", "m = 32, n = 32, k = 64") { check_product({32, 32, 64}); }
CASE("tiled", "wide", "m = 32, n = 96, k = 32") { check_product({32, 96, 32}); }
CASE("tiled", "tall", "m = 96, n = 32, k = 64") { check_product({96, 32, 64}); }
CASE("tiled", "aligned", "m = 128, n = 128, k = 64") { check_product({128, 128, 64}); }
TIMED_CASE("tiled") { time_product(); }

FIRST_CASE("ragged", "by-hand", "m = 2, n = 3, k = 4") { check_product({2, 3, 4}); }
CASE("ragged", "one-tile", "m = 16, n = 16, k = 16") { check_product({16, 16, 16}); }
CASE("ragged", "two-steps", "m = 16, n = 16, k = 32") { check_product({16, 16, 32}); }
CASE("ragged", "ragged-k", "m = 16, n = 16, k = 20") { check_product({16, 16, 20}); }
CASE("ragged", "ragged-rows", "m = 20, n = 16, k = 16") { check_product({20, 16, 16}); }
CASE("ragged", "ragged-columns", "m = 16, n = 20, k = 16") { check_product({16, 20, 16}); }
CASE("ragged", "rings", "m = 72, n = 72, k = 22") { check_rings({72, 72, 22}); }
CASE("ragged", "aligned", "m = 128, n = 128, k = 64") { check_product({128, 128, 64}); }
CASE("ragged", "uneven", "m = 127, n = 125, k = 63") { check_just_under({128, 128, 64}); }

FIRST_CASE("register_tiles", "tiny", "m = 2, n = 3, k = 4") { check_product({2, 3, 4}); }
CASE("register_tiles", "one-tile", "m = 64, n = 64, k = 16") { check_product({64, 64, 16}); }
CASE("register_tiles", "two-steps", "m = 64, n = 64, k = 64") { check_product({64, 64, 64}); }
CASE("register_tiles", "ragged", "m = 70, n = 67, k = 21") { check_product({70, 67, 21}); }
CASE("register_tiles", "aligned", "m = 256, n = 256, k = 32") { check_product({256, 256, 32}); }
CASE("register_tiles", "uneven", "m = 255, n = 253, k = 31") { check_just_under({256, 256, 32}); }
TIMED_CASE("register_tiles") { time_product(); }

FIRST_CASE("pipelined", "tiny", "m = 2, n = 3, k = 4") { check_product({2, 3, 4}); }
CASE("pipelined", "one-tile", "m = 128, n = 128, k = 8") { check_product({128, 128, 8}); }
CASE("pipelined", "three-steps", "m = 128, n = 128, k = 24") { check_product({128, 128, 24}); }
CASE("pipelined", "ragged", "m = 70, n = 67, k = 21") { check_product({70, 67, 21}); }
CASE("pipelined", "aligned", "m = 256, n = 256, k = 128") { check_product({256, 256, 128}); }
CASE("pipelined", "uneven", "m = 255, n = 253, k = 31") { check_just_under({256, 256, 32}); }
CASE("pipelined", "skewed", "m = 128, n = 128, k = 16, and no matrix is aligned for float4") {
  check_product({128, 128, 16}, {.a = 1, .b = 2, .c = 3});
}
TIMED_CASE("pipelined") { time_product(); }

// expect: invalid-call warning
// A range is ended twice.
#include <nvtx3/nvToolsExt.h>

#include <cstdio>

int main() {
  nvtxRangePushA("once");
  nvtxRangePop();
#ifndef FIXED
  nvtxRangePop();  // <- here
#endif
  puts("ok");
}

// expect: wrong-device
// flags: --gpus 2
// An event can be recorded only in a stream of its own device.
#include <cstdio>

int main() {
#ifdef FIXED
  cudaSetDevice(1);
#endif
  cudaEvent_t event;
  cudaEventCreate(&event);
  cudaSetDevice(1);
  cudaEventRecord(event);  // <- here
  puts("ok");
}

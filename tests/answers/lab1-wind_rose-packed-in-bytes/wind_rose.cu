// Eight counts share one 64-bit register, so the 256th hour of a wind spills over.
//
// verdict: failed
// cause: outcome failed
constexpr int kDirections = 8;

__global__ void tally_winds(const unsigned char* winds, int* counts, int stations, int hours) {
  const int station = blockIdx.x * blockDim.x + threadIdx.x;
  if (station >= stations) return;

  unsigned long long packed = 0;  // a byte for each direction
  for (int hour = 0; hour < hours; ++hour) packed += 1ull << 8 * winds[hour * stations + station];
  for (int d = 0; d < kDirections; ++d) counts[d * stations + station] = packed >> 8 * d & 255;
}

// Copies that stay inside a stack object: several rows at once, a struct's tail, an array's halves
// and nothing at its end.
#include <array>
#include <cstddef>
#include <cstdio>
struct Packet {
  int id, head[4], body[12];
};

__global__ void count(int* a) { a[threadIdx.x] = threadIdx.x; }

int main() {
  const auto toHost = cudaMemcpyDeviceToHost;
  int* d;
  cudaMalloc(&d, 64 * sizeof(int));
  count<<<1, 64>>>(d);
  bool good = true;
  {
    int few[2];
    cudaMemcpy(few, d, sizeof few, toHost);
    good = good && few[1] == 1;
  }
  {
    int grid[8][8];
    cudaMemcpy(&grid[0][0], d, 3 * sizeof grid[0], toHost);
    cudaMemcpy(grid[3], d + 24, 5 * sizeof grid[0], toHost);
    good = good && grid[2][7] == 23 && grid[7][7] == 63;
    cudaMemcpy2D(&grid[6][4], sizeof grid[0], d, sizeof grid[0], 4 * sizeof(int), 2, toHost);
    good = good && grid[7][7] == 11;
  }
  Packet packet;
  cudaMemcpy(reinterpret_cast<char*>(&packet) + offsetof(Packet, head), d,
             sizeof packet - offsetof(Packet, head), toHost);
  good = good && packet.body[11] == 15;
  cudaMemcpy(&packet.id, d, sizeof packet, toHost);
  good = good && packet.body[11] == 16;

  std::array<int, 32> halves;
  for (int first = 0; first <= 32; first += 16)
    cudaMemcpy(halves.data() + first, d + first, (first < 32 ? 16 : 0) * sizeof(int), toHost);
  cudaFree(d);
  puts(good && halves[31] == 31 ? "ok" : "wrong");
}

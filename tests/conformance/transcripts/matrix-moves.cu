// flags: -arch=sm_90
// ldmatrix, stmatrix and movmatrix, with rows in a scattered order.
#include "transcript.cuh"

constexpr int kWords = 64 * 4;

#define MOVE(name, code)                                                  \
  __global__ void name(u32* memory, u32* lanes) {                         \
    __shared__ __align__(16) u32 tile[kWords];                            \
    for (int i = threadIdx.x; i < kWords; i += 32) tile[i] = memory[i];   \
    __syncwarp();                                                         \
    u32* own = lanes + 4 * threadIdx.x;                                   \
    u32* row = tile + threadIdx.x * 13 % 64 * 4;                          \
    asm volatile(code                                                     \
                 : "+r"(own[0]), "+r"(own[1]), "+r"(own[2]), "+r"(own[3]) \
                 : "r"(in_shared(row)), "l"(row)                          \
                 : "memory");                                             \
    __syncwarp();                                                         \
    for (int i = threadIdx.x; i < kWords; i += 32) memory[i] = tile[i];   \
  }

MOVE(load1, "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%4];")
MOVE(load2, "ldmatrix.sync.aligned.x2.m8n8.shared::cta.b16 {%0, %1}, [%4];")
MOVE(load4, "ldmatrix.sync.aligned.m8n8.x4.b16 {%0, %1, %2, %3}, [%5];")
MOVE(load1_turned, "ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%0}, [%4];")
MOVE(load4_turned, "ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];")
MOVE(store1, "stmatrix.sync.aligned.m8n8.x1.shared.b16 [%4], {%0};")
MOVE(store4, "stmatrix.sync.aligned.m8n8.x4.b16 [%5], {%0, %1, %2, %3};")
MOVE(store2_turned, "stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [%4], {%0, %1};")
MOVE(turn, "movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;")

int main() {
  int number = 0;
  for (const auto kernel :
       {load1, load2, load4, load1_turned, load4_turned, store1, store4, store2_turned, turn}) {
    const DeviceArray<u32> memory(random_words(kWords));
    const DeviceArray<u32> lanes(random_words(4 * 32));
    kernel<<<1, 32>>>(memory, lanes);
    show("memory " + std::to_string(++number), memory);
    show("lanes " + std::to_string(number), lanes);
  }
}

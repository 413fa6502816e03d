// Measures this machine's GPU, and prints its `speeds` for simulator/device/devices.toml.
//
//   nvcc -std=c++17 -O2 -arch=native bench/timing/calibrate.cu -o calibrate && ./calibrate
//
// It takes a few seconds, and about 2 GB of the card's memory. Nothing else should use the card.
#include <algorithm>
#include <cstdio>
#include <vector>

#include "arrays.cuh"
#include "probes.cuh"

namespace {

constexpr size_t kBytes = 1 << 30;  // of each of two arrays
constexpr unsigned kInts = kBytes / sizeof(int);
constexpr int kBlock = 256, kLineInts = 32, kSectorBytes = 32;

int attribute(cudaDeviceAttr which) {
  int value = 0;
  CHECK(cudaDeviceGetAttribute(&value, which, 0));
  return value;
}

struct Card {
  int multiprocessors = attribute(cudaDevAttrMultiProcessorCount);
  int threads = multiprocessors * attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
  int blocks = threads / kBlock;  // that fill it
  unsigned l2_bytes = attribute(cudaDevAttrL2CacheSize);
  double hertz = 1e3 * attribute(cudaDevAttrClockRate);
  int* in = zeros<int>(kInts);
  int* out = zeros<int>(kInts);

  int4* wideIn() const { return reinterpret_cast<int4*>(in); }
  int4* wideOut() const { return reinterpret_cast<int4*>(out); }
};

void print(const char* key, double value) { printf("%s = %.3g\n", key, value); }

// The least of a few tries. Other work comes first, which wakes the clocks and keeps the queue
// full.
template <class Work>
double secondsBetweenEvents(const Card& card, bool empties_l2, Work work) {
  cudaEvent_t start, end;
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&end));
  float least = 1e9;
  for (int attempt = 0; attempt < 6; ++attempt) {
    chainOfPowers<<<card.blocks, kBlock>>>(20'000, 0.5F);
    if (empties_l2)
      readOnce<<<kBytes / 4 / sizeof(int4) / kBlock, kBlock>>>(card.wideOut() +
                                                               kBytes / sizeof(int4) / 4 * 3);
    CHECK(cudaEventRecord(start));
    work();
    CHECK(cudaEventRecord(end));
    CHECK(cudaEventSynchronize(end));
    CHECK(cudaGetLastError());
    float milliseconds = 0;
    CHECK(cudaEventElapsedTime(&milliseconds, start, end));
    least = std::min(least, milliseconds);
  }
  CHECK(cudaEventDestroy(start));
  CHECK(cudaEventDestroy(end));
  return least / 1e3;
}

class Calibration {
 public:
  void run() {
    printLatencies();
    printL2();
    printDram();
    printAtomics();
    printStarts();
    printBus();
  }

 private:
  static constexpr bool kCold = true;

  // Beyond those of an empty launch.
  template <class Work>
  double cycles(Work work, bool empties_l2 = false) const {
    return (secondsBetweenEvents(card_, empties_l2, work) - empty_launch_) * card_.hertz;
  }

  // Of one step of `chainInGlobal`, with so many threads in each multiprocessor.
  double stepCycles(int threads, unsigned stride, int* out, bool empties_l2) const {
    int block = std::min(threads, kBlock), grid = card_.multiprocessors * threads / block;
    unsigned room = empties_l2 ? kInts / 2 : card_.l2_bytes / 4 / sizeof(int);
    int steps = std::min(room / std::max(stride, 1U), 2000U);
    return cycles([&] { chainInGlobal<<<grid, block>>>(steps, stride, card_.in, out); },
                  empties_l2) /
           steps;
  }

  double dramLatency(int threads, int* out) const {
    return stepCycles(threads, card_.multiprocessors * threads, out, kCold) - loop_cycles_;
  }

  void printLatencies() {
    constexpr int kSteps = 16'000;
    auto* self = zeros<long long>(1);
    CHECK(cudaMemcpy(self, &self, sizeof self, cudaMemcpyHostToDevice));
    double l1 = cycles([&] { chainInL1<<<1, 32>>>(kSteps, self); }) / kSteps;
    CHECK(cudaFree(self));
    loop_cycles_ = stepCycles(32, 0, nullptr, false) - l1;
    idle_latency_ = dramLatency(32, nullptr);
    int l2_steps = card_.l2_bytes / 4 / sizeof(int) / kLineInts / 8;

    print("shared_latency", cycles([&] { chainInShared<<<1, 32>>>(kSteps, 0); }) / kSteps);
    print("l1_latency", l1);
    print("l2_latency", cycles([&] {
                          chainInGlobal<<<1, 32>>>(l2_steps, kLineInts, card_.in, nullptr);
                        }) / l2_steps -
                            loop_cycles_);
    print("dram_latency", idle_latency_);
    print("special_latency", cycles([&] { chainOfPowers<<<1, 32>>>(kSteps, 0.5F); }) / kSteps);
    print("double_latency", cycles([&] { chainOfDoubles<<<1, 32>>>(kSteps, 0.5); }) / kSteps);
    // Each of a multiprocessor's warps makes 32 passes in each step.
    double passes = 1000.0 * card_.threads / card_.multiprocessors;
    print("wavefront_cycles",
          cycles([&] { conflictInShared<<<card_.blocks, kBlock>>>(1000, 0); }) / passes);
  }

  // Of a table of `bytes`, a random read misses the share that L2 does not hold. Two sizes tell
  // both how much it holds and what a miss costs.
  void measureRandomReads() {
    constexpr int kReads = 1 << 26;
    auto cyclesPerRead = [&](double bytes) {
      return cycles([&] {
               readAtRandom<<<kReads / kBlock, kBlock>>>(bytes / sizeof(int), card_.in);
             }) /
             kReads;
    };
    double smaller = 2.0 * card_.l2_bytes, larger = kBytes / 2, slower = cyclesPerRead(larger);
    double ratio = cyclesPerRead(smaller) / slower;
    usable_bytes_ = std::min((1 - ratio) / (1 / smaller - ratio / larger), 1.0 * card_.l2_bytes);
    random_miss_cycles_ = slower / (1 - usable_bytes_ / larger);
  }

  void printL2() {
    constexpr int kSteps = 200;
    unsigned ints = card_.l2_bytes / 6 / sizeof(int) / kLineInts * kLineInts, wides = ints / 4;
    double accesses = 1.0 * kSteps * card_.threads,
           wide_sectors = accesses * sizeof(int4) / kSectorBytes;
    dim3 grid = card_.blocks;
    measureRandomReads();
    print("l2_usable_bytes", usable_bytes_);
    print("l2_reads_per_cycle", accesses / cycles([&] {
                                  readRound<<<grid, kBlock>>>(kSteps, kLineInts, ints, card_.in);
                                }));
    print("l2_read_sectors_per_cycle",
          wide_sectors /
              cycles([&] { readRound<<<grid, kBlock>>>(kSteps, 1, wides, card_.wideIn()); }));
    // A whole line is five packets, and a lone word is two.
    print("l2_write_packets_per_cycle",
          1.25 * wide_sectors /
              cycles([&] { writeRound<<<grid, kBlock>>>(kSteps, 1, wides, card_.wideOut()); }));
    print("l2_partial_packets_per_cycle",
          2 * accesses /
              cycles([&] { writeRound<<<grid, kBlock>>>(kSteps, kLineInts, ints, card_.out); }));
  }

  // Latency grows by `queue * u / (1 - u)`, where `u` is the share of the peak that is in use.
  double queueCycles(int threads, int* out, double peak) const {
    double latency = dramLatency(threads, out),
           bytes = card_.multiprocessors * threads * sizeof(int) * (out != nullptr ? 2 : 1);
    double busy = bytes / (latency + loop_cycles_) / peak;
    return std::max((latency - idle_latency_) * (1 - busy) / busy, 0.0);
  }

  // A card with slow memory needs fewer threads to keep it busy.
  int threadsToLoad(double share, double bytes_per_cycle) const {
    int threads = share * bytes_per_cycle * idle_latency_ / sizeof(int) / card_.multiprocessors;
    int unit = threads > kBlock ? kBlock : 32;
    return std::clamp(threads / unit * unit, 32, card_.threads / card_.multiprocessors);
  }

  void printDram() const {
    int grid = kBytes / 2 / sizeof(int4) / kBlock, steps = kInts / 2 / kLineInts / card_.threads;
    double reading = cycles([&] { readOnce<<<grid, kBlock>>>(card_.wideIn()); }, kCold);
    double writing = cycles([&] { writeOnce<<<grid, kBlock>>>(card_.wideOut()); }, kCold);
    double plain = kBytes / (reading + writing);
    double mixed =
        kBytes /
        cycles([&] { copyOnce<<<grid, kBlock>>>(card_.wideIn(), card_.wideOut()); }, kCold);
    double strided = cycles(
        [&] { readRound<<<card_.blocks, kBlock>>>(steps, kLineInts, kInts, card_.in); }, kCold);
    print("dram_bytes_per_second", plain * card_.hertz);
    print("dram_mixed_bytes_per_second", mixed * card_.hertz);
    print("dram_strided_line_bytes", plain * strided / steps / card_.threads);
    print("dram_random_line_bytes", plain * random_miss_cycles_);
    print("dram_read_queue_cycles", queueCycles(threadsToLoad(0.9, plain), nullptr, plain));
    print("dram_mixed_queue_cycles", queueCycles(threadsToLoad(0.5, mixed), card_.out, mixed));
  }

  void printAtomics() const {
    constexpr int kFew = 1 << 20, kMany = 1 << 24;
    auto* floats = reinterpret_cast<float*>(card_.out);
    unsigned spread = card_.l2_bytes / 8 / sizeof(int);
    print("atomic_cycles",
          cycles([&] { addAtRandom<<<kFew / kBlock, kBlock>>>(1, 0, card_.out); }) / kFew);
    print("float_atomic_cycles",
          cycles([&] { addAtRandom<<<kFew / kBlock, kBlock>>>(1, 0.0F, floats); }) / kFew);
    print("atomics_per_cycle",
          kMany / cycles([&] { addAtRandom<<<kMany / kBlock, kBlock>>>(spread, 0, card_.out); }));
  }

  void printStarts() const {
    constexpr int kEach = 1000, kCyclesOfAnEmptyKernel = 12;
    int grid = kEach * card_.multiprocessors,
        shared = attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
    print("block_start_cycles", cycles([&] { nothing<<<grid, 32>>>(); }) / kEach);
    // A block that takes all the shared memory has its multiprocessor to itself.
    CHECK(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, shared));
    print("block_turnaround_cycles",
          cycles([&] { nothing<<<grid, 32, shared>>>(); }) / kEach - kCyclesOfAnEmptyKernel);
    auto many = [] {
      for (int launch = 0; launch < 21; ++launch) nothing<<<1, 32>>>();
    };
    print("launch_seconds", cycles(many) / card_.hertz / 20);
  }

  void printBus() const {
    constexpr size_t kCopied = 64 << 20;
    auto rate = [&](void* host) {
      return 2 * kCopied / secondsBetweenEvents(card_, false, [&] {
               CHECK(cudaMemcpy(card_.out, host, kCopied, cudaMemcpyHostToDevice));
               CHECK(cudaMemcpy(host, card_.out, kCopied, cudaMemcpyDeviceToHost));
             });
    };
    void* pinned = nullptr;
    CHECK(cudaMallocHost(&pinned, kCopied));
    print("pinned_bytes_per_second", rate(pinned));
    CHECK(cudaFreeHost(pinned));
    print("pageable_bytes_per_second", rate(std::vector<char>(kCopied).data()));
  }

  const Card card_{};
  const double empty_launch_ = secondsBetweenEvents(card_, false, [] { nothing<<<1, 32>>>(); });
  double loop_cycles_ = 0;  // of a step of `chainInGlobal`, beyond its load
  double idle_latency_ = 0;
  double usable_bytes_ = 0;
  double random_miss_cycles_ = 0;
};

}  // namespace

int main() { Calibration().run(); }

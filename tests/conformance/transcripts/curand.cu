// flags: -arch=sm_90 -lcurand
// cuRAND's host and device APIs. Normal numbers come from approximate instructions, so only their
// rounded sums are shown.
#include <curand.h>
#include <curand_kernel.h>

#include "transcript.cuh"

constexpr int kCount = 6000, kThreads = 32, kEach = 8;

template <class T>
void show_sums(const std::string& name, const DeviceArray<T>& array) {
  double sum = 0, weighted = 0;
  const std::vector<T> values = array.read();
  for (size_t i = 0; i < values.size(); ++i) sum += values[i], weighted += values[i] * (i % 7);
  std::printf("%s: %.0f %.0f %.3f\n", name.c_str(), sum, weighted, static_cast<double>(values[1]));
}

void host_api(const std::string& name, curandRngType_t type) {
  const bool is_quasi = type >= CURAND_RNG_QUASI_DEFAULT;
  const DeviceArray<u32> words(kCount);
  const DeviceArray<float> floats(kCount);
  const DeviceArray<double> doubles(kCount);
  cudaStream_t stream = nullptr;
  cudaStreamCreate(&stream);
  curandGenerator_t generator = nullptr;
  SHOW_STATUS(curandCreateGenerator(&generator, type));
  curandSetStream(generator, stream);
  if (is_quasi) SHOW_STATUS(curandSetQuasiRandomGeneratorDimensions(generator, 3));
  if (!is_quasi) SHOW_STATUS(curandSetPseudoRandomGeneratorSeed(generator, 77));
  if (type != CURAND_RNG_PSEUDO_MTGP32 && type != CURAND_RNG_PSEUDO_MT19937) {
    SHOW_STATUS(curandSetGeneratorOffset(generator, 5));
  }
  if (type >= CURAND_RNG_QUASI_SOBOL64) {
    curandGenerateLongLong(generator, reinterpret_cast<u64*>(words.get()), kCount / 2);
  } else {
    curandGenerate(generator, words, kCount);
  }
  show(name + " words", words);
  curandGenerateUniform(generator, floats, kCount - 3);
  show(name + " uniform", floats);
  curandGenerateUniformDouble(generator, doubles, kCount);
  show(name + " uniform doubles", doubles);
  curandGenerateNormal(generator, floats, kCount, 1, 2);
  show_sums(name + " normal", floats);
  curandGenerateNormalDouble(generator, doubles, kCount, 1, 2);
  show_sums(name + " normal doubles", doubles);
  curandGenerateLogNormal(generator, floats, kCount, 0, 0.5);
  show_sums(name + " log-normal", floats);
  curandGenerateLogNormalDouble(generator, doubles, kCount, 0, 0.5);
  show_sums(name + " log-normal doubles", doubles);
  for (const double lambda : {4.5, 300.0}) {
    curandGeneratePoisson(generator, words, kCount, lambda);
    show(name + " Poisson", words);
  }
  SHOW_STATUS(curandDestroyGenerator(generator));
  cudaStreamDestroy(stream);
}

struct Results {
  u32* words;
  float* normals;
  double* doubles;
};

template <class State>
__device__ void draw(State& state, Results out) {
  for (int i = threadIdx.x * kEach; i < (threadIdx.x + 1) * kEach; i += 2) {
    out.words[i] = curand(&state) ^ __float_as_uint(curand_uniform(&state));
    out.words[i + 1] = curand_poisson(&state, 3) + 100 * curand_poisson(&state, 200);
    out.normals[i] = curand_normal(&state);
    out.normals[i + 1] = curand_log_normal(&state, 0, 0.5);
    out.doubles[i] = curand_normal_double(&state);
    out.doubles[i + 1] = curand_uniform_double(&state);
  }
}

template <class State>
__global__ void pseudorandom(Results out) {
  State state;
  curand_init(1234, threadIdx.x, 3, &state);
  draw(state, out);
}

__global__ void sobol(curandDirectionVectors32_t* directions, Results out) {
  curandStateSobol32_t state;
  curand_init(directions[threadIdx.x], 9, &state);
  draw(state, out);
}

template <class Launch>
void device_api(const std::string& name, Launch launch) {
  const DeviceArray<u32> words(kThreads * kEach);
  const DeviceArray<float> normals(kThreads * kEach);
  const DeviceArray<double> doubles(kThreads * kEach);
  launch(Results{words, normals, doubles});
  show(name + " in a kernel: words", words);
  show_sums(name + " in a kernel: floats", normals);
  show_sums(name + " in a kernel: doubles", doubles);
}

int main() {
  host_api("XORWOW", CURAND_RNG_PSEUDO_DEFAULT);
  host_api("Philox", CURAND_RNG_PSEUDO_PHILOX4_32_10);
  host_api("MRG32k3a", CURAND_RNG_PSEUDO_MRG32K3A);
  host_api("MTGP32", CURAND_RNG_PSEUDO_MTGP32);
  host_api("MT19937", CURAND_RNG_PSEUDO_MT19937);
  host_api("Sobol32", CURAND_RNG_QUASI_SOBOL32);
  host_api("scrambled Sobol64", CURAND_RNG_QUASI_SCRAMBLED_SOBOL64);

  device_api("XORWOW", [](Results out) { pseudorandom<curandState><<<1, kThreads>>>(out); });
  device_api("Philox",
             [](Results out) { pseudorandom<curandStatePhilox4_32_10_t><<<1, kThreads>>>(out); });
  device_api("MRG32k3a",
             [](Results out) { pseudorandom<curandStateMRG32k3a><<<1, kThreads>>>(out); });
  curandDirectionVectors32_t* table = nullptr;
  SHOW_STATUS(curandGetDirectionVectors32(&table, CURAND_DIRECTION_VECTORS_32_JOEKUO6));
  const DeviceArray<u32> directions(
      made<u32>(kThreads * 32, [&](size_t i) { return table[i / 32][i % 32]; }));
  device_api("Sobol32", [&](Results out) {
    sobol<<<1, kThreads>>>(reinterpret_cast<curandDirectionVectors32_t*>(directions.get()), out);
  });
}

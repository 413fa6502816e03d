// Option prices: Black-Scholes in double and float, Monte Carlo with exact and fast functions.
#include "../arrays.cuh"

constexpr int kOptions = 1 << 24, kSimulated = 1 << 19, kPaths = 256, kBlock = 256;
constexpr float kRate = 0.02f, kVolatility = 0.3f, kTwoPi = 6.2831853f;

template <class T>
__device__ T callPrice(T spot, T strike, T years) {
  T spread = kVolatility * sqrt(years), scale = T(-0.7071067811865476);
  T d1 = (log(spot / strike) + kRate * years) / spread + spread / 2, d2 = d1 - spread;
  return (spot * erfc(scale * d1) - strike * exp(-kRate * years) * erfc(scale * d2)) / 2;
}

extern "C" __global__ void black_scholes_double(const float* spot, const float* strike,
                                                const float* years, float* price, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) price[i] = callPrice<double>(spot[i], strike[i], years[i]);
}

extern "C" __global__ void black_scholes_float(const float* spot, const float* strike,
                                               const float* years, float* price, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) price[i] = callPrice<float>(spot[i], strike[i], years[i]);
}

// Returns a float in (0, 1].
__device__ float draw(unsigned& state) {
  state = state * 1664525u + 1013904223u;
  return ((state >> 8) + 1) * 0x1p-24f;
}

template <bool kFast>
__device__ float simulate(float spot, float strike, float years, unsigned state, int paths) {
  float spread = kVolatility * sqrtf(years), drift = kRate * years - spread * spread / 2, sum = 0;
  for (int path = 0; path < paths; path++) {
    float u = draw(state), angle = kTwoPi * draw(state);
    // The fast logarithm can be slightly positive just below 1.
    float normal =
        kFast ? sqrtf(fabsf(2 * __logf(u))) * __cosf(angle) : sqrtf(-2 * logf(u)) * cosf(angle);
    float growth = drift + spread * normal;
    sum += fmaxf(spot * (kFast ? __expf(growth) : expf(growth)) - strike, 0);
  }
  return expf(-kRate * years) * sum / paths;
}

extern "C" __global__ void monte_carlo_float(const float* spot, const float* strike,
                                             const float* years, float* price, int n, int paths) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) price[i] = simulate<false>(spot[i], strike[i], years[i], i * 2654435761u, paths);
}

extern "C" __global__ void monte_carlo_fast(const float* spot, const float* strike,
                                            const float* years, float* price, int n, int paths) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) price[i] = simulate<true>(spot[i], strike[i], years[i], i * 2654435761u, paths);
}

int main() {
  float* spot = randomFloats(kOptions, 50, 150);
  float* strike = randomFloats(kOptions, 50, 150);
  float* years = randomFloats(kOptions, 0.25f, 5);
  float* price = zeros<float>(kOptions);
  black_scholes_double<<<kOptions / kBlock, kBlock>>>(spot, strike, years, price, kOptions);
  black_scholes_float<<<kOptions / kBlock, kBlock>>>(spot, strike, years, price, kOptions);
  monte_carlo_float<<<kSimulated / kBlock, kBlock>>>(spot, strike, years, price, kSimulated,
                                                     kPaths);
  monte_carlo_fast<<<kSimulated / kBlock, kBlock>>>(spot, strike, years, price, kSimulated, kPaths);
  finish(spot, strike, years, price);
}

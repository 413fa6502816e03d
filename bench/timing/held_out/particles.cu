// Moving particles: an array of structs, a struct of arrays, and a struct of arrays read as float4.
#include "../arrays.cuh"

constexpr int kCount = 6 << 20, kBlock = 256;
constexpr float kStep = 0.01f;

struct Particle {
  float x, y, z, vx, vy, vz, mass, charge;
};

struct Particles {
  const float *x, *y, *z, *vx, *vy, *vz;
};

struct Position {
  float x, y, z;
};

extern "C" __global__ void particles_structs(const Particle* in, Position* out, float dt, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  out[i].x = in[i].x + dt * in[i].vx;
  out[i].y = in[i].y + dt * in[i].vy;
  out[i].z = in[i].z + dt * in[i].vz;
}

extern "C" __global__ void particles_arrays(Particles in, float* x, float* y, float* z, float dt,
                                            int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  x[i] = in.x[i] + dt * in.vx[i];
  y[i] = in.y[i] + dt * in.vy[i];
  z[i] = in.z[i] + dt * in.vz[i];
}

__device__ void advanceFour(const float* position, const float* velocity, float* out, float dt,
                            int i) {
  float4 p = reinterpret_cast<const float4*>(position)[i];
  float4 v = reinterpret_cast<const float4*>(velocity)[i];
  reinterpret_cast<float4*>(out)[i] =
      make_float4(p.x + dt * v.x, p.y + dt * v.y, p.z + dt * v.z, p.w + dt * v.w);
}

extern "C" __global__ void particles_float4(Particles in, float* x, float* y, float* z, float dt,
                                            int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n / 4) return;
  advanceFour(in.x, in.vx, x, dt, i);
  advanceFour(in.y, in.vy, y, dt, i);
  advanceFour(in.z, in.vz, z, dt, i);
}

int main() {
  // Both layouts view the same random floats, which halves the memory.
  float* in = randomFloats(8 * kCount);
  float* out = zeros<float>(3 * kCount);
  Particles arrays{
      in, in + kCount, in + 2 * kCount, in + 3 * kCount, in + 4 * kCount, in + 5 * kCount};
  float *x = out, *y = out + kCount, *z = out + 2 * kCount;
  particles_structs<<<kCount / kBlock, kBlock>>>(reinterpret_cast<Particle*>(in),
                                                 reinterpret_cast<Position*>(out), kStep, kCount);
  particles_arrays<<<kCount / kBlock, kBlock>>>(arrays, x, y, z, kStep, kCount);
  particles_float4<<<kCount / 4 / kBlock, kBlock>>>(arrays, x, y, z, kStep, kCount);
  finish(in, out);
}

// flags: -arch=sm_75
// Surfaces of each shape and element size, read and written past their edges; copies of arrays.
#include "transcript.cuh"

constexpr int kWidth = 12, kHeight = 6, kDepth = 6;
constexpr int kThreads = (kWidth + 4) * (kHeight + 2);

enum class Shape { D1, D2, D3, Layered1, Layered2, Cube };

template <class T, cudaSurfaceBoundaryMode kEdges>
__global__ void read(cudaSurfaceObject_t surface, Shape shape, T* out) {
  const int i = threadIdx.x, x = (i % (kWidth + 4) - 2) * static_cast<int>(sizeof(T));
  const int y = i / (kWidth + 4) - 1, z = i % kDepth;
  if (shape == Shape::D1) out[i] = surf1Dread<T>(surface, x, kEdges);
  if (shape == Shape::D2) out[i] = surf2Dread<T>(surface, x, y, kEdges);
  if (shape == Shape::D3) out[i] = surf3Dread<T>(surface, x, y, i % 9 - 1, kEdges);
  if (shape == Shape::Layered1) out[i] = surf1DLayeredread<T>(surface, x, z, kEdges);
  if (shape == Shape::Layered2) out[i] = surf2DLayeredread<T>(surface, x, y, z, kEdges);
  if (shape == Shape::Cube) out[i] = surfCubemapread<T>(surface, x, y, z, kEdges);
}

template <class T>
__global__ void write(cudaSurfaceObject_t surface, Shape shape, const T* in) {
  constexpr auto kEdges = cudaBoundaryModeZero;
  const int i = threadIdx.x, x = (i % (kWidth + 4) - 2) * static_cast<int>(sizeof(T));
  const int y = i / (kWidth + 4) - 1, z = i % kDepth;
  if (shape == Shape::D1 && y == 0) surf1Dwrite(in[i], surface, x, kEdges);
  if (shape == Shape::D2) surf2Dwrite(in[i], surface, x, y, kEdges);
  if (shape == Shape::D3) surf3Dwrite(in[i], surface, x, y, i % 9 - 1, kEdges);
  if (shape == Shape::Layered1 && y == 0) surf1DLayeredwrite(in[i], surface, x, z, kEdges);
  if (shape == Shape::Layered2) surf2DLayeredwrite(in[i], surface, x, y, z, kEdges);
  if (shape == Shape::Cube) surfCubemapwrite(in[i], surface, x, y, z, kEdges);
}

template <class T>
void run(const std::string& name, Shape shape, cudaExtent extent, unsigned flags = 0) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
  cudaResourceDesc resource{cudaResourceTypeArray};
  cudaArray_t& array = resource.res.array.array;
  cudaMalloc3DArray(&array, &format, extent, flags | cudaArraySurfaceLoadStore);
  extent = {extent.width, extent.height == 0 ? 1 : extent.height,
            extent.depth == 0 ? 1 : extent.depth};
  std::vector<u32> texels =
      random_words(extent.width * extent.height * extent.depth * sizeof(T) / 4);
  const cudaPitchedPtr host =
      make_cudaPitchedPtr(texels.data(), extent.width * sizeof(T), extent.width, extent.height);
  const cudaMemcpy3DParms there{nullptr, {}, host, array, {}, {}, extent, cudaMemcpyHostToDevice};
  const cudaMemcpy3DParms back{array, {}, {}, nullptr, {}, host, extent, cudaMemcpyDeviceToHost};
  cudaMemcpy3D(&there);

  cudaSurfaceObject_t surface = 0;
  cudaCreateSurfaceObject(&surface, &resource);
  const DeviceArray<T> values(kThreads);
  read<T, cudaBoundaryModeZero><<<1, kThreads>>>(surface, shape, values);
  show(name + " zero", values);
  read<T, cudaBoundaryModeClamp><<<1, kThreads>>>(surface, shape, values);
  show(name + " clamp", values);
  const DeviceArray<u32> fresh(random_words(kThreads * sizeof(T) / 4));
  write<<<1, kThreads>>>(surface, shape, reinterpret_cast<const T*>(fresh.get()));
  cudaMemcpy3D(&back);
  show(name + " written", texels);
  cudaDestroySurfaceObject(surface);
  cudaFreeArray(array);
}

void copy_between_arrays() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<u32>();
  cudaArray_t first = nullptr, second = nullptr;
  std::vector<u32> texels = random_words(8 * 6);
  const DeviceArray<u32> plain(random_words(8 * 6));
  SHOW_STATUS(cudaMallocArray(&first, &format, 8, 6));
  SHOW_STATUS(cudaMallocArray(&second, &format, 8, 6));
  SHOW_STATUS(cudaMemcpy2DToArray(first, 0, 0, texels.data(), 32, 32, 6, cudaMemcpyHostToDevice));
  SHOW_STATUS(cudaMemcpy2DToArrayAsync(second, 0, 0, plain, 32, 32, 6, cudaMemcpyDeviceToDevice));
  SHOW_STATUS(cudaMemcpy2DArrayToArray(second, 8, 1, first, 4, 2, 12, 3));
  SHOW_STATUS(cudaMemcpyToArray(second, 24, 3, texels.data(), 60, cudaMemcpyHostToDevice));
  SHOW_STATUS(
      cudaMemcpy2DFromArray(texels.data(), 32, second, 0, 0, 32, 6, cudaMemcpyDeviceToHost));
  show("rectangles", texels);
  SHOW_STATUS(cudaMemcpyFromArray(texels.data(), first, 0, 1, 100, cudaMemcpyDefault));
  show("rows", texels);
  SHOW_STATUS(cudaFreeArray(first));
  SHOW_STATUS(cudaFreeArray(second));
}

int main() {
  run<float>("1D", Shape::D1, {kWidth, 0, 0});
  run<u8>("2D bytes", Shape::D2, {kWidth, kHeight, 0});
  run<uchar4>("2D uchar4", Shape::D2, {kWidth, kHeight, 0});
  run<short2>("2D short2", Shape::D2, {kWidth, kHeight, 0});
  run<float4>("2D float4", Shape::D2, {kWidth, kHeight, 0});
  run<int2>("3D", Shape::D3, {kWidth, kHeight, kDepth});
  run<u16>("1D layers", Shape::Layered1, {kWidth, 0, kDepth}, cudaArrayLayered);
  run<float>("2D layers", Shape::Layered2, {kWidth, kHeight, kDepth}, cudaArrayLayered);
  run<float>("cube", Shape::Cube, {kWidth, kWidth, 6}, cudaArrayCubemap);
  copy_between_arrays();
}

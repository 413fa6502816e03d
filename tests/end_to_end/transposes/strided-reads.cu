// One thread for each element of the output, so that it is the reads that stride.
//
// verdict: partial
// cause: budget coalesced-reads
// cause: budget banks
__global__ void flip(const float* in, float* out, int rows, int cols) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= rows * cols) return;
  const float value = in[index % rows * cols + index / rows];  // <- here
  out[index] = value;
}

void transpose(const float* in, float* out, int rows, int cols) {
  flip<<<rows * cols / 256 + 1, 256>>>(in, out, rows, cols);
}

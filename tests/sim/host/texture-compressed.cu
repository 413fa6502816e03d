// expect: unsupported
// Compressed texels are refused by name.
int main() {
  const cudaChannelFormatDesc format{8, 8, 8, 8, cudaChannelFormatKindUnsignedBlockCompressed1};
  cudaArray_t image;
  cudaMallocArray(&image, &format, 16, 16);  // <- here
}

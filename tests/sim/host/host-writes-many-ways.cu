// Managed and pinned memory count as written after memset, fread, strcpy, runs of every byte value
// and padded structs.
#include <cstdio>
#include <cstring>
const int N = 256, RUN = 16;
struct alignas(16) Record {
  char tag;
  double weight;
};
struct Input {
  int zeros[N], fromFile[N];
  unsigned char runs[N][RUN];
  char text[32];
  Record records[N];
};

__global__ void check(const Input* in, Record* copies, int* wrong) {
  int t = threadIdx.x, length = 0;
  Record record = in->records[t];
  copies[t] = record;
  while (in->text[length]) length++;
  bool good = in->zeros[t] == 0 && in->fromFile[t] == t && length == 5 && record.tag == 'r' &&
              record.weight == t;
  for (int k = 0; k < RUN; k++) good = good && in->runs[t][k] == t;
  if (!good) atomicAdd(wrong, 1);
}

bool fill(Input* in) {
  FILE* file = tmpfile();
  if (!file) return false;
  for (int i = 0; i < N; i++) fwrite(&i, sizeof i, 1, file);
  rewind(file);
  size_t got = fread(in->fromFile, sizeof(int), N, file);
  fclose(file);
  memset(in->zeros, 0, sizeof in->zeros);
  strcpy(in->text, "hello");
  for (int i = 0; i < N; i++) {
    memset(in->runs[i], i, RUN);
    in->records[i].tag = 'r';
    in->records[i].weight = i;
  }
  return got == N;
}

int main() {
  Input *managed, *pinned;
  Record* d_copies;
  int *d_wrong, wrong;
  cudaMallocManaged(&managed, sizeof(Input));
  cudaHostAlloc(&pinned, sizeof(Input), cudaHostAllocMapped);
  if (!fill(managed) || !fill(pinned)) return 1;
  cudaMalloc(&d_copies, N * sizeof(Record));
  cudaMalloc(&d_wrong, sizeof wrong);
  cudaMemset(d_wrong, 0, sizeof wrong);
  check<<<1, N>>>(managed, d_copies, d_wrong);
  check<<<1, N>>>(pinned, d_copies, d_wrong);
  cudaMemcpy(&wrong, d_wrong, sizeof wrong, cudaMemcpyDeviceToHost);
  cudaFree(managed);
  cudaFreeHost(pinned);
  cudaFree(d_copies);
  cudaFree(d_wrong);
  puts(wrong == 0 ? "ok" : "wrong");
}

// expect: invalid-copy
// The copy starts at a stack matrix's second row but still takes the whole matrix's size.
#include <cstdio>
const int ROWS = 6, COLUMNS = 8;

int main() {
  int table[ROWS][COLUMNS], *d, first;
  for (int r = 0; r < ROWS; r++)
    for (int c = 0; c < COLUMNS; c++) table[r][c] = r * COLUMNS + c;
  cudaMalloc(&d, sizeof table);
#ifdef FIXED
  cudaMemcpy(d, table[1], sizeof table - sizeof table[0], cudaMemcpyHostToDevice);
#else
  cudaMemcpy(d, table[1], sizeof table, cudaMemcpyHostToDevice);  // <- here
#endif
  cudaMemcpy(&first, d, sizeof first, cudaMemcpyDeviceToHost);
  cudaFree(d);
  puts(first == COLUMNS ? "ok" : "wrong");
}

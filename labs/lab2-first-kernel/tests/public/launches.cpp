#include "launches.h"

#include "checks.h"

void run_add_vectors(int blocks, int threads, int n) {
  auto a = input<float>("a", n, uniform(0.0F, 1.0F));
  auto b = input<float>("b", n, uniform(0.0F, 1.0F));
  auto sum = output<float>("sum", n);
  student::add_vectors.launch(blocks, threads)(a, b, sum, n);
  record("spare_threads", measured("threads") - measured("writing_threads"));
  record("missed_elements", n - measured("outputs_by_kernels"));
}

// Returns the warp instructions that it took.
double run_hash_equal_words(int count) {
  constexpr int kLength = 20;
  const double before = measured("warp_instructions");
  auto text = input<unsigned char>("text", {count, kLength}, uniform<unsigned char>('a', 'z'));
  auto hashes = output<unsigned>("hashes", count);
  student::hash_equal_words.launch(1, count)(text, hashes, kLength);
  expect_written_once(hashes);
  return measured("warp_instructions") - before;
}

void compare_with_one_word(int count) {
  const double one = run_hash_equal_words(1);
  record("times_one_word", run_hash_equal_words(count) / one);
}

CASE("launches", "rounded-up", "enough blocks") {
  const int n = asked("n");
  const int block = asked("block");
  run_add_vectors((n + block - 1) / block, block, n);
}
CASE("launches", "rounded-down", "one block too few") {
  run_add_vectors(asked("n") / asked("block"), asked("block"), asked("n"));
}
CASE("launches", "odd-blocks", "blocks that are not whole warps") {
  run_add_vectors(asked("blocks"), asked("block"), asked("blocks") * asked("block"));
}
CASE("launches", "one-block", "a thread for each element") {
  run_add_vectors(1, asked("n"), asked("n"));
}
CASE("launches", "words", "a thread for each word") { compare_with_one_word(asked("words")); }

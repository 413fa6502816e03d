#include "hashes.h"

#include <vector>

#include "checks.h"

void check_hash_words(int count, int shortest, int longest) {
  std::vector<int> offsets = {0};
  while (std::ssize(offsets) <= count) {
    offsets.push_back(offsets.back() + case_random().between(shortest, longest));
  }
  auto text = input<char>("d_text", offsets.back(), uniform<char>('a', 'z'));
  auto starts = input<int>("d_starts", count + 1, [&](Index i) { return offsets[i]; });
  auto hashes = output<unsigned>("d_hashes", count);

  student::hash_words(text, starts, hashes, count);

  expect_equal(hashes, [&](Index word) {
    unsigned hash = 2166136261U;
    for (int k = offsets[word]; k < offsets[word + 1]; ++k) hash = (hash ^ text(k)) * 16777619U;
    return hash;
  });
}

FIRST_CASE("hashes", "by-hand", "2 words of one letter") { check_hash_words(2, 1, 1); }
CASE("hashes", "one", "one word") { check_hash_words(1, 8, 8); }
CASE("hashes", "few", "5 words of different lengths") { check_hash_words(5, 2, 12); }

CASE("hashes", "many", "100000 words") {
  // A trial run, because a launch for each of 100,000 words would only end in a timeout.
  check_hash_words(100, 2, 12);
  expect(measured("launches") < 50,
         "it made a launch for nearly every word. Launches run one after another, and each costs"
         " microseconds: make one launch, with a thread for each word");
  check_hash_words(100'000, 2, 12);
}

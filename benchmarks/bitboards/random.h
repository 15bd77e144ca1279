/* What the bitboard programs share. Each plays whole games at random, one for each seed. */

#include <stdint.h>
#ifdef __BMI2__
#include <immintrin.h>
#endif

/* Plays the games with the `count` seeds from `first`. Adds each to `results`, by who has won
   (the first player, the second, or nobody), and gives how many moves were made. */
uint64_t play(uint64_t first, uint64_t count, uint64_t results[3]);

/* SplitMix64. */
static inline uint64_t next_random(uint64_t *state) {
  uint64_t x = *state += 0x9E3779B97F4A7C15u;
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9u;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EBu;
  return x ^ (x >> 31);
}

/* One of the bits that are set, each as likely as the others. */
static inline uint64_t random_bit(uint64_t bits, uint64_t *state) {
  uint64_t skipped = (next_random(state) >> 32) * (uint64_t)__builtin_popcountll(bits) >> 32;
#ifdef __BMI2__
  return _pdep_u64((uint64_t)1 << skipped, bits);
#else
  while (skipped--) bits &= bits - 1;
  return bits & -bits;
#endif
}

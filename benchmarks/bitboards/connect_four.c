/* Connect four, with seven bits for each column. The highest is never set, so that no line runs
   from one column into the next. */

#include "random.h"

static const uint64_t BOTTOM = 0x40810204081u;
static const uint64_t BOARD = 0x40810204081u * 63;

static inline uint64_t lines(uint64_t discs, unsigned step) {
  uint64_t pairs = discs & (discs >> step);
  return pairs & (pairs >> 2 * step);
}

uint64_t play(uint64_t first, uint64_t count, uint64_t results[3]) {
  uint64_t moves = 0;
  for (uint64_t seed = first; seed < first + count; seed++) {
    uint64_t state = seed, mover = 0, filled = 0;
    unsigned made = 0, result = 2;
    while (filled != BOARD) {
      uint64_t cell = random_bit((filled + BOTTOM) & BOARD, &state);
      mover |= cell;
      filled |= cell;
      if (lines(mover, 1) | lines(mover, 6) | lines(mover, 7) | lines(mover, 8)) {
        result = made++ & 1;
        break;
      }
      mover ^= filled;
      made++;
    }
    results[result]++;
    moves += made;
  }
  return moves;
}

/* Tic-tac-toe, with a bit for each cell and a table of the 512 sets of cells that hold a line. */

#include "random.h"

enum { FULL = 0777 };
static const unsigned LINES[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};

uint64_t play(uint64_t first, uint64_t count, uint64_t results[3]) {
  uint8_t has_line[FULL + 1] = {0};
  for (unsigned cells = 0; cells <= FULL; cells++)
    for (unsigned line = 0; line < sizeof LINES / sizeof *LINES; line++)
      has_line[cells] |= (cells & LINES[line]) == LINES[line];

  uint64_t moves = 0;
  for (uint64_t seed = first; seed < first + count; seed++) {
    uint64_t state = seed, mover = 0, empty = FULL;
    unsigned made = 0, result = 2;
    while (empty) {
      uint64_t cell = random_bit(empty, &state);
      mover |= cell;
      empty ^= cell;
      if (has_line[mover]) {
        result = made++ & 1;
        break;
      }
      mover ^= FULL ^ empty;
      made++;
    }
    results[result]++;
    moves += made;
  }
  return moves;
}

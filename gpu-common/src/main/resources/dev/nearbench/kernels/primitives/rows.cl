// Moves rows of `width` 32-bit words, one thread a word.

// to[i] = from[picked[first + i]]
KERNEL gather_rows(GLOBAL const u32* from, GLOBAL const u32* picked, u32 first, u32 count,
                   u64 width, GLOBAL u32* to) {
  u64 word = global_id();
  if (word < count * width) {
    to[word] = from[picked[first + word / width] * width + word % width];
  }
}

// to[picked[first + i]] = from[i]
KERNEL scatter_rows(GLOBAL const u32* from, GLOBAL const u32* picked, u32 first, u32 count,
                    u64 width, GLOBAL u32* to) {
  u64 word = global_id();
  if (word < count * width) {
    to[picked[first + word / width] * width + word % width] = from[word];
  }
}

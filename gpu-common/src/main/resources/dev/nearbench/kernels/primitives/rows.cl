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

// to[first + i] = from[i], by words.
KERNEL copy_words(GLOBAL const u32* from, u64 count, GLOBAL u32* to, u64 first) {
  if (global_id() < count) {
    to[first + global_id()] = from[global_id()];
  }
}

KERNEL number_rows(u32 count, GLOBAL u32* to) {
  if (global_id() < count) {
    to[global_id()] = (u32)global_id();
  }
}

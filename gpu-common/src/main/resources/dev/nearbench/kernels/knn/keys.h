// A candidate is one 64-bit key: the bits of its non-negative score above its id.

// Fills the places of a list that no candidate has taken. Its score is NaN.
#define NO_KEY (~(u64)0)

DEVICE u64 make_key(float score, u32 id) { return (u64)float_bits(score) << 32 | id; }

DEVICE float key_score(u64 key) { return bits_float((u32)(key >> 32)); }

// The filter visits the data in this order, so that every prefix is a fair sample even of sorted
// input. `stride` has no factor in common with `count`; 1 gives the order of the input.
DEVICE u32 shuffled_id(u32 position, u32 stride, u32 count) {
  return stride == 1 ? position : (u32)((u64)position * stride % count);
}

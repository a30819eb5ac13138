// A candidate is one 64-bit key, as ScoredId.java defines it: its score above its id. Keys order by
// score and then by id when they are compared as i64. If no score is negative, u64 does as well.

// Fills the places of a list that no candidate has taken. It follows every key, and its score is
// NaN.
#define NO_KEY (((u64)0x7fffffff << 32) | 0x7fffffff)

// For scores that are not negative, which are stored as their own bits.
DEVICE u64 make_key(float score, u32 id) { return (u64)float_bits(score) << 32 | id; }
DEVICE float key_score(u64 key) { return bits_float((u32)(key >> 32)); }

// For scores of either sign. A negative one has all but its sign bit flipped.
DEVICE u32 flip_if_negative(u32 bits) { return bits ^ (u32)((int)bits >> 31) >> 1; }
DEVICE i64 make_signed_key(float score, u32 id) {
  return (i64)((u64)flip_if_negative(float_bits(score)) << 32 | id);
}
DEVICE float signed_key_score(i64 key) { return bits_float(flip_if_negative((u32)(key >> 32))); }

// The filter visits the data in this order, so that every prefix is a fair sample even of sorted
// input. `stride` has no factor in common with `count`; 1 gives the order of the input.
DEVICE u32 shuffled_id(u32 position, u32 stride, u32 count) {
  return stride == 1 ? position : (u32)((u64)position * stride % count);
}

// Defines `name(a, a_count, b, b_count, diagonal, out)`, which gives one thread the ITEMS keys of
// the merge of two ascending runs that start at position `diagonal`, and all ones past the merge's
// end. Run `a` lies in the address space SPACE and wins ties; `b` is local. It does not
// synchronise.
#define DEFINE_MERGE_PATH(name, SPACE)                                                  \
  DEVICE void name(SPACE const u64* a, u32 a_count, IN_LOCAL const u64* b, u32 b_count, \
                   u32 diagonal, u64* out) {                                            \
    u32 low = diagonal > b_count ? diagonal - b_count : 0;                              \
    u32 high = min(diagonal, a_count);                                                  \
    while (low < high) {                                                                \
      u32 middle = low + (high - low) / 2;                                              \
      if (a[middle] <= b[diagonal - 1 - middle]) {                                      \
        low = middle + 1;                                                               \
      } else {                                                                          \
        high = middle;                                                                  \
      }                                                                                 \
    }                                                                                   \
    u32 i = low;                                                                        \
    u32 j = diagonal - low;                                                             \
    u64 from_a = i < a_count ? a[i] : ~(u64)0;                                          \
    u64 from_b = j < b_count ? b[j] : ~(u64)0;                                          \
    UNROLL for (u32 item = 0; item < ITEMS; item++) {                                   \
      if (from_a <= from_b) {                                                           \
        out[item] = from_a;                                                             \
        from_a = ++i < a_count ? a[i] : ~(u64)0;                                        \
      } else {                                                                          \
        out[item] = from_b;                                                             \
        from_b = ++j < b_count ? b[j] : ~(u64)0;                                        \
      }                                                                                 \
    }                                                                                   \
  }

// Sets `taken` to how many of the first `diagonal` keys of a merge come from its first run.
// `a_goes_first` says whether key i of the first run goes before key j of the second.
#define MERGE_PATH_SPLIT(taken, a_count, b_count, diagonal, a_goes_first) \
  taken = (diagonal) > (b_count) ? (diagonal) - (b_count) : 0;            \
  for (u32 high = min((u32)(diagonal), (u32)(a_count)); taken < high;) {  \
    u32 i = taken + (high - taken) / 2;                                   \
    u32 j = (diagonal)-1 - i;                                             \
    if (a_goes_first) {                                                   \
      taken = i + 1;                                                      \
    } else {                                                              \
      high = i;                                                           \
    }                                                                     \
  }

// Defines `name(a, a_count, b, b_count, diagonal, out)`, which gives one thread the ITEMS keys of
// the merge of two ascending runs that start at position `diagonal`, and all ones past the merge's
// end. Run `a` lies in the address space SPACE and wins ties; `b` is local. It does not
// synchronise.
#define DEFINE_MERGE_PATH(name, SPACE)                                                  \
  DEVICE void name(SPACE const u64* a, u32 a_count, IN_LOCAL const u64* b, u32 b_count, \
                   u32 diagonal, u64* out) {                                            \
    u32 taken;                                                                          \
    MERGE_PATH_SPLIT(taken, a_count, b_count, diagonal, a[i] <= b[j]);                  \
    u32 i = taken;                                                                      \
    u32 j = diagonal - taken;                                                           \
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

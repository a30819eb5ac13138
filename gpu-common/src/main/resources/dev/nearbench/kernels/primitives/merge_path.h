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

// What every kernel may use beyond its backend's prelude. THREADS, the size of a group, is defined
// for each program. Grids have one dimension.

#define INFINITE bits_float(0x7f800000u)

DEVICE u64 global_id(void) { return (u64)group_id() * THREADS + thread_id(); }

// A kernel that could run for long is launched in slices, and takes as `first_group` the number of
// groups in the slices before. This is the thread's number over all slices.
DEVICE u64 sliced_global_id(u32 first_group) { return (u64)first_group * THREADS + global_id(); }

DEVICE u64 global_size(void) { return (u64)group_count() * THREADS; }

// Hints that the 128 bytes around an address will soon be read.
DEVICE void prefetch_line(GLOBAL const void* address) {
#ifdef NVIDIA
  asm volatile("prefetch.global.L1 [%0];" ::"l"((u64)address));
#endif
}

// Coordinates first to first + 3 of a row, with zeros past its end. `first` is a multiple of four
// and the row lies in a buffer of rows of `dim`, so one wide load serves when `dim` is one too.
DEVICE float4 load_four(GLOBAL const float* row, u32 first, u32 dim) {
  if (dim % 4 == 0 && first < dim) {
    return *(GLOBAL const float4*)(row + first);
  }
  return make_float4(first < dim ? row[first] : 0.0f, first + 1 < dim ? row[first + 1] : 0.0f,
                     first + 2 < dim ? row[first + 2] : 0.0f,
                     first + 3 < dim ? row[first + 3] : 0.0f);
}

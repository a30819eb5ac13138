// The codes that Quantizer.java defines, padded with zeros to `chunks` times 16 bytes.

#define MAX_WEIGHT_SHIFT 3

DEVICE float clamped(float value, float limit) { return fmin(fmax(value, -limit), limit); }

DEVICE u32 code_of(float value) { return (u32)(int)rint(clamped(value, 127.0f)) & 255u; }

// One thread for each word of the codes.
KERNEL encode_points(GLOBAL const float* points, u32 count, u32 dim, u32 chunks,
                     GLOBAL const float* centre, float scale, GLOBAL u32* codes) {
  u64 point = global_id() / (4 * chunks);
  u32 first = (u32)(global_id() % (4 * chunks)) * 4;
  if (point < count) {
    u32 word = 0;
    for (u32 axis = first; axis < min(first + 4, dim); axis++) {
      word |= code_of((points[point * dim + axis] - centre[axis]) * scale) << axis % 4 * 8;
    }
    codes[global_id()] = word;
  }
}

#ifdef SCORE_L2
#define MIN_SHIFT 0
#define query_offset(axis) clamped((query[axis] - centre[axis]) * scale, 0x1p100f)
#define weight_of(shift) (2 << min(shift, MAX_WEIGHT_SHIFT))
#else
#define MIN_SHIFT (-120)
#define query_offset(axis) query[axis]
#define weight_of(shift) 1
#endif

// One group a query.
KERNEL encode_queries(GLOBAL const float* queries, u32 first_query, u32 dim, u32 chunks,
                      GLOBAL const float* centre, float scale, GLOBAL u32* codes,
                      GLOBAL int* weights) {
  // The complement of the largest magnitude's bits.
  LOCAL u32 least[1];
  GLOBAL const float* query = queries + (u64)(first_query + group_id()) * dim;
  if (thread_id() == 0) {
    *least = ~0u;
  }
  group_barrier();
  float largest = 0.0f;
  for (u32 axis = thread_id(); axis < dim; axis += THREADS) {
    largest = fmax(largest, fabs(query_offset(axis)));
  }
  atomic_min_local(least, ~float_bits(largest));
  group_barrier();
  int shift = max((int)(~*least >> 23) - 127 - 6, MIN_SHIFT);
  float factor = bits_float((u32)(127 - shift) << 23);
  for (u32 first = 4 * thread_id(); first < 16 * chunks; first += 4 * THREADS) {
    u32 word = 0;
    for (u32 axis = first; axis < min(first + 4, dim); axis++) {
      word |= code_of(query_offset(axis) * factor) << axis % 4 * 8;
    }
    codes[(u64)group_id() * 4 * chunks + first / 4] = word;
  }
  if (thread_id() == 0) {
    weights[group_id()] = weight_of(shift);
  }
}

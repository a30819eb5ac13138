// How the low-dimensional indexes store points and boxes. A row is DIM coordinates, with zeros past
// the data's own dimension, and a last word of bits. A point is one row, which ends in its id. A
// box is two: its lowest corner and the least id inside, then its highest corner and its first
// child.
#define STRIDE ((DIM + 4) / 4 * 4)

// The least id of an empty box, whose corners are infinite and the wrong way round.
#define NO_ID 0x7fffffffu

typedef struct {
  float at[DIM];
  u32 word;
} Row;

DEVICE Row load_row(GLOBAL const float* rows, u64 index) {
  float words[STRIDE];
  UNROLL for (u32 i = 0; i < STRIDE; i += 4) {
    float4 four = *(GLOBAL const float4*)(rows + index * STRIDE + i);
    words[i] = four.x;
    words[i + 1] = four.y;
    words[i + 2] = four.z;
    words[i + 3] = four.w;
  }
  Row row;
  UNROLL for (u32 axis = 0; axis < DIM; axis++) { row.at[axis] = words[axis]; }
  row.word = float_bits(words[STRIDE - 1]);
  return row;
}

DEVICE void store_row(GLOBAL float* rows, u64 index, Row row) {
  float words[STRIDE];
  UNROLL for (u32 i = 0; i < STRIDE; i++) { words[i] = 0.0f; }
  UNROLL for (u32 axis = 0; axis < DIM; axis++) { words[axis] = row.at[axis]; }
  words[STRIDE - 1] = bits_float(row.word);
  UNROLL for (u32 i = 0; i < STRIDE; i += 4) {
    *(GLOBAL float4*)(rows + index * STRIDE + i) =
        make_float4(words[i], words[i + 1], words[i + 2], words[i + 3]);
  }
}

// Reads a point as the caller laid it out.
DEVICE Row read_row(GLOBAL const float* coordinates, u32 dim, u32 word) {
  Row row;
  UNROLL for (u32 axis = 0; axis < DIM; axis++) {
    row.at[axis] = axis < dim ? coordinates[axis] : 0.0f;
  }
  row.word = word;
  return row;
}

// A grid of cells over some points. A coordinate's cell is its distance from the origin times the
// scale, from 0 to `top`; each axis has `bits` of a code.
typedef struct {
  u32 dim, bits;
  float scale, top;
} Grid;

// Returns one axis's part of a point's Morton code.
DEVICE u64 morton_part(Grid grid, u32 axis, float from_origin, u32 shift) {
  u32 cell = (u32)fmin(fmax(from_origin * grid.scale, 0.0f), grid.top) + shift;
  u64 part = 0;
  for (u32 bit = 0; bit < grid.bits; bit++) {
    part |= (u64)(cell >> bit & 1) << (bit * grid.dim + axis);
  }
  return part;
}

// Makes a code a signed key of the same order.
#define CODE_SIGN ((u64)1 << 63)

// A key as it is stored, and `ordered`, which maps it to an unsigned number in the same order.

#ifdef KEY_LONG
typedef u64 Key;
#else
typedef u32 Key;
#endif

#define KEY_BITS (8 * (u32)sizeof(Key))
#define LAST_KEY (~(Key)0)

#ifdef KEY_FLOAT
// Flipping the bits of negative floats orders all but the NaNs, which lie at both ends. The
// subtraction wraps the negative NaNs round to the top, where `min` makes all NaNs equal.
DEVICE Key ordered(Key key) {
  return min((key ^ ((u32)((int)key >> 31) | 0x80000000u)) - 0x007fffffu, 0xff000002u);
}
#else
DEVICE Key ordered(Key key) { return key ^ ((Key)1 << (KEY_BITS - 1)); }
#endif

DEVICE u32 digit_of(Key key, u32 shift) { return (u32)(ordered(key) >> shift) & 255; }

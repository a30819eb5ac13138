// The neutral names of the kernels, in OpenCL C 1.2. prelude/cuda.h defines the same ones.

#pragma OPENCL FP_CONTRACT OFF
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

typedef uchar u8;
typedef ushort u16;
typedef uint u32;
typedef ulong u64;
typedef long i64;

#define KERNEL __kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void
#ifdef cl_intel_vec_len_hint
#define SCALAR_KERNEL __attribute__((intel_vec_len_hint(1))) KERNEL
#else
#define SCALAR_KERNEL KERNEL
#endif
#define DEVICE static inline __attribute__((always_inline))
#define GLOBAL __global
#define LOCAL __local __attribute__((aligned(16)))
#define IN_LOCAL __local
#define DYNAMIC_LOCAL(name) __local __attribute__((aligned(128))) char name[DYNAMIC_LOCAL_BYTES]
#define local_address(pointer) ((u32)(size_t)(pointer))
#ifdef CPU_DEVICE
// Unrolling keeps arrays in a GPU's registers; here it would only multiply the compile time.
#define UNROLL
#else
#define UNROLL _Pragma("unroll")
#endif

#define thread_id() ((u32)get_local_id(0))
#define group_id() ((u32)get_group_id(0))
#define group_count() ((u32)get_num_groups(0))
#define group_barrier() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

#define atomic_add_local atomic_add
#define atomic_min_local atomic_min
#define atomic_or_local atomic_or
#define atomic_exchange_local atomic_xchg
#define atomic_add_global atomic_add
#define atomic_min_global atomic_min

#define float_bits as_uint
#define bits_float as_float
#define make_float2(x, y) ((float2)(x, y))
#define make_float4(x, y, z, w) ((float4)(x, y, z, w))

DEVICE u32 lowest_bit(u32 bits) { return 31 - clz(bits & -bits); }

DEVICE float ratio_power(float smaller, float larger, float p) {
#ifdef NVIDIA
  // Elsewhere the native functions have no stated accuracy.
  return native_exp2(p * native_log2(smaller / larger));
#else
  return exp2(p * log2(smaller / larger));
#endif
}

DEVICE float quick_exp2(float x) {
#ifdef NVIDIA
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return exp2(x);
#endif
}

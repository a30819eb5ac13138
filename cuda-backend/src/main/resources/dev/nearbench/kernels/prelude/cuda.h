// The neutral names of the kernels, in CUDA C. prelude/opencl.h defines the same ones.

#define NVIDIA

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef long long i64;

#define KERNEL extern "C" __global__ __launch_bounds__(THREADS, RESIDENT_GROUPS) void
// A kernel that a compiler for CPUs must not vectorise across threads.
#define SCALAR_KERNEL KERNEL
#define DEVICE static __device__ __forceinline__
#define GLOBAL
// Declares an array in local memory; IN_LOCAL qualifies a pointer into one.
#define LOCAL __shared__ __align__(16)
#define IN_LOCAL
// Declares the program's DYNAMIC_LOCAL_BYTES.
#define DYNAMIC_LOCAL(name) extern __shared__ __align__(128) char name[]
// A local pointer as PTX takes it.
#define local_address(pointer) ((u32)__cvta_generic_to_shared(pointer))
#define UNROLL _Pragma("unroll")

#define thread_id() threadIdx.x
#define group_id() blockIdx.x
#define group_count() gridDim.x
// Orders the group's accesses to both local and global memory.
#define group_barrier() __syncthreads()

#define atomic_add_local atomicAdd
#define atomic_min_local atomicMin
#define atomic_or_local atomicOr
#define atomic_exchange_local atomicExch
#define atomic_add_global atomicAdd
#define atomic_min_global atomicMin

#define float_bits __float_as_uint
#define bits_float __uint_as_float
#define popcount __popc
#define clz __clz

DEVICE u32 lowest_bit(u32 bits) { return __ffs(bits) - 1; }

// (smaller / larger)^p, good enough that its p-th root is within a few units in the last place.
DEVICE float ratio_power(float smaller, float larger, float p) {
  return exp2f(p * __log2f(__fdividef(smaller, larger)));
}

// 2^x, to within a few units in the last place, and 0 in place of subnormal numbers.
DEVICE float quick_exp2(float x) {
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

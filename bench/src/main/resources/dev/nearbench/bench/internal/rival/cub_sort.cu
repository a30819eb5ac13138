// One of CUB's stable sorts, for SORT_KEY, SORT_PAIRED and SORT_RADIX as they are defined. Each
// function waits for its work and returns a CUDA error code.

#include <cstdint>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>

namespace {

struct Less {
  __device__ bool operator()(SORT_KEY one, SORT_KEY other) const { return one < other; }
};

int count;
cub::DoubleBuffer<SORT_KEY> keys;
cub::DoubleBuffer<int> values;
void* scratch;
size_t scratch_bytes;

// With no scratch memory yet, CUB only says how much it needs.
cudaError_t run() {
#if SORT_RADIX && SORT_PAIRED
  return cub::DeviceRadixSort::SortPairs(scratch, scratch_bytes, keys, values, count);
#elif SORT_RADIX
  return cub::DeviceRadixSort::SortKeys(scratch, scratch_bytes, keys, count);
#elif SORT_PAIRED
  return cub::DeviceMergeSort::StableSortPairs(scratch, scratch_bytes, keys.Current(),
                                               values.Current(), count, Less());
#else
  return cub::DeviceMergeSort::StableSortKeys(scratch, scratch_bytes, keys.Current(), count,
                                              Less());
#endif
}

int finish() {
  cudaDeviceSynchronize();
  return cudaGetLastError();
}

}  // namespace

extern "C" int prepare(int device, int size) {
  if (scratch == nullptr) {
    count = size;
    cudaSetDevice(device);
    for (int side = 0; side < 2; side++) {
      cudaMalloc(&keys.d_buffers[side], sizeof(SORT_KEY) * count);
      cudaMalloc(&values.d_buffers[side], sizeof(int) * count);
    }
    run();
    cudaMalloc(&scratch, scratch_bytes + 1);
  }
  return finish();
}

extern "C" int upload(const SORT_KEY* host_keys, const int* host_values) {
  cudaMemcpy(keys.Current(), host_keys, sizeof(SORT_KEY) * count, cudaMemcpyHostToDevice);
  cudaMemcpy(values.Current(), host_values, SORT_PAIRED * sizeof(int) * count,
             cudaMemcpyHostToDevice);
  return finish();
}

extern "C" int sort_keys() {
  cudaError_t status = run();
  return status != cudaSuccess ? status : finish();
}

extern "C" int download(SORT_KEY* host_keys, int* host_values) {
  cudaMemcpy(host_keys, keys.Current(), sizeof(SORT_KEY) * count, cudaMemcpyDeviceToHost);
  cudaMemcpy(host_values, values.Current(), SORT_PAIRED * sizeof(int) * count,
             cudaMemcpyDeviceToHost);
  return finish();
}

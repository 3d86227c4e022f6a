// The prelude's words in CUDA. backend/cpu.cuh gives each the same meaning on the CPU.

#define ON_GPU 1
#define RULE __device__ __forceinline__
#define TABLE __device__ const  // a constant array at file scope
#define TEAM_SHARED __shared__  // one variable for the whole team
#define SIMD                    // before a loop whose iterations are independent
#define CHECK_OFFSET(type, field, offset)  // NVRTC has no offsetof; the CPU build checks the same structs

#if __CUDA_ARCH__ >= 700
#define ARGUMENTS(name) const __grid_constant__ name##_arguments arguments  // read in place, never copied
#else
#define ARGUMENTS(name) const name##_arguments arguments
#endif

#define ENTRY(name, threads, ...)                                                      \
  extern "C" __global__ void __launch_bounds__(threads) name##_entry(ARGUMENTS(name)) { \
    const i64 index = i64(blockIdx.x) * threads + threadIdx.x;                         \
    if (index < arguments.launch_count) name(index, __VA_ARGS__);                      \
  }

#define TEAM_ENTRY(name, threads, ...) \
  extern "C" __global__ void __launch_bounds__(threads) name##_entry(ARGUMENTS(name)) { name(blockIdx.x, __VA_ARGS__); }

RULE int team_rank() { return threadIdx.x; }
RULE int team_size() { return blockDim.x; }
RULE void team_sync() { __syncthreads(); }
RULE bool team_any(bool mine) { return __syncthreads_or(mine); }  // also a team_sync

// Each returns the value that was there before. They take 32-bit and 64-bit integers.
template <class T> RULE T atomic_add(T* at, T value) { return atomicAdd(at, value); }
template <> RULE i64 atomic_add(i64* at, i64 value) { return i64(atomicAdd((u64*)at, u64(value))); }
template <class T> RULE T atomic_min(T* at, T value) { return atomicMin(at, value); }
template <class T> RULE T atomic_max(T* at, T value) { return atomicMax(at, value); }
template <class T> RULE T atomic_or(T* at, T value) { return atomicOr(at, value); }
template <class T> RULE T atomic_cas(T* at, T expected, T value) { return atomicCAS(at, expected, value); }

// For memory that only this team touches, which needs no atomic instruction on the CPU.
template <class T> RULE T team_add(T* at, T value) { return atomic_add(at, value); }
template <class T> RULE T team_min(T* at, T value) { return atomic_min(at, value); }
template <class T> RULE T team_max(T* at, T value) { return atomic_max(at, value); }

RULE u32 bits_of(float value) { return __float_as_uint(value); }
RULE float float_of(u32 bits) { return __uint_as_float(bits); }
RULE int count_ones(u64 bits) { return __popcll(bits); }
RULE int lowest_one(u64 bits) { return __ffsll(bits) - 1; }    // bits must not be 0
RULE int highest_one(u64 bits) { return 63 - __clzll(bits); }  // bits must not be 0

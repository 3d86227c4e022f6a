// The prelude's words in plain C++, with no standard library. backend/gpu.cuh says what each one means.

#define ON_GPU 0
#define RULE inline __attribute__((always_inline))
#define TABLE static const
#define TEAM_SHARED alignas(64)
#ifdef __clang__
#define SIMD _Pragma("clang loop vectorize(assume_safety)")
#else
#define SIMD _Pragma("omp simd")
#endif
#define CHECK_OFFSET(type, field, offset) \
  static_assert(__builtin_offsetof(type, field) == offset, "Python lays out " #type " differently");

#ifdef _WIN32
#define EXPORT extern "C" __declspec(dllexport)
#else
#define EXPORT extern "C" __attribute__((visibility("default")))
#endif

// Every thread of a launch calls this with the same cursor, and takes chunks of indices until none is left.
#define ENTRY(name, threads, ...)                                                                     \
  EXPORT void name##_entry(const Unaligned<name##_arguments>* packed, i64* cursor, i64 chunk) {       \
    const name##_arguments arguments = packed->value;                                                 \
    for (i64 first; (first = atomic_add(cursor, chunk)) < arguments.launch_count;) {                  \
      const i64 end = lesser(first + chunk, arguments.launch_count);                                  \
      for (i64 index = first; index < end; ++index) name(index, __VA_ARGS__);                         \
    }                                                                                                 \
  }
#define TEAM_ENTRY ENTRY

template <class T> struct __attribute__((packed)) Unaligned { T value; };

RULE int team_rank() { return 0; }
RULE int team_size() { return 1; }
RULE void team_sync() {}
RULE bool team_any(bool mine) { return mine; }

template <class T> RULE T atomic_add(T* at, T value) { return __atomic_fetch_add(at, value, __ATOMIC_RELAXED); }
template <class T> RULE T atomic_or(T* at, T value) { return __atomic_fetch_or(at, value, __ATOMIC_RELAXED); }
template <class T> RULE T atomic_cas(T* at, T expected, T value) {
  __atomic_compare_exchange_n(at, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return expected;
}
template <class T> RULE T atomic_min(T* at, T value) {
  T seen = __atomic_load_n(at, __ATOMIC_RELAXED);
  while (value < seen && !__atomic_compare_exchange_n(at, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {}
  return seen;
}
template <class T> RULE T atomic_max(T* at, T value) {
  T seen = __atomic_load_n(at, __ATOMIC_RELAXED);
  while (value > seen && !__atomic_compare_exchange_n(at, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {}
  return seen;
}

template <class T> RULE T team_add(T* at, T value) { const T seen = *at; *at = seen + value; return seen; }
template <class T> RULE T team_min(T* at, T value) { const T seen = *at; *at = value < seen ? value : seen; return seen; }
template <class T> RULE T team_max(T* at, T value) { const T seen = *at; *at = value > seen ? value : seen; return seen; }

RULE u32 bits_of(float value) { return __builtin_bit_cast(u32, value); }
RULE float float_of(u32 bits) { return __builtin_bit_cast(float, bits); }
RULE int count_ones(u64 bits) { return __builtin_popcountll(bits); }
RULE int lowest_one(u64 bits) { return __builtin_ctzll(bits); }
RULE int highest_one(u64 bits) { return 63 - __builtin_clzll(bits); }

// CUDA's functions that IEEE 754 defines exactly. The inexact ones are left out on purpose: see math.cuh.
#define fmaf __builtin_fmaf
#define sqrtf __builtin_sqrtf
#define fabsf __builtin_fabsf
#define floorf __builtin_floorf
#define ceilf __builtin_ceilf
#define rintf __builtin_rintf
#define copysignf __builtin_copysignf

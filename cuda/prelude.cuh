// Makes one source serve both back ends. Every kernel file starts with it; docs/kernels.md is the guide.
//
//   RULE                        an inline function that kernels call
//   KERNEL name(i64 i, ...)     a parallel-for: the body runs once for each i
//   TEAM_KERNEL(n) name(i64 i, ...)
//                               the body runs once for each i, by a team: a block of n threads on the GPU,
//                               one thread on the CPU
//   SHARED struct               a struct that Python can fill, read and make arrays of

using i8 = signed char;
using u8 = unsigned char;
using i16 = short;
using u16 = unsigned short;
using i32 = int;
using u32 = unsigned;
using i64 = long long;
using u64 = unsigned long long;

#define SHARED
#define RESTRICT __restrict__
#define KERNEL RULE void
#define TEAM_KERNEL(threads) RULE void
#define CHECK_SIZE(type, size) static_assert(sizeof(type) == size, "Python lays out " #type " differently");

#ifdef __CUDACC__
#include "backend/gpu.cuh"
#else
#include "backend/cpu.cuh"
#include "backend/windows.cuh"
#endif

// Shares the indices 0 to count - 1 among the team. On the CPU it is a plain loop, which can be vectorised.
#define FOR_TEAM(index, count) for (int index = team_rank(); index < (count); index += team_size())

template <class T> RULE T lesser(T a, T b) { return b < a ? b : a; }
template <class T> RULE T greater(T a, T b) { return a < b ? b : a; }
template <class T> RULE T clamp(T value, T low, T high) { return lesser(greater(value, low), high); }

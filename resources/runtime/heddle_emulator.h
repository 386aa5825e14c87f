/* What NVRTC knows without being told, so that Clang can compile a kernel's text as plain C++. */
#ifndef HEDDLE_EMULATOR_H
#define HEDDLE_EMULATOR_H

#define __global__ __attribute__((annotate("kernel")))
#define __launch_bounds__(threads, ...) __attribute__((annotate("launch_bounds", (int)(threads))))
#define __shared__ static __attribute__((annotate("shared")))
#define __device__
#define __host__
#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))

struct uint3 {
    unsigned x, y, z;
};
extern "C" uint3 threadIdx, blockIdx, blockDim, gridDim;
static const int warpSize = 32;

extern "C" void heddle_barrier(int line, int which);
#define __syncthreads() heddle_barrier(__LINE__, __COUNTER__)

struct __align__(8) float2 {
    float x, y;
};
struct __align__(16) float4 {
    float x, y, z, w;
};
struct __align__(16) double2 {
    double x, y;
};

static inline double __longlong_as_double(long long bits) { return __builtin_bit_cast(double, bits); }
static inline long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
static inline float __int_as_float(int bits) { return __builtin_bit_cast(float, bits); }
static inline int __float_as_int(float x) { return __builtin_bit_cast(int, x); }

/* Each function comes as in C, with and without an f, and as in C++, overloaded for float. */
#define HEDDLE_MATHS(Double, Float, name, parameters, ...)                                                   \
    extern "C" Double name parameters(double);                                                               \
    extern "C" Float name##f parameters(float);                                                              \
    static inline Float name parameters(float) { return name##f(__VA_ARGS__); }
#define HEDDLE_X(T) (T x)
#define HEDDLE_XY(T) (T x, T y)
#define HEDDLE_XYZ(T) (T x, T y, T z)
#define HEDDLE_XN(T) (T x, int n)
#define HEDDLE_UNARY(name) HEDDLE_MATHS(double, float, name, HEDDLE_X, x)
#define HEDDLE_BINARY(name) HEDDLE_MATHS(double, float, name, HEDDLE_XY, x, y)

/* clang-format off */
HEDDLE_UNARY(acos) HEDDLE_UNARY(acosh) HEDDLE_UNARY(asin) HEDDLE_UNARY(asinh) HEDDLE_UNARY(atan)
HEDDLE_UNARY(atanh) HEDDLE_UNARY(cbrt) HEDDLE_UNARY(ceil) HEDDLE_UNARY(cos) HEDDLE_UNARY(cosh)
HEDDLE_UNARY(erf) HEDDLE_UNARY(erfc) HEDDLE_UNARY(exp) HEDDLE_UNARY(exp10) HEDDLE_UNARY(exp2)
HEDDLE_UNARY(expm1) HEDDLE_UNARY(fabs) HEDDLE_UNARY(floor) HEDDLE_UNARY(lgamma) HEDDLE_UNARY(log)
HEDDLE_UNARY(log10) HEDDLE_UNARY(log1p) HEDDLE_UNARY(log2) HEDDLE_UNARY(logb) HEDDLE_UNARY(nearbyint)
HEDDLE_UNARY(rint) HEDDLE_UNARY(round) HEDDLE_UNARY(sin) HEDDLE_UNARY(sinh) HEDDLE_UNARY(sqrt)
HEDDLE_UNARY(tan) HEDDLE_UNARY(tanh) HEDDLE_UNARY(tgamma) HEDDLE_UNARY(trunc)
HEDDLE_BINARY(atan2) HEDDLE_BINARY(copysign) HEDDLE_BINARY(fdim) HEDDLE_BINARY(fmax) HEDDLE_BINARY(fmin)
HEDDLE_BINARY(fmod) HEDDLE_BINARY(hypot) HEDDLE_BINARY(nextafter) HEDDLE_BINARY(pow) HEDDLE_BINARY(remainder)
HEDDLE_MATHS(double, float, fma, HEDDLE_XYZ, x, y, z)
HEDDLE_MATHS(double, float, ldexp, HEDDLE_XN, x, n)
HEDDLE_MATHS(long, long, lrint, HEDDLE_X, x)
HEDDLE_MATHS(long, long, lround, HEDDLE_X, x)

extern "C" int abs(int);
extern "C" long labs(long);
extern "C" long long llabs(long long);
static inline long abs(long x) { return labs(x); }
static inline long long abs(long long x) { return llabs(x); }
static inline float abs(float x) { return fabsf(x); }
static inline double abs(double x) { return fabs(x); }

template <class T> static inline bool isnan(T x) { return __builtin_isnan(x); }
template <class T> static inline bool isinf(T x) { return __builtin_isinf(x); }
template <class T> static inline bool isfinite(T x) { return __builtin_isfinite(x); }
template <class T> static inline bool signbit(T x) { return __builtin_signbit(x); }

template <class T> static inline T min(T x, T y) { return y < x ? y : x; }
template <class T> static inline T max(T x, T y) { return x < y ? y : x; }
static inline float min(float x, float y) { return fminf(x, y); }
static inline float max(float x, float y) { return fmaxf(x, y); }
static inline double min(double x, double y) { return fmin(x, y); }
static inline double max(double x, double y) { return fmax(x, y); }
/* clang-format on */

#endif

#include "target/target.h"

#include <sched.h>
#include <unistd.h>

namespace heddle {

CpuModel CpuModel::host() {
    CpuModel cpu;
    cpu_set_t usable;
    if (sched_getaffinity(0, sizeof usable, &usable) == 0) cpu.threads = CPU_COUNT(&usable);
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f")) {
        cpu.vectorBytes = 64;
        cpu.vectorRegisters = 32;
    } else if (__builtin_cpu_supports("avx")) {
        cpu.vectorBytes = 32;
    }
#endif
    if (const long bytes = sysconf(_SC_LEVEL1_DCACHE_SIZE); bytes > 0) cpu.level1Bytes = bytes;
    if (const long bytes = sysconf(_SC_LEVEL2_CACHE_SIZE); bytes > 0) cpu.level2Bytes = bytes;
    return cpu;
}

} // namespace heddle

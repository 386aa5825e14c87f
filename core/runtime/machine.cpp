#include "runtime/machine.h"

#include "target/target.h"

#include <fmt/core.h>

#include <fstream>

namespace heddle::runtime {

std::string cpuName() {
    constexpr std::string_view key = "model name\t: ";
    std::ifstream facts("/proc/cpuinfo");
    std::string line;
    while (std::getline(facts, line) && !line.starts_with(key)) {
    }
    const int threads = CpuModel::host().threads;
    return fmt::format("{}, {} thread{}", facts ? line.substr(key.size()) : "CPU", threads,
                       threads == 1 ? "" : "s");
}

} // namespace heddle::runtime

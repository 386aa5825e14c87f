#pragma once

#include <string>

namespace heddle::runtime {

/// The processor's model, and the threads that this process may use: "AMD EPYC, 2 threads".
std::string cpuName();

} // namespace heddle::runtime

#pragma once

#include <filesystem>
#include <string>

namespace heddle {

/// The bytes of a file. Throws `Error` if it cannot be read or is larger than any source should be.
std::string readFile(const std::filesystem::path& path);

/// The folder that holds the running program.
std::filesystem::path programFolder();

} // namespace heddle

#include "base/files.h"

#include "base/diagnostic.h"

#include <fstream>
#include <sstream>

namespace heddle {

std::string readFile(const std::filesystem::path& path) {
    constexpr std::uintmax_t largestFile = 16 << 20;
    const auto fail = [&](const std::string& cause) {
        return Error(Problem::InvalidInput, "cannot read the file: " + cause, {}, path.string());
    };
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) throw fail(error.message());
    if (size > largestFile) throw fail("it is larger than 16 MiB");
    const std::ifstream file(path, std::ios::binary);
    if (!file) throw fail(std::generic_category().message(errno));
    std::ostringstream text;
    text << file.rdbuf();
    return std::move(text).str();
}

std::filesystem::path programFolder() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

} // namespace heddle

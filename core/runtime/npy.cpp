#include "runtime/npy.h"

#include "base/diagnostic.h"
#include "base/numbers.h"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <regex>

namespace heddle::runtime {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

/// The Python dictionary that describes the array, or "" if the file does not start as it should.
std::string readHeader(std::istream& file) {
    constexpr std::uint32_t longestHeader = 4096;
    std::string start(magic.size() + 2, '\0');
    if (!file.read(start.data(), std::ssize(start)) || !start.starts_with(magic)) return {};
    const char version = start[magic.size()];
    std::uint32_t length = 0;
    if (!file.read(reinterpret_cast<char*>(&length), version == 1 ? 2 : 4) || length > longestHeader)
        return {};
    std::string header(length, '\0');
    return file.read(header.data(), length) ? header : "";
}

std::optional<std::string> field(const std::string& header, const std::string& key,
                                 const std::string& value) {
    std::smatch match;
    if (!std::regex_search(header, match, std::regex("'" + key + "':\\s*" + value))) return std::nullopt;
    return match.str(1);
}

/// In a double, so that no shape can overflow it.
double elementCount(const std::string& shape) {
    const std::regex number("\\d+");
    double count = 1;
    for (std::sregex_iterator extent(shape.begin(), shape.end(), number), end; extent != end; ++extent)
        count *= static_cast<double>(parseNumber<long>(extent->str()).value_or(-1));
    return count;
}

std::string descriptionOf(scalar::Type type) {
    const char kind = type == scalar::Type::Bool ? 'b' : isFloat(type) ? 'f' : isUnsigned(type) ? 'u' : 'i';
    return fmt::format("{}{}{}", byteSize(type) == 1 ? '|' : '<', kind, byteSize(type));
}

} // namespace

std::vector<std::byte> readNpy(const std::string& path, scalar::Type type) {
    const auto refuse = [&](const std::string& why, Problem problem = Problem::InvalidInput) {
        return Error(problem, why, {}, path);
    };
    std::error_code error;
    const std::uintmax_t fileBytes = std::filesystem::file_size(path, error);
    if (error) throw refuse("cannot read the file: " + error.message());
    std::ifstream file(path, std::ios::binary);
    const std::string header = readHeader(file);
    const std::optional<std::string> description = field(header, "descr", "'([^']*)'");
    const std::optional<std::string> shape = field(header, "shape", R"(\(([\d,\s]*)\))");
    if (!description || !shape) throw refuse("this is not a .npy file of numbers");
    if (description->starts_with('>') || field(header, "fortran_order", "(True)"))
        throw refuse("only little-endian arrays in C order are read", Problem::Unsupported);
    if (*description != descriptionOf(type))
        throw refuse(fmt::format("the file's dtype is '{}', but the parameter's {} needs '{}'", *description,
                                 spelling(type), descriptionOf(type)));

    const std::uintmax_t dataBytes = fileBytes - file.tellg();
    if (elementCount(*shape) * byteSize(type) != static_cast<double>(dataBytes))
        throw refuse(fmt::format("the file's {} bytes of data do not fit its shape ({})", dataBytes, *shape));
    std::vector<std::byte> elements(dataBytes);
    if (!file.read(reinterpret_cast<char*>(elements.data()), std::ssize(elements)))
        throw refuse("cannot read the file to its end");
    return elements;
}

} // namespace heddle::runtime

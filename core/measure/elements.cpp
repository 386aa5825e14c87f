#include "measure/elements.h"

#include <fmt/core.h>

namespace heddle::measure {

std::string elementText(const void* start, scalar::Type type, std::size_t index) {
    return withType(type, [&]<class T>(T) { return fmt::format("{}", +elementAt<T>(start, index)); });
}

} // namespace heddle::measure

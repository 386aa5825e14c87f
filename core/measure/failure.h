#pragma once

#include "base/diagnostic.h"

#include <system_error>

namespace heddle::measure {

/// The exception being handled, as messages for the user. For the entry point of a process to call.
inline std::vector<Diagnostic> currentFailure() {
    const auto failure = [](std::string why) {
        return std::vector<Diagnostic>{{.problem = Problem::RunFailed, .message = std::move(why)}};
    };
    try {
        throw;
    } catch (const Error& error) {
        return error.diagnostics();
    } catch (const std::bad_alloc&) {
        return failure("out of memory");
    } catch (const std::system_error& error) {
        return failure(error.what());
    } catch (const std::exception& bug) {
        return failure(std::string("internal error: ") + bug.what());
    }
}

} // namespace heddle::measure

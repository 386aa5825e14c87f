#pragma once

#include "base/diagnostic.h"
#include "runtime/cuda/nvrtc.h"

#include <QTest>

/// Shows the whole text when it lacks the part.
#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const std::string textCheckFailure = heddle::testing::complaintIfLacking(text, part);                \
        QVERIFY2(textCheckFailure.empty(), textCheckFailure.c_str());                                        \
    } while (false)

#define REQUIRE_NVRTC()                                                                                      \
    do {                                                                                                     \
        if (heddle::runtime::nvrtcVersion()) break;                                                          \
        if (qgetenv("CI") == "true") QFAIL("NVRTC is not installed, and CI must test with it");              \
        QSKIP("NVRTC is not installed");                                                                     \
    } while (false)

namespace heddle::testing {

inline std::string complaintIfLacking(const std::string& text, const std::string& part) {
    return text.find(part) == std::string::npos ? "no '" + part + "' in: " + text : "";
}

/// The message of the `Error` that the action throws, or "no error".
template <class Action>
std::string errorFrom(Action action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

/// Makes a machine with a GPU use the emulator too.
inline void hideGpus() { qputenv("CUDA_VISIBLE_DEVICES", "-1"); }

} // namespace heddle::testing

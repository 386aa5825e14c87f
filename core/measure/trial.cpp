#include "measure/trial.h"

#include "measure/difference.h"
#include "measure/elements.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace heddle::measure {
namespace {

using enum Finding::Kind;

/// Memory of unknown type is compared byte by byte.
scalar::Type typeOf(const Array& array) { return array.type.value_or(scalar::Type::U8); }

std::size_t elementsOf(const Array& array) { return array.bytes.size() / byteSize(typeOf(array)); }

/// Hashes what passes through `stdout` while it lives.
class PrintedText {
public:
    PrintedText() { setlinebuf(stdout); }
    PrintedText(const PrintedText&) = delete;
    PrintedText& operator=(const PrintedText&) = delete;
    ~PrintedText() { std::fclose(std::exchange(stdout, m_original)); }

    std::uint64_t hash() const {
        std::fflush(stdout);
        return m_hash;
    }

private:
    static ssize_t write(void* cookie, const char* bytes, std::size_t count) {
        constexpr std::uint64_t prime = 0x100000001B3;
        auto& self = *static_cast<PrintedText*>(cookie);
        for (const unsigned char byte : std::span(bytes, count))
            self.m_hash = (self.m_hash + byte + 1) * prime;
        return static_cast<ssize_t>(std::fwrite(bytes, 1, count, self.m_original));
    }

    std::uint64_t m_hash = 0;
    std::FILE* m_original = std::exchange(stdout, fopencookie(this, "w", {.write = write}));
};

} // namespace

Trial::Trial(const Bench& bench, Image values)
    : m_bench(bench), m_values(std::move(values)), m_expected(run(bench.reference)) {
    // Printed text is a result too, unless it changes from run to run, as a time does.
    if (m_expected.printed != 0) {
        m_printsTheSame = run(bench.reference).printed == m_expected.printed;
        m_weak = !m_printsTheSame;
    }
    for (std::size_t index = 0; index < m_values.size(); ++index) {
        const Array& array = m_inputs.arrays()[index];
        const Difference change = differenceOf(m_values[index], m_expected.memory[index], typeOf(array));
        if (change.unequal > 0) m_outputs.push_back(index);
        if (100 * change.finiteBeyond >= elementsOf(array)) m_weak = false;
    }
}

void Trial::restore() const {
    for (std::size_t array = 0; array < m_values.size(); ++array) m_inputs.restore(m_values, array);
}

void Trial::restoreOutputs() const {
    for (const std::size_t array : m_outputs) m_inputs.restore(m_values, array);
}

Trial::Outputs Trial::run(const Executable& code) const {
    m_bench.beforeRun();
    restore();
    // The C library's generators are inputs too.
    std::srand(1);
    srand48(1);
    const PrintedText printed;
    code.run(m_inputs);
    return {m_inputs.save(), printed.hash()};
}

Finding Trial::examine(const Executable& code, bool exact) {
    const Outputs actual = run(code);
    std::vector<std::size_t> suspects;
    std::string untyped; // Without a type, rounding cannot be told from a fault.
    double largestError = -1;
    for (std::size_t index = 0; index < m_values.size(); ++index) {
        const Array& array = m_inputs.arrays()[index];
        const Difference difference =
            differenceOf(actual.memory[index], m_expected.memory[index], typeOf(array));
        if (difference.unequal == 0) continue;
        if (exact || (array.type && !isFloat(*array.type)))
            return {Wrong, describeMismatch(actual.memory, index, exact)};
        if (!array.type)
            untyped = fmt::format("{} differs, and its type is not known", array.name);
        else if (difference.beyondTolerance > 0)
            suspects.push_back(index);
        largestError = std::max(largestError, difference.error);
    }
    if (m_printsTheSame && actual.printed != m_expected.printed) untyped = "the printed text differs";

    Finding finding{Right, "bit-identical to the reference"};
    if (largestError >= 0)
        finding.text = fmt::format("matches the reference (relative error {:.1e})", largestError);
    if (!suspects.empty()) finding = judgeByWiderType(actual.memory, suspects);
    if (finding.kind == Right && !untyped.empty()) return {exact ? Wrong : Undecided, untyped};
    return finding;
}

Finding Trial::judgeByWiderType(const Image& actual, const std::vector<std::size_t>& suspects) {
    constexpr double timesTheReference = 4;
    constexpr double meaningless = 0.3; // An error that says nothing, however bad the reference is.
    if (!m_bench.wide()) return {Wrong, describeMismatch(actual, suspects.front(), false)};
    if (!m_precise) m_precise = run(*m_bench.wide()).memory;
    const std::vector<Array>& arrays = m_inputs.arrays();
    const auto errorOf = [&](const Image& image, std::size_t index) {
        return differenceOf(image[index], (*m_precise)[index], typeOf(arrays[index])).error;
    };
    const auto isAsAccurate = [&](std::size_t index) {
        return errorOf(actual, index) <=
               std::min(timesTheReference * errorOf(m_expected.memory, index), meaningless);
    };

    const auto culprit = std::ranges::find_if_not(suspects, isAsAccurate);
    if (culprit == suspects.end())
        return {Right,
                fmt::format("as accurate as the reference: against a wider type, the relative error of {} "
                            "is {:.1e} and the reference's is {:.1e}",
                            arrays[suspects.front()].name, errorOf(actual, suspects.front()),
                            errorOf(m_expected.memory, suspects.front()))};
    for (const std::size_t index : m_outputs)
        if (const scalar::Type type = typeOf(arrays[index]); isFloat(type))
            if (const double error = errorOf(m_expected.memory, index); error > toleranceOf(type))
                return {Undecided,
                        fmt::format("it is too ill-conditioned: against a wider type, the reference's "
                                    "own relative error in {} is {:.1e}",
                                    arrays[index].name, error)};
    return {Wrong, describeMismatch(actual, *culprit, false)};
}

std::string Trial::describeMismatch(const Image& actual, std::size_t index, bool exact) const {
    const Array& array = m_inputs.arrays()[index];
    const scalar::Type type = typeOf(array);
    const Difference difference = differenceOf(actual[index], m_expected.memory[index], type);
    const std::string values = fmt::format(
        "is {}, but the reference gives {}", elementText(actual[index].data(), type, difference.worst),
        elementText(m_expected.memory[index].data(), type, difference.worst));
    if (array.isScalar) return fmt::format("{} {}", array.name, values);
    return fmt::format("{} {} of {} {} ({} of {} differ)", array.type ? "element" : "byte",
                       static_cast<long>(difference.worst - array.origin / byteSize(type)), array.name,
                       values, exact ? difference.unequal : difference.beyondTolerance, elementsOf(array));
}

} // namespace heddle::measure

#pragma once

#include "measure/program.h"

namespace heddle::measure {

/// What comparing one run with the reference showed.
struct Finding {
    enum class Kind { Right, Undecided, Wrong };
    Kind kind = Kind::Right;
    std::string text;
};

/// What every trial of one job works with.
struct Bench {
    Inputs& inputs;
    const Executable& reference;
    std::function<const Executable*()> wide; ///< The regions as written, in a wider type. May give null.
    std::function<void()> beforeRun;
};

/// One set of input values, and what the reference makes of them.
class Trial {
public:
    Trial(const Bench& bench, Image values);

    const Image& values() const { return m_values; }

    /// Whether the reference did so little that code which does nothing, or gives only NaN, could pass.
    bool isWeak() const { return m_weak; }

    /// Runs the code on these values. With `exact`, no difference is tolerated.
    Finding examine(const Executable& code, bool exact);

    /// Puts all the values in place.
    void restore() const;
    /// Enough after `restore` and any number of runs of code that is right.
    void restoreOutputs() const;

private:
    struct Outputs {
        Image memory;
        std::uint64_t printed = 0; ///< A hash of the text, or 0 if there was none.
    };

    Outputs run(const Executable& code) const;
    Finding judgeByWiderType(const Image& actual, const std::vector<std::size_t>& suspects);
    std::string describeMismatch(const Image& actual, std::size_t index, bool exact) const;

    const Bench& m_bench;
    Inputs& m_inputs = m_bench.inputs;
    Image m_values;
    Outputs m_expected;
    bool m_printsTheSame = true;
    bool m_weak = true;
    std::vector<std::size_t> m_outputs; ///< The arrays that the reference changes.
    std::optional<Image> m_precise;
};

} // namespace heddle::measure

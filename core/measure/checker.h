#pragma once

#include "measure/trial.h"

namespace heddle::measure {

/// Decides whether code computes what the user's function does. It starts with the given inputs, and turns to
/// other evidence where those prove too little. Each reference is computed once.
class Checker {
public:
    /// Runs the reference. Calls `beforeRun` ahead of that run and every other.
    Checker(const Program& program, Inputs& inputs, std::function<void()> beforeRun);

    /// The trial of the inputs as they came.
    Trial& given() { return m_given; }

    /// Fills in `correct`, `verdict` and `notes`, starting from what `given().examine` found.
    /// `candidate` is what `code` was made from, or null for the user's own code.
    void conclude(const Finding& first, const Executable& code, const Candidate* candidate,
                  Measurement& result);

private:
    const Executable* wide();
    Trial* random();
    Finding consultRandomData(const Finding& first, const Executable& code, bool exact,
                              std::vector<std::string>& notes);
    Finding examineStrictly(const Candidate* candidate);

    const Program& m_program;
    Executable m_reference;
    Bench m_bench;
    Trial m_given;
    std::optional<Executable> m_wide;
    std::optional<Trial> m_random;
};

/// Whether a candidate must give the reference's very bits.
bool mustBeIdentical(const Candidate* candidate);

} // namespace heddle::measure

#include "measure/checker.h"

#include "measure/random_data.h"

namespace heddle::measure {

using enum Finding::Kind;

bool mustBeIdentical(const Candidate* candidate) {
    return candidate && candidate->exact && candidate->target == Target::Cpu;
}

Checker::Checker(const Program& program, Inputs& inputs)
    : m_program(program),
      m_inputs(inputs),
      m_reference(program, true),
      m_given(inputs, inputs.save(), m_reference, [this] { return wide(); }) {}

const Executable* Checker::wide() {
    const std::string& text = m_program.job().wide;
    if (!m_wide && !text.empty()) m_wide.emplace(m_program, Candidate{.exact = true, .c = text});
    return m_wide ? &*m_wide : nullptr;
}

Trial* Checker::random() {
    if (!m_random)
        if (std::optional<Image> values = withRandomFloats(m_inputs.arrays(), m_given.values()))
            m_random.emplace(m_inputs, std::move(*values), m_reference, [this] { return wide(); });
    return m_random ? &*m_random : nullptr;
}

Finding Checker::examineStrictly(const Candidate* candidate) {
    if (!candidate)
        return {Right, "rounds differently from the reference, which is the same code compiled strictly"};
    Candidate strict = *candidate;
    strict.exact = true;
    const Executable code(m_program, strict);
    for (Trial* trial : {&m_given, random()})
        if (const Finding finding = trial ? trial->examine(code, true) : Finding{}; finding.kind != Right)
            return {Wrong, "not confirmed: even compiled strictly, " + finding.text};
    return {Right, "bit-identical to the reference when compiled strictly, with no fused multiply-add"};
}

void Checker::conclude(const Finding& first, const Executable& code, const Candidate* candidate,
                       Measurement& result) {
    Finding finding = first;
    if (first.kind == Undecided) result.notes.push_back("the given input cannot tell, since " + first.text);
    if (first.kind == Undecided || (first.kind == Right && m_given.isWeak())) {
        Trial* other = random();
        const Finding second = other ? other->examine(code, mustBeIdentical(candidate)) : Finding{};
        if (second.kind == Undecided) {
            result.notes.push_back("random data cannot tell, since " + second.text);
            finding = second;
        } else if (second.kind == Wrong || (other && !other->isWeak())) {
            finding = {second.kind, "on random data, " + second.text};
            if (first.kind == Right)
                result.notes.emplace_back(
                    "the function leaves the given input almost unchanged, or not finite, "
                    "so it was checked on random data too");
        } else if (first.kind == Right) {
            result.notes.emplace_back("the function changes almost nothing that its caller can see, so the "
                                      "check says little");
        }
    }
    if (finding.kind == Undecided) finding = examineStrictly(candidate);
    result.correct = finding.kind == Right;
    result.verdict = finding.text;
}

} // namespace heddle::measure

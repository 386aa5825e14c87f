#include "measure/checker.h"

#include "measure/random_data.h"

namespace heddle::measure {

using enum Finding::Kind;

bool mustBeIdentical(const Candidate* candidate) {
    return candidate && candidate->exact && candidate->target == Target::Cpu;
}

Checker::Checker(const Program& program, Inputs& inputs, std::function<void()> beforeRun)
    : m_program(program),
      m_reference(program, true),
      m_bench{inputs, m_reference, [this] { return wide(); }, std::move(beforeRun)},
      m_given(m_bench, inputs.save()) {}

const Executable* Checker::wide() {
    const std::string& text = m_program.job().wide;
    if (!m_wide && !text.empty()) m_wide.emplace(m_program, Candidate{.exact = true, .c = text});
    return m_wide ? &*m_wide : nullptr;
}

Trial* Checker::random() {
    if (!m_random)
        if (std::optional<Image> values = withRandomFloats(m_bench.inputs.arrays(), m_given.values()))
            m_random.emplace(m_bench, std::move(*values));
    return m_random ? &*m_random : nullptr;
}

Finding Checker::consultRandomData(const Finding& first, const Executable& code, bool exact,
                                   std::vector<std::string>& notes) {
    if (first.kind == Undecided) notes.push_back("the given input cannot tell, since " + first.text);
    const Finding second = random() ? random()->examine(code, exact) : first;
    if (!random() || (second.kind == Right && random()->isWeak())) {
        if (first.kind == Right)
            notes.emplace_back(
                "the function changes almost nothing that its caller can see, so the check says little");
        return first;
    }
    if (first.kind == Right)
        notes.emplace_back("on the given input the function changes almost nothing, or gives nothing finite, "
                           "so it was checked on random data too");
    if (second.kind == Undecided) notes.push_back("random data cannot tell, since " + second.text);
    return {second.kind, "on random data, " + second.text};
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
    if (first.kind == Undecided || (first.kind == Right && m_given.isWeak()))
        finding = consultRandomData(first, code, mustBeIdentical(candidate), result.notes);
    if (finding.kind == Undecided) finding = examineStrictly(candidate);
    if (finding.kind == Wrong)
        if (const Finding again = m_given.examine(m_reference, true); again.kind != Right)
            finding.text =
                "cannot be checked, as the function as written differs from run to run: " + again.text;
    result.correct = finding.kind == Right;
    result.verdict = finding.text;
}

} // namespace heddle::measure

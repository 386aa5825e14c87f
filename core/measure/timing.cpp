#include "measure/timing.h"

#include "runtime/stopwatch.h"

#include <algorithm>
#include <cmath>

namespace heddle::measure {
namespace {

using runtime::Stopwatch;

constexpr double tightWidth = 0.02; ///< Of an interval, as a part of its median.
constexpr int tightSamples = 15;
constexpr int mostSamples = 1000;
constexpr double usualBudget = 1;    ///< Seconds for each contender.
constexpr double longestBudget = 15; ///< For one so slow that it has no interval yet.
constexpr double shortestSample = 200e-6;
constexpr double quickRun = 10e-3; ///< Cold caches and sleeping threads would show in anything shorter.

class Sampler {
public:
    explicit Sampler(const Contender& contender) : m_contender(contender) {}

    const std::vector<double>& samples() const { return m_samples; }

    bool isSpent() const {
        return m_spent >= (std::ssize(m_samples) < samplesForInterval ? longestBudget : usualBudget) ||
               std::ssize(m_samples) >= mostSamples;
    }

    bool isTight() const {
        if (std::ssize(m_samples) < tightSamples) return false;
        const Interval interval = medianInterval(m_samples);
        return interval.high - interval.low <= tightWidth * interval.median;
    }

    void takeSample() {
        m_contender.beforeSample();
        const Stopwatch whole;
        double sample = m_contender.run();
        if (sample < quickRun) {
            // That run was a warm-up. A tiny kernel is averaged over many, to get below the clock's tick.
            const Stopwatch batch;
            double sum = 0;
            int runs = 0;
            for (; runs == 0 || batch.seconds() < shortestSample; ++runs) sum += m_contender.run();
            sample = sum / runs;
        }
        m_samples.push_back(std::max(sample, 1e-9));
        m_spent += whole.seconds();
    }

private:
    const Contender& m_contender;
    std::vector<double> m_samples;
    double m_spent = 0;
};

} // namespace

Interval medianInterval(std::vector<double> samples) {
    std::ranges::sort(samples);
    const std::size_t count = samples.size();
    // The number of samples below the true median is binomial. Trim while its lower tail is within 2.5%.
    std::size_t trimmed = 0;
    long double chance = std::pow(0.5L, count);
    for (long double tail = chance;; ++trimmed) {
        chance *= static_cast<long double>(count - trimmed) / (trimmed + 1);
        tail += chance;
        if (tail > 0.025L) break;
    }
    return {(samples[(count - 1) / 2] + samples[count / 2]) / 2, samples[trimmed],
            samples[count - 1 - trimmed]};
}

std::vector<std::vector<double>> sampleSideBySide(const std::vector<Contender>& contenders) {
    std::vector<Sampler> samplers(contenders.begin(), contenders.end());
    while (std::ranges::any_of(samplers, [](const Sampler& it) { return !it.isSpent() && !it.isTight(); }))
        for (Sampler& sampler : samplers)
            if (!sampler.isSpent()) sampler.takeSample();
    std::vector<std::vector<double>> samples(samplers.size());
    std::ranges::transform(samplers, samples.begin(), &Sampler::samples);
    return samples;
}

double clockOverhead() {
    std::vector<double> samples(101);
    for (double& sample : samples) sample = Stopwatch().seconds();
    return medianInterval(std::move(samples)).median;
}

} // namespace heddle::measure

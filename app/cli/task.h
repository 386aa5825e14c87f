#pragma once

#include "base/diagnostic.h"
#include "options.h"
#include "snapshot/request.h"

namespace heddle::cli {

/// What the options ask for, with every file read.
class Task {
public:
    /// Throws `Error` on a mistake in the options.
    explicit Task(const Options& options);

    const Source& source() const { return m_source; }

    /// Each recipe, for each target.
    const std::vector<Variant>& variants() const { return m_variants; }

    /// The engine sees each `--step` as a further line of the recipe file. This points away from those lines.
    std::vector<Diagnostic> relocated(std::vector<Diagnostic> diagnostics) const;

private:
    Variant variantFor(const std::string& recipe, const Options& options);

    Source m_source;
    std::vector<Variant> m_variants;
    std::map<std::string, long> m_recipeLines; ///< How many each file really has.
};

} // namespace heddle::cli

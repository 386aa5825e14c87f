#pragma once

#include "steps/step_kind.h"

namespace heddle::steps {

const std::vector<StepKind>& allSteps();

/// Throws `Error` if there is no such step.
const StepKind& kindOf(const Step& step);

/// "tile LOOP=N…"
std::string usageOf(const StepKind& kind);

/// Resolves the step's words by its kind's parameters. Throws `Error` if they do not fit or name nothing.
Arguments bindArguments(const loop::Region& region, const Step& step, Target target);

/// The steps worth offering for a loop or statement, legal or not.
std::vector<Step> offersFor(const Subject& subject);

/// The reference page, in Markdown.
std::string referencePage();

} // namespace heddle::steps

#pragma once

#include "frontend/c/entry_point.h"
#include "scalar/stmt.h"
#include "snapshot/request.h"

#include <map>

namespace heddle::c {

/// Something that a stretch of code uses and does not declare.
struct FreeVariable {
    std::string name;     ///< In the translated code.
    std::string spelling; ///< A C expression that gives it where the stretch starts.
    scalar::Type type = scalar::Type::I32;
    std::vector<scalar::ExprRef> extents; ///< None for a scalar; the first may be null.
    bool readAfterwards = true;
    bool unaliased = false;
    bool isRegister = false;
    std::optional<long> value; ///< Of an integer, where the source or a setting shows it.
    int parameter = -1;        ///< Its position among the function's parameters, if it is one.
};

/// Consecutive statements of one block, translated.
struct Stretch {
    Span where;
    scalar::Block code;
    std::vector<FreeVariable> free;
};

/// What the source says about one parameter, for making up an argument.
struct ParameterFacts {
    std::optional<long> value;
    /// The whole declared size of an array, as a product whose variables are the function's parameters.
    scalar::ExprRef elements;
    bool usedOutsideStretches = false;
};

/// A C function as plain values, with nothing of Clang's left in it.
struct Function {
    EntryPoint entry; ///< Without splices.
    std::vector<ParameterFacts> parameters;
    std::vector<Stretch> stretches;
    std::set<std::string> labels;
    bool marked = false; ///< The stretches come from `#pragma scop`, so each has to be modelled.
    bool calledByMain = false;
};

struct Parsed {
    std::vector<Diagnostic> diagnostics;
    std::vector<std::string> entries;
    std::optional<Function> function; ///< Unset after an error.
};

/// The warning for code that `error` keeps from being modelled.
Diagnostic leftAsWritten(const Error& error, Span code);

/// Parses `source.text` with Clang and translates the entry function.
Parsed parse(const Source& source);

} // namespace heddle::c

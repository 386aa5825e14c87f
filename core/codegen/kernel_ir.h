#pragma once

#include "scalar/stmt.h"

/// Generated code before it is text: scalar statements in functions, with every array flat.
namespace heddle::codegen {

struct Formal {
    std::string name;
    scalar::Type type = scalar::Type::I64;
    bool pointer = false;
    bool written = false;
};

struct Function {
    enum Role {
        Entry,  ///< Called from the user's code. Its pointers may overlap.
        Inline, ///< Exists to tell the compiler that its pointers do not.
        Kernel
    };
    Role role = Entry;
    std::string name;
    std::vector<Formal> formals;
    scalar::Block body;
    long threads = 0; ///< In each block of a kernel.
};

/// Each function comes before those that call it.
struct Module {
    std::vector<Function> host;
    std::vector<Function> kernels;

    /// Makes a function of `body`, whose formals are the variables that it uses and does not declare.
    const Function& outline(Function::Role role, const std::string& wantedName, scalar::Block body,
                            long threads = 0);
};

/// A call of an outlined function.
scalar::Stmt callOf(const Function& function);

scalar::Stmt constantNamed(const std::string& name, const scalar::ExprRef& value);
scalar::Stmt perform(const std::string& function, std::vector<scalar::ExprRef> arguments = {});

/// `for (long counter = first; counter < end; counter += step)`
scalar::Stmt countingLoop(const std::string& counter, const scalar::ExprRef& first,
                          const scalar::ExprRef& end, scalar::Block body,
                          scalar::LoopHint hint = scalar::LoopHint::None, long step = 1);

/// One of CUDA's built-in triples, such as `threadIdx`, along an axis.
scalar::ExprRef builtIn(const std::string& triple, int axis);
bool isBuiltIn(const std::string& name);

} // namespace heddle::codegen

#pragma once

#include <map>
#include <set>
#include <string>

namespace heddle::codegen {

/// Keeps the user's names, except those that C++, CUDA or generated code has a use for.
class Identifiers {
public:
    /// `names` are all the variables of the module.
    explicit Identifiers(const std::set<std::string>& names);

    std::string operator()(const std::string& name) const;

private:
    std::map<std::string, std::string> m_changed;
};

/// A name with its bytes outside ASCII spelled in hexadecimal.
std::string inAscii(const std::string& name);

} // namespace heddle::codegen

#pragma once

#include <isl/cpp.h>

#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

/// isl as values, with the few operations that its C++ interface lacks. Copying a null value throws.
namespace heddle::loop {

/// Declare it before any isl value, so that it is destroyed last.
class IslContext {
public:
    IslContext();
    isl::ctx get() const { return m_context.get(); }

private:
    std::unique_ptr<isl_ctx, void (*)(isl_ctx*)> m_context;
};

/// Gives isl a fresh allowance of work. Past it, every operation throws until the next call.
void renewBudget(isl::ctx context);

/// Whether an exception from isl means that the allowance ran out.
bool budgetSpent(isl::ctx context);

/// The set of all parameter values.
isl::set anyParameters(isl::ctx context);

isl::id idOf(isl::ctx context, const std::string& name);

/// Functions of the parameters alone.
isl::pw_aff symbol(isl::ctx context, const std::string& name);
isl::pw_aff constant(isl::ctx context, long value);

/// Where a parameter lies in [0, extent).
isl::set inRange(isl::ctx context, const std::string& name, long extent);

/// A tuple of parameters, for moving them into or out of a set's dimensions.
isl::multi_id tupleOf(isl::ctx context, const std::string& name, const std::vector<std::string>& members);

/// The function that picks one dimension of a set space.
isl::pw_aff coordinate(const isl::space& space, int position);

/// The relation from each point of `domain` to the values of `functions`, which may be none.
isl::map graphOf(const isl::set& domain, const std::vector<isl::pw_aff>& functions);

/// The parameter values at which the point with these coordinates lies in the set.
isl::set whereIn(isl::set set, const std::vector<isl::pw_aff>& coordinates);

/// The values that one dimension takes.
isl::set projection(const isl::set& set, int position);

/// The points that the set holds for any value of the named parameters.
isl::set withoutParameters(isl::set set, const std::vector<std::string>& names);

/// Removes all constraints on some dimensions.
isl::set eliminate(const isl::set& set, int first, int count);

/// The least and the greatest value of a dimension, for the parameters at which the set has any.
isl::pw_aff lowest(const isl::set& set, int position);
isl::pw_aff highest(const isl::set& set, int position);

/// `function`, and `value` wherever that is not defined.
isl::pw_aff orElse(const isl::pw_aff& function, long value);

std::optional<long> constantValue(const isl::pw_aff& function);
std::vector<std::string> parameterNames(const isl::set& set);
std::vector<std::string> parameterNames(const isl::pw_aff& function);
bool isUniverse(const isl::set& set);
bool isBounded(const isl::set& set);
std::string tupleName(const isl::set& set);

enum class Order { Less, Equal, Greater };

/// The pairs of `relation` whose two ends `source` and `sink` give values in that order.
isl::map where(const isl::map& relation, const isl::pw_aff& source, Order order, const isl::pw_aff& sink);

template <class Value>
std::string islText(const Value& value) {
    std::ostringstream text;
    text << value;
    return text.str();
}

} // namespace heddle::loop

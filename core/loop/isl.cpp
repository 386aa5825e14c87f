#include "loop/isl.h"

#include <isl/options.h>

#include <limits>

namespace heddle::loop {
namespace {

// A few seconds' work.
constexpr unsigned long operationsPerBudget = 10'000'000;

} // namespace

IslContext::IslContext() : m_context(isl_ctx_alloc(), isl_ctx_free) {
    isl_ctx* context = m_context.get();
    isl_options_set_on_error(context, ISL_ON_ERROR_CONTINUE);
    isl_ctx_set_max_operations(context, operationsPerBudget);
    isl_options_set_ast_build_detect_min_max(context, 1);
    isl_options_set_ast_build_scale_strides(context, 0);
}

void renewBudget(isl::ctx context) {
    isl_ctx_reset_operations(context.get());
    isl_ctx_reset_error(context.get());
}

bool budgetSpent(isl::ctx context) {
    // The exception may be about a null result further on, so ask for one more allocation.
    isl_val* probe = isl_val_zero(context.get());
    const bool spent = probe == nullptr;
    isl_val_free(probe);
    return spent;
}

isl::set anyParameters(isl::ctx context) { return isl::set::universe(isl::space::unit(context)); }

isl::id idOf(isl::ctx context, const std::string& name) {
    // isl::id's own constructor parses its argument.
    return isl::manage(isl_id_alloc(context.get(), name.c_str(), nullptr));
}

isl::pw_aff symbol(isl::ctx context, const std::string& name) {
    return isl::pw_aff::param_on_domain(anyParameters(context), idOf(context, name));
}

isl::pw_aff constant(isl::ctx context, long value) { return anyParameters(context).pw_aff_on_domain(value); }

isl::set inRange(isl::ctx context, const std::string& name, long extent) {
    const isl::pw_aff value = symbol(context, name);
    return value.ge_set(constant(context, 0)).intersect(value.lt_set(constant(context, extent)));
}

isl::multi_id tupleOf(isl::ctx context, const std::string& name, const std::vector<std::string>& members) {
    isl::id_list ids(context, static_cast<int>(members.size()));
    for (const std::string& member : members) ids = ids.add(idOf(context, member));
    const isl::space unit = isl::space::unit(context);
    const auto size = static_cast<unsigned>(members.size());
    return isl::multi_id(
        name.empty() ? unit.add_unnamed_tuple(size) : unit.add_named_tuple(idOf(context, name), size), ids);
}

isl::pw_aff coordinate(const isl::space& space, int position) {
    return space.identity_multi_aff_on_domain().at(position);
}

isl::map graphOf(const isl::set& domain, const std::vector<isl::pw_aff>& functions) {
    isl_map* graph = isl_map_from_domain(domain.copy());
    for (const isl::pw_aff& function : functions)
        graph = isl_map_flat_range_product(graph, isl_map_from_pw_aff(function.copy()));
    return isl::manage(graph);
}

isl::set whereIn(isl::set set, const std::vector<isl::pw_aff>& coordinates) {
    const isl::space space = set.space();
    for (std::size_t at = 0; at < coordinates.size(); ++at)
        set = set.intersect(
            coordinate(space, static_cast<int>(at)).eq_set(coordinates[at].insert_domain(space)));
    return set.params();
}

isl::set projection(const isl::set& set, int position) {
    const auto kept = static_cast<unsigned>(position);
    isl_set* leading = isl_set_project_out(set.copy(), isl_dim_set, kept + 1, set.tuple_dim() - kept - 1);
    return isl::manage(isl_set_reset_tuple_id(isl_set_project_out(leading, isl_dim_set, 0, kept)));
}

isl::set withoutParameters(isl::set set, const std::vector<std::string>& names) {
    for (const std::string& name : names) set = set.project_out_param(idOf(set.ctx(), name));
    return set;
}

isl::set eliminate(const isl::set& set, int first, int count) {
    return isl::manage(isl_set_eliminate(set.copy(), isl_dim_set, first, count));
}

isl::pw_aff lowest(const isl::set& set, int position) {
    return isl::manage(isl_set_dim_min(set.copy(), position)).coalesce();
}

isl::pw_aff highest(const isl::set& set, int position) {
    return isl::manage(isl_set_dim_max(set.copy(), position)).coalesce();
}

isl::pw_aff orElse(const isl::pw_aff& function, long value) {
    return function.union_add(function.domain().complement().pw_aff_on_domain(value)).coalesce();
}

std::optional<long> constantValue(const isl::pw_aff& function) {
    if (!function.isa_aff()) return std::nullopt;
    const isl::aff only = function.as_aff();
    if (!only.is_cst() || !only.constant_val().is_int() ||
        only.constant_val().abs().gt(std::numeric_limits<long>::max()))
        return std::nullopt;
    return only.constant_val().num_si();
}

std::vector<std::string> parameterNames(const isl::set& set) {
    std::vector<std::string> names;
    for (int at = 0; at < isl_set_dim(set.get(), isl_dim_param); ++at)
        if (isl_set_involves_dims(set.get(), isl_dim_param, at, 1) == isl_bool_true)
            names.emplace_back(isl_set_get_dim_name(set.get(), isl_dim_param, at));
    return names;
}

std::vector<std::string> parameterNames(const isl::pw_aff& function) {
    return parameterNames(isl::manage(isl_set_from_pw_aff(function.copy())));
}

bool isUniverse(const isl::set& set) { return isl::set::universe(set.space()).is_subset(set); }

bool isBounded(const isl::set& set) { return isl_set_is_bounded(set.get()) == isl_bool_true; }

std::string tupleName(const isl::set& set) {
    const char* name = isl_set_get_tuple_name(set.get());
    return name ? name : "";
}

isl::map where(const isl::map& relation, const isl::pw_aff& source, Order order, const isl::pw_aff& sink) {
    const auto compare = order == Order::Less    ? isl_pw_aff_lt_map
                         : order == Order::Equal ? isl_pw_aff_eq_map
                                                 : isl_pw_aff_gt_map;
    return relation.intersect(isl::manage(compare(source.copy(), sink.copy())));
}

} // namespace heddle::loop

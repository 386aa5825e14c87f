#include "base/names.h"
#include "loop/dependences.h"
#include "steps/kinds.h"
#include "steps/nest.h"

#include <isl/schedule.h>

namespace heddle::steps {
namespace {

/// The counter that a loop's function is, if it is one, or its negation.
std::string nameFor(const loop::Statement& statement, const isl::pw_aff& function, std::size_t depth) {
    for (std::size_t at = 0; at < statement.counters.size(); ++at) {
        const isl::pw_aff counter = loop::coordinate(statement.domain.space(), static_cast<int>(at));
        if (loop::constantValue(function.sub(counter)) || loop::constantValue(function.add(counter)))
            return statement.counters[at];
    }
    return fmt::format("c{}", depth);
}

/// Rebuilds isl's tree `found` at `leaf`, in Heddle's form, and gives the node in `leaf`'s place.
isl::schedule_node graft(const loop::Model& model, isl::schedule_node leaf, const isl::schedule_node& found) {
    if (found.isa<isl::schedule_node_band>()) {
        const isl::multi_union_pw_aff members = found.as<isl::schedule_node_band>().partial_schedule();
        const auto count = static_cast<int>(members.size());
        for (int member = 0; member < count; ++member) {
            const std::vector<loop::Loop> above = loop::loopsAbove(leaf);
            loop::LoopHeader header;
            for (const std::string& name : loop::statementsUnder(leaf)) {
                const loop::Statement& statement = model.statement(name);
                header.functions[name] = loop::functionOn(members.at(member), statement);
                header.info.names[name] = freshName(
                    nameFor(statement, header.functions[name], above.size()), [&](const auto& counter) {
                        return loop::findLoop(leaf.schedule(), name, counter).has_value();
                    });
            }
            leaf = insertLoop(leaf, header).body();
        }
        return graft(model, leaf, found.child(0)).ancestor(2 * count);
    }
    std::vector<loop::Names> groups;
    groups.reserve(found.n_children());
    for (int child = 0; child < static_cast<int>(found.n_children()); ++child)
        groups.push_back(loop::statementsUnder(found.child(child).child(0)));
    if (groups.empty())
        for (const std::string& name : loop::statementsUnder(leaf)) groups.push_back({name});
    if (groups.size() > 1) leaf = loop::split(model, leaf, groups);
    for (int child = 0; child < static_cast<int>(found.n_children()); ++child)
        leaf = graft(model, leaf.child(child).child(0), found.child(child).child(0)).ancestor(2);
    return leaf;
}

loop::Region reschedule(const loop::Region& region, const Arguments& arguments) {
    const loop::Model& model = *region.model;
    const isl::schedule_node nest = arguments.loops.front().node();
    isl::ctx context = nest.ctx();
    isl::union_set instances = isl::union_set::empty(context);
    for (const std::string& name : loop::statementsUnder(nest))
        instances = instances.unite(model.statement(name).domain);
    const isl::union_map order = loop::nearestPendingAt(model, nest);

    isl_options_set_schedule_outer_coincidence(context.get(), 1);
    isl_options_set_schedule_maximize_coincidence(context.get(), 1);
    isl_options_set_schedule_maximize_band_depth(context.get(), 1);
    isl_options_set_schedule_whole_component(context.get(), 0);
    // Without a bound, constant sizes turn up as coefficients.
    isl_options_set_schedule_max_coefficient(context.get(), 8);
    const isl::schedule found = isl::schedule_constraints::on_domain(instances)
                                    .set_validity(order)
                                    .set_coincidence(order)
                                    .set_proximity(order)
                                    .compute_schedule();
    const isl::schedule_node leaf = isl::manage(isl_schedule_node_cut(nest.copy()));
    return {region.model, loop::finish(graft(model, leaf, loop::topOf(found)))};
}

} // namespace

StepKind rescheduleStep() {
    return {.name = "reschedule",
            .parameters = {{Parameter::Loop}},
            .help =
                "Replace a loop and all in it by an order from isl's scheduler, which makes outer loops "
                "parallel, if need be by a wavefront. A loop that follows no single counter is named `c0`, "
                "`c1`, … by its depth.",
            .example = "reschedule S0.i",
            .apply = reschedule,
            .offer = [](const Subject& subject) { return nestOffer(subject, {""}); }};
}

} // namespace heddle::steps

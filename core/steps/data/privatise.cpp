#include "base/names.h"
#include "loop/accesses.h"
#include "loop/dependences.h"
#include "loop/witness.h"
#include "steps/kinds.h"

#include <algorithm>

namespace heddle::steps {

using loop::Loop;
using loop::Model;
using loop::Names;
using loop::Statement;
using scalar::ExprRef;

namespace {

/// Refuses unless every value that the loop reads from the array was written in the same iteration.
/// Gives the writes in the loop whose values are needed outside it.
isl::union_set escapingWrites(const Model& model, const isl::schedule_node& body, const std::string& array) {
    const Names inside = loop::statementsUnder(body);
    const isl::union_set instances = spacesOf(model, inside);
    const loop::ValueFlow values = valueFlow(model, array);
    values.flow.intersect_range(instances).foreach_map([&](const isl::map& flow) {
        const Statement& writer = model.statement(loop::tupleName(flow.domain()));
        const Statement& reader = model.statement(loop::tupleName(flow.range()));
        isl::map crossing = flow;
        if (loop::contains(inside, writer.name)) {
            const std::vector<Loop> around = loop::loopsAbove(body);
            crossing =
                flow.subtract(iterationOf(writer, around).apply_range(iterationOf(reader, around).reverse()));
        }
        if (crossing.is_empty()) return;
        const Witness witness = witnessOf(model, {writer.name, reader.name, array, crossing});
        throw Refused{{loop::describe(witness, "outside that iteration"), witness}};
    });
    if (!values.fromEntry.intersect_domain(instances).is_empty())
        refuse("a value of {} from before the region may be read", array);
    return values.flow.subtract_range(instances)
        .domain()
        .unite(values.toExit)
        .intersect(instances)
        .coalesce();
}

/// Schedules `added` like `original`, and straight after it.
isl::schedule scheduledAfter(const Model& model, isl::schedule schedule, const Statement& original,
                             const Statement& added) {
    const isl::multi_aff asOriginal = added.domain.space().identity_multi_aff_on_domain().set_range_tuple(
        loop::idOf(schedule.ctx(), original.name));
    const isl::union_pw_multi_aff same =
        isl::manage(isl_union_set_identity_union_pw_multi_aff(schedule.domain().release()));
    schedule = schedule.pullback(same.union_add(isl::union_pw_multi_aff(asOriginal)));
    for (std::size_t depth = 0; depth < loop::loopsAround(schedule, original.name).size(); ++depth) {
        const Loop around = loop::loopsAround(schedule, original.name)[depth];
        loop::LoopInfo info = around.info();
        info.names[added.name] = info.names.at(original.name);
        schedule = around.with(info).node().schedule();
    }
    return loop::finish(split(model, loop::leafOf(schedule, original.name), {{original.name}, {added.name}}));
}

class Privatiser {
public:
    /// Gives each execution of `body` its own copy.
    Privatiser(const loop::Region& region, const isl::schedule_node& body, const std::string& array)
        : m_model(*region.model),
          m_schedule(region.schedule),
          m_around(loop::loopsAbove(body)),
          m_original(array),
          m_copy(m_model.arrays.at(array)) {
        const isl::union_set escaping = escapingWrites(m_model, body, array);
        m_copy.name =
            freshName(array + "_own", [&](const std::string& name) { return m_model.usesName(name); });
        m_copy.extents.insert(m_copy.extents.begin(), m_around.size(), nullptr);
        m_copy.temporary = m_copy.unaliased = true;
        m_copy.readAfterwards = false;
        m_model.arrays[m_copy.name] = m_copy;

        for (const std::string& name : loop::statementsUnder(body)) {
            const Statement before = m_model.statement(name);
            const isl::set kept = escaping.extract_set(before.domain.space());
            const auto statement = std::ranges::find(m_model.statements, name, &Statement::name);
            statement->body = rewrite(before.body, redirection(before));
            if (assignedIn(statement->body).contains(array)) refuse("{} counts a loop in {}", array, name);
            statement->accesses = accessesOf(m_model, *statement);
            if (!kept.is_empty()) addCopyOut(before, kept, statement + 1);
        }
        std::erase_if(m_model.dependences, [&](const loop::Dependence& old) { return old.array == array; });
        for (const std::string& changed : {array, m_copy.name})
            std::ranges::move(dependencesOn(m_model, changed), std::back_inserter(m_model.dependences));
    }

    loop::Region result() const { return {std::make_shared<const Model>(m_model), m_schedule}; }

private:
    scalar::Rewriter redirection(const Statement& statement) const {
        const isl::multi_id counters = loop::tupleOf(m_schedule.ctx(), statement.name, statement.counters);
        std::vector<ExprRef> iteration;
        iteration.reserve(m_around.size());
        for (const Loop& around : m_around)
            iteration.push_back(loop::toExpr(around.function(statement).bind_domain(counters),
                                             statement.domain.bind(counters)));
        return [this, iteration, &statement](const ExprRef& expr) -> ExprRef {
            const auto* load = expr->as<scalar::Load>();
            if (!load || load->name != m_original) return nullptr;
            scalar::Load own{m_copy.name, iteration};
            for (const ExprRef& subscript : load->index)
                own.index.push_back(rewrite(subscript, redirection(statement)));
            return scalar::make({std::move(own), expr->type, expr->origin});
        };
    }

    /// Adds a statement that stores, in the original array, what these instances of `writer` write.
    void addCopyOut(const Statement& writer, const isl::set& instances,
                    std::vector<Statement>::iterator place) {
        const auto writesIt = [&](const loop::Access& access) {
            return access.writes && access.array == m_original;
        };
        const loop::Access& write = *std::ranges::find_if(writer.accesses, writesIt);
        if (!write.certain || std::ranges::count_if(writer.accesses, writesIt) > 1)
            refuse(
                "{} is needed after the loop, and which iteration writes it last depends on data (line {})",
                m_original, write.reference->origin.line);
        Statement copy = writer;
        copy.added = true;
        copy.name =
            freshName(writer.name + "_out", [&](const std::string& name) { return m_model.find(name); });
        copy.domain = isl::manage(isl_set_set_tuple_name(instances.copy(), copy.name.c_str()));
        copy.body = {
            {scalar::Assign{write.reference, rewrite(write.reference, redirection(writer))}, writer.where}};
        copy.accesses = accessesOf(m_model, copy);
        m_model.statements.insert(place, copy);
        m_schedule = scheduledAfter(m_model, m_schedule, writer, copy);
        m_model.sourceOrder = scheduledAfter(m_model, m_model.sourceOrder, writer, copy);
    }

    Model m_model;
    isl::schedule m_schedule;
    std::vector<Loop> m_around;
    std::string m_original;
    loop::Array m_copy;
};

loop::Region privatise(const loop::Region& region, const Arguments& arguments) {
    const Loop& loop = arguments.loops.front();
    const std::string& array = arguments.arrays.front();
    if (std::ranges::count(carriedBy(*region.model, loop), array, &loop::Dependence::array) == 0)
        refuse("no two iterations of the loop conflict over {}", array);
    return Privatiser(region, loop.body(), array).result();
}

/// A copy for the region as a whole. Code generation keeps only as much of it as is in use at one time.
loop::Region contract(const loop::Region& region, const Arguments& arguments) {
    const loop::Array& array = region.model->arrays.at(arguments.arrays.front());
    if (array.temporary || region.model->footprint(array).is_empty())
        refuse("{} is contracted already", array.name);
    if (array.readAfterwards) refuse("{} may be read after the region", array.name);
    return Privatiser(region, loop::topOf(region.schedule), array.name).result();
}

std::vector<std::string> offerContraction(const Subject& subject) {
    std::set<std::string> offers;
    for (const loop::Access& access : subject.region.model->statement(subject.statement).accesses)
        if (const loop::Array& array = subject.region.model->arrays.at(access.array);
            !subject.loop && access.writes && !array.temporary && !array.readAfterwards)
            offers.insert(array.name);
    return {offers.begin(), offers.end()};
}

std::vector<std::string> offer(const Subject& subject) {
    if (!subject.loop) return {};
    std::set<std::string> offers;
    for (const loop::Dependence& carried : carriedBy(*subject.region.model, *subject.loop))
        offers.insert(subject.loop->name() + ' ' + carried.array);
    return {offers.begin(), offers.end()};
}

} // namespace

StepKind privatiseStep() {
    return {
        .name = "privatise",
        .parameters = {{Parameter::Loop}, {Parameter::Array}},
        .help =
            "Give each iteration of a loop its own copy of a variable or array that it writes before "
            "reading. The copy of `t` is named `t_own`. If a value is needed afterwards, a statement such "
            "as `S0_out` stores it.",
        .example = "privatise S0.i t",
        .apply = privatise,
        .offer = offer};
}

StepKind contractStep() {
    return {
        .name = "contract",
        .parameters = {{Parameter::Array}},
        .help =
            "Keep only as much of a local array as is in use at one time. Once its writers and readers are "
            "fused, that may be a row or a single variable. The result is named like a private copy.",
        .example = "contract tmp",
        .apply = contract,
        .offer = offerContraction};
}

} // namespace heddle::steps

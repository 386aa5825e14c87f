#include "loop/extract.h"

#include "base/names.h"
#include "base/overloaded.h"
#include "loop/accesses.h"
#include "loop/counter_exits.h"
#include "loop/delinearise.h"
#include "loop/dependences.h"
#include "loop/loop_bounds.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace heddle::loop {

using scalar::Block;
using scalar::ExprRef;
using scalar::Stmt;

namespace {

constexpr std::size_t deepestNest = 12;
constexpr std::size_t mostStatements = 500;

/// Where in the region a piece of code stands.
struct Place {
    Names counters;
    isl::set reached; ///< With the counters as parameters.
    std::vector<isl::pw_aff> time;
    std::vector<ExprRef> guards; ///< Tests of data that the region never changes.
    /// What variables stand for: a temporary's private copy, or the value of an index variable.
    std::map<std::string, ExprRef> meanings;

    scalar::Rewriter resolver() const {
        return [this](const ExprRef& expr) -> ExprRef {
            const auto* load = expr->as<scalar::Load>();
            const auto meaning = load ? meanings.find(load->name) : meanings.end();
            if (meaning == meanings.end()) return nullptr;
            const auto* copy = meaning->second->as<scalar::Load>();
            if (!copy || copy->name != load->name) return meaning->second;
            scalar::Load own = *copy;
            for (const ExprRef& subscript : load->index) own.index.push_back(rewrite(subscript, resolver()));
            return scalar::make({std::move(own), expr->type, expr->origin});
        };
    }
    ExprRef resolve(const ExprRef& expr) const { return rewrite(expr, resolver()); }
};

/// Unset where there is no statement to order.
using Order = std::optional<isl::schedule>;

Order inSequence(const Order& first, const Order& second) {
    if (!first || !second) return first ? first : second;
    return isl::manage(isl_schedule_sequence(first->copy(), second->copy()));
}

bool holdsLoop(const Stmt& stmt) {
    bool found = false;
    scalar::forEachStmt({stmt}, [&](const Stmt& inner) { found = found || inner.as<scalar::For>(); });
    return found;
}

class Extractor {
public:
    Extractor(isl::ctx context, const Block& code, const std::vector<Array>& outside, StatementNamer& namer)
        : m_context(context),
          m_code(code),
          m_namer(namer),
          m_assigned(assignedIn(code)),
          m_dataCounters(countersUsedAsData(code)),
          m_wraps(anyParameters(context).complement()) {
        m_model.context = context;
        forEachStmt(code, [&](const Stmt& stmt) {
            const auto* loop = stmt.as<scalar::For>();
            if (loop && !m_dataCounters.contains(loop->counter)) m_pureCounters.insert(loop->counter);
        });
        for (const Array& array : outside) {
            if (array.extents.empty() && !m_assigned.contains(array.name))
                m_model.parameters.push_back({array.name, array.type, array.unaliased});
            else if (array.readAfterwards || !m_pureCounters.contains(array.name))
                m_model.arrays[array.name] = array;
        }
    }

    std::optional<Region> run() {
        const Order order = visit(m_code, {{}, anyParameters(m_context)});
        if (!order) return std::nullopt;
        m_model.sourceOrder = finish(order->root());
        delinearise(m_model);
        for (Statement& statement : m_model.statements) statement.accesses = accessesOf(m_model, statement);
        findAssumptions();
        for (const auto& [name, array] : m_model.arrays)
            std::ranges::move(dependencesOn(m_model, name), std::back_inserter(m_model.dependences));
        findCounterExits();
        const isl::schedule schedule = m_model.sourceOrder;
        return Region{std::make_shared<const Model>(std::move(m_model)), schedule};
    }

private:
    AffineReader readerAt(const Place& place) const { return readerFor(m_model, place.counters); }

    Order visit(const Block& block, Place place) {
        Order order;
        for (const Stmt& stmt : block) {
            const Order next =
                std::visit(Overloaded{
                               [&](const scalar::Declare& node) { return declare(stmt, node, place); },
                               [&](const scalar::For& node) { return repeat(stmt, node, place); },
                               [&](const scalar::If& node) { return branch(stmt, node, place); },
                               [&](const scalar::Scope& node) { return visit(node.body, place); },
                               [&](const auto&) { return statement(stmt, place); },
                           },
                           stmt.node);
            order = inSequence(order, next);
        }
        return order;
    }

    /// Whether the value is a short integer expression of counters and parameters alone.
    bool isIndexArithmetic(const ExprRef& value, const Place& place) const {
        constexpr int mostParts = 200;
        int parts = 0;
        bool pure = true;
        forEachPart(value, [&](const ExprRef& part) {
            ++parts;
            pure = pure && !isFloat(part->type) && (!part->as<scalar::Load>() || readerAt(place).value(part));
        });
        return pure && parts <= mostParts;
    }

    Order declare(const Stmt& stmt, const scalar::Declare& declared, Place& place) {
        const std::string& name = declared.name;
        if (m_pureCounters.contains(name)) return {};
        if (declared.value && !m_assigned.contains(name)) {
            const ExprRef value = place.resolve(declared.value);
            if (isIndexArithmetic(value, place)) {
                place.meanings[name] = value;
                return {};
            }
        }
        m_assigned.insert(name);
        Array array{name, declared.type, {}, true, false, true};
        // A loop that is not affine names its counter without subscripts, so such a counter has one copy.
        std::vector<ExprRef> iteration;
        if (!m_dataCounters.contains(name))
            for (const std::string& counter : place.counters) iteration.push_back(scalar::variable(counter));
        array.extents.resize(iteration.size());
        for (const ExprRef& extent : declared.extents) array.extents.push_back(place.resolve(extent));
        m_model.arrays[name] = array;
        place.meanings[name] = scalar::element(name, iteration, declared.type);
        if (!declared.value) return {};
        const ExprRef target = scalar::make({scalar::Load{name, {}}, declared.type, stmt.origin});
        return statement({scalar::Assign{target, declared.value}, stmt.origin, stmt.label}, place);
    }

    Order repeat(const Stmt& stmt, scalar::For loop, const Place& place) {
        Place inside = place;
        inside.counters.push_back(loop.counter);
        for (ExprRef* part : {&loop.first, &loop.condition, &loop.step}) *part = place.resolve(*part);
        const bool exitMatters = !loop.declaresCounter && m_model.arrays.contains(loop.counter);
        const bool eligible = m_pureCounters.contains(loop.counter) && (!exitMatters || place.guards.empty());
        const auto bounds = eligible ? boundsOf(loop, place.reached, readerAt(inside)) : std::nullopt;
        if (!bounds) return statement(stmt, place);
        if (inside.counters.size() > deepestNest)
            throw Error(Problem::Unsupported, fmt::format("loops nest more than {} deep", deepestNest),
                        stmt.origin);

        m_wraps = m_wraps.unite(withoutParameters(bounds->wraps, place.counters)).coalesce();
        inside.reached = bounds->iterations;
        inside.time.push_back(constant(m_context, ++m_loopCount));
        if (exitMatters)
            m_ends[loop.counter].push_back({place.counters, place.reached, inside.time, bounds->exitValue});
        const long direction = bounds->descends ? -1 : 1;
        inside.time.push_back(symbol(m_context, loop.counter).scale(direction));

        const std::size_t firstInside = m_model.statements.size();
        ++m_group;
        const Order body = visit(loop.body, inside);
        ++m_group;
        if (!body) return {};
        LoopHeader header;
        header.info.descends = bounds->descends;
        for (std::size_t at = firstInside; at < m_model.statements.size(); ++at) {
            const Statement& member = m_model.statements[at];
            header.info.names[member.name] = loop.counter;
            header.functions[member.name] =
                coordinate(member.domain.space(), static_cast<int>(place.counters.size())).scale(direction);
        }
        return insertLoop(topOf(*body), header).node().schedule();
    }

    Order branch(const Stmt& stmt, const scalar::If& choice, const Place& place) {
        const ExprRef condition = place.resolve(choice.condition);
        Place then = place;
        Place otherwise = place;
        const auto changes = [&](const std::string& name) { return m_assigned.contains(name); };
        if (const auto holds =
                readerAt(place).exactCondition(condition, place.reached.intersect(m_model.representable()))) {
            then.reached = place.reached.intersect(*holds).coalesce();
            otherwise.reached = place.reached.subtract(*holds).coalesce();
        } else if (holdsLoop(stmt) && std::ranges::none_of(namesIn(condition), changes)) {
            then.guards.push_back(choice.condition);
            otherwise.guards.push_back(
                scalar::make({scalar::Apply{scalar::Op::Not, {choice.condition}}, scalar::Type::I32}));
        } else {
            return statement(stmt, place);
        }
        const Order first = visit(choice.then, then);
        return inSequence(first, visit(choice.otherwise, otherwise));
    }

    Order statement(const Stmt& stmt, const Place& place) {
        Statement made{m_namer.next(stmt.label), place.counters, {}, {stmt}, stmt.origin, {}, m_group};
        if (place.reached.is_empty()) return {};
        if (m_model.statements.size() == mostStatements)
            throw Error(Problem::Unsupported,
                        fmt::format("a region has more than {} statements", mostStatements), stmt.origin);
        for (const ExprRef& guard : std::views::reverse(place.guards))
            made.body = {{scalar::If{guard, made.body, {}}, stmt.origin}};
        made.body = rewrite(made.body, place.resolver());
        editEachStmt(made.body, [&](Stmt& inner) { makeSelfContained(inner); });
        made.domain = place.reached.unbind_params(tupleOf(m_context, made.name, place.counters));
        m_model.statements.push_back(made);
        return isl::schedule::from_domain(isl::set::universe(made.domain.space()));
    }

    /// Gives a loop inside a statement its own counter where nothing else needs it.
    void makeSelfContained(Stmt& stmt) const {
        stmt.label.clear();
        auto* loop = std::get_if<scalar::For>(&stmt.node);
        if (loop && m_pureCounters.contains(loop->counter) && !m_model.arrays.contains(loop->counter))
            loop->declaresCounter = true;
        const auto* declared = stmt.as<scalar::Declare>();
        const auto isConstant = [](const ExprRef& extent) {
            return extent->as<scalar::Integer>() != nullptr;
        };
        if (declared && !std::ranges::all_of(declared->extents, isConstant))
            throw Error(Problem::Unsupported,
                        "an array of variable size is declared where control depends on data", stmt.origin);
    }

    void assume(const isl::set& fails, std::string description) {
        const isl::set possible = m_model.representable();
        if (!fails.is_disjoint(possible))
            m_model.assumptions.push_back({fails.coalesce().gist(possible), std::move(description)});
    }

    void findAssumptions() {
        assume(m_wraps, "a loop bound wraps around");
        isl::set stray = anyParameters(m_context).complement();
        for (const Statement& statement : m_model.statements)
            stray = stray.unite(strayParameters(m_model, statement)).coalesce();
        assume(stray, "a subscript may leave its row, or wrap around");
    }

    void findCounterExits() {
        for (const auto& [counter, ends] : m_ends) {
            for (const Statement& statement : m_model.statements)
                if (assignedIn(statement.body).contains(counter))
                    throw Error(
                        Problem::Unsupported,
                        fmt::format("'{}' counts both this loop, which is not affine, and an affine one, "
                                    "and is read afterwards; give this loop a counter of its own",
                                    counter),
                        statement.where);
            m_model.counterExits.push_back({counter, lastValue(ends)});
        }
    }

    isl::ctx m_context;
    const Block& m_code;
    StatementNamer& m_namer;
    std::set<std::string> m_assigned;
    std::set<std::string> m_dataCounters;
    std::set<std::string> m_pureCounters;
    std::map<std::string, std::vector<LoopEnd>> m_ends;
    isl::set m_wraps;
    Model m_model;
    int m_loopCount = 0;
    int m_group = 0;
};

} // namespace

std::string StatementNamer::next(const std::string& label) {
    const std::string byPosition = 'S' + std::to_string(m_count++);
    if (!label.empty()) return label;
    return freshName(byPosition, [&](const std::string& name) { return m_taken.contains(name); });
}

std::optional<Region> extractRegion(isl::ctx context, const Block& code, const std::vector<Array>& outside,
                                    StatementNamer& namer) {
    return Extractor(context, code, outside, namer).run();
}

} // namespace heddle::loop

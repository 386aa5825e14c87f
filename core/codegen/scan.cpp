#include "codegen/scan.h"

#include "loop/affine.h"

namespace heddle::codegen {

using scalar::Block;
using scalar::ExprRef;
using scalar::Op;

namespace {

class Converter {
public:
    Converter(const std::string& counter, const std::string& iterator, const std::vector<Piece>& pieces,
              const ScanStyle& style)
        : m_counter(counter), m_iterator(iterator), m_pieces(pieces), m_style(style) {}

    Block convert(const isl::ast_node& node, bool inLoop) {
        if (node.isa<isl::ast_node_for>()) return {loopFor(node.as<isl::ast_node_for>())};
        if (node.isa<isl::ast_node_user>()) return pieceFor(node.as<isl::ast_node_user>(), inLoop);
        if (node.isa<isl::ast_node_if>()) {
            const auto branch = node.as<isl::ast_node_if>();
            return {{scalar::If{loop::toExpr(branch.cond()), convert(branch.then_node(), inLoop),
                                branch.has_else_node() ? convert(branch.else_node(), inLoop) : Block{}}}};
        }
        Block block;
        node.as<isl::ast_node_block>().children().foreach (
            [&](const isl::ast_node& child) { append(block, convert(child, inLoop)); });
        return block;
    }

    /// False if a piece runs at another value than its loop's, as when isl puts `i` and `i + 1` into one
    /// iteration. The loop then needs a variable of its own.
    bool exact() const { return m_exact; }

private:
    scalar::Stmt loopFor(const isl::ast_node_for& node) {
        scalar::For made{.counter = m_iterator,
                         .first = loop::toExpr(node.init()),
                         .condition = loop::toExpr(node.cond()),
                         .step = loop::toExpr(node.inc()),
                         .body = convert(node.body(), true),
                         .hint = m_style.hint};
        if (const std::optional<int> axis = m_style.blockAxis) {
            const auto steps = [&](const char* triple) {
                return onIndices(Op::Multiply, made.step, cast(scalar::Type::I64, builtIn(triple, *axis)));
            };
            made.first = onIndices(Op::Add, made.first, steps("blockIdx"));
            made.step = steps("gridDim");
        }
        return {std::move(made)};
    }

    Block pieceFor(const isl::ast_node_user& node, bool inLoop) {
        const auto call = node.expr().as<isl::ast_expr_op>();
        const Block& body = m_pieces.at(std::stoul(call.arg(0).as<isl::ast_expr_id>().id().name())).body;
        if (inLoop && m_iterator == m_counter) {
            m_exact = m_exact && sameValue(loop::toExpr(call.arg(1)), scalar::variable(m_counter));
            return body;
        }
        Block once{constantNamed(m_counter, loop::toExpr(call.arg(1)))};
        append(once, body);
        if (inLoop || !m_style.blockAxis) return {{scalar::Scope{std::move(once)}}};
        const ExprRef isFirst =
            onIndices(Op::Equal, builtIn("blockIdx", *m_style.blockAxis), scalar::integer(0));
        return {{scalar::If{isFirst, std::move(once), {}}}};
    }

    const std::string& m_counter;
    const std::string& m_iterator;
    const std::vector<Piece>& m_pieces;
    const ScanStyle& m_style;
    bool m_exact = true;
};

} // namespace

Block scan(const std::string& counter, const std::vector<Piece>& pieces, const isl::set& known,
           const ScanStyle& style) {
    const isl::ctx context = known.ctx();
    isl::union_map order = isl::union_map::empty(context);
    for (std::size_t at = 0; at < pieces.size(); ++at)
        order = order.unite(
            pieces[at].values.identity().set_domain_tuple(loop::idOf(context, std::to_string(at))));
    const auto treeOver = [&](const std::string& iterator) {
        isl_ast_build* build = isl_ast_build_from_context(known.copy());
        build = isl_ast_build_set_iterators(build, isl::id_list(loop::idOf(context, iterator)).release());
        // One piece makes one loop, so that its body is not repeated.
        if (pieces.size() == 1)
            build =
                isl_ast_build_set_options(build, isl::union_map(context, "{ [i] -> atomic[0] }").release());
        return isl::manage(build).node_from_schedule_map(order);
    };
    Converter direct(counter, counter, pieces, style);
    Block code = direct.convert(treeOver(counter), false);
    if (direct.exact()) return code;
    return Converter(counter, style.spareName, pieces, style).convert(treeOver(style.spareName), false);
}

} // namespace heddle::codegen

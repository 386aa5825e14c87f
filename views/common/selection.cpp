#include "views/common/selection.h"

#include <algorithm>
#include <tuple>

namespace heddle {
namespace {

void collectSubjects(const std::vector<ScheduleNode>& nodes, std::vector<const ScheduleNode*>& found) {
    for (const ScheduleNode& node : nodes) {
        if (!node.subject.empty()) found.push_back(&node);
        collectSubjects(node.children, found);
    }
}

/// The loops and statements of all trees, outer ones first.
std::vector<const ScheduleNode*> subjectsOf(const Snapshot& snapshot) {
    std::vector<const ScheduleNode*> found;
    collectSubjects(snapshot.schedules, found);
    return found;
}

} // namespace

bool Selection::covers(const std::string& name) const {
    return !name.empty() && (name == subject || std::ranges::count(statements, name) > 0);
}

Selection selectNode(const ScheduleNode& node) { return {node.subject, node.statements, {node.where}}; }

Selection selectStatements(const Snapshot& snapshot, const std::vector<std::string>& statements) {
    Selection selection{.statements = statements};
    for (const ScheduleNode* node : subjectsOf(snapshot))
        if (selection.covers(node->subject)) selection.spans.push_back(node->where);
    return selection;
}

Selection selectSubject(const Snapshot& snapshot, const std::string& subject) {
    if (subject.empty()) return {};
    for (const ScheduleNode* node : subjectsOf(snapshot))
        if (node->subject == subject) return selectNode(*node);
    // A fused loop has a name for each of its statements, and the tree shows only one.
    return selectStatements(snapshot, {subject.substr(0, subject.find('.'))});
}

Selection selectAt(const Snapshot& snapshot, std::uint32_t offset, int line) {
    const ScheduleNode* best = nullptr;
    const auto rank = [&](const Span& span) {
        const bool around = span.begin <= offset && offset <= span.end;
        return std::tuple(span.line != line, !around, span.end - span.begin);
    };
    for (const ScheduleNode* node : subjectsOf(snapshot)) {
        const auto [otherLine, outside, length] = rank(node->where);
        if (length == 0 || (otherLine && outside)) continue;
        if (!best || rank(node->where) <= rank(best->where)) best = node;
    }
    return best ? selectNode(*best) : Selection{};
}

} // namespace heddle

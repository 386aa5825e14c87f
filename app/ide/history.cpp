#include "app/ide/history.h"

#include "recipe/recipe.h"

#include <algorithm>

namespace heddle {
namespace {

std::string nameOf(const Variant& variant) {
    if (variant.automatic) return "Optimised";
    const std::vector<RecipeLine> lines = parseRecipe(variant.recipe);
    if (lines.empty()) return "As written";
    return variant.label.empty() ? toText(lines.back().step) : variant.label;
}

} // namespace

bool sameCode(const Variant& a, const Variant& b) {
    return a.target == b.target && a.exact == b.exact && a.automatic == b.automatic && a.recipe == b.recipe;
}

History::History(Target target, bool exact) {
    add({.target = target, .exact = exact, .automatic = false});
    m_trail.push_back({add({.target = target, .exact = exact, .automatic = true})});
}

const History::Entry* History::find(const Variant& variant) const {
    const auto found =
        std::ranges::find_if(m_entries, [&](const Entry& entry) { return sameCode(entry.variant, variant); });
    return found == m_entries.end() ? nullptr : &*found;
}

std::size_t History::add(Variant variant) {
    if (const Entry* known = find(variant)) return known - m_entries.data();
    const std::string number = std::to_string(m_entries.size() + 1);
    variant.label = number + ". " + nameOf(variant);
    variant.recipeFile = "variant-" + number + ".recipe";
    m_entries.push_back({std::move(variant)});
    return m_entries.size() - 1;
}

void History::visit(const Variant& variant) {
    const std::size_t entry = add(variant);
    if (entry == m_trail[m_here].entry) {
        setPosition(std::nullopt);
        return;
    }
    m_trail.resize(++m_here);
    m_trail.push_back({entry});
}

void History::undo() {
    if (canUndo()) --m_here;
}

void History::redo() {
    if (canRedo()) ++m_here;
}

} // namespace heddle

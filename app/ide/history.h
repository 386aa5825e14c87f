#pragma once

#include "snapshot/request.h"

namespace heddle {

/// Whether two variants generate the same code, whatever they are called.
bool sameCode(const Variant& a, const Variant& b);

/// Every variant tried so far, and the trail through them that undo and redo walk. Undoing and trying
/// something else shortens the trail, but forgets no variant.
class History {
public:
    struct Entry {
        Variant variant; ///< Its label starts with its number.
        bool pinned = false;
    };

    /// Starts with the program as written and the optimiser's variant, at the latter.
    explicit History(Target target = Target::Cpu, bool exact = false);

    const std::vector<Entry>& entries() const { return m_entries; }
    const Entry* find(const Variant& variant) const;

    const Variant& current() const { return m_entries[m_trail[m_here].entry].variant; }

    /// How many of the current variant's steps are shown. Unset: all of them.
    std::optional<int> position() const { return m_trail[m_here].position; }
    void setPosition(std::optional<int> position) { m_trail[m_here].position = position; }

    /// Goes to the end of a variant, adding it if it is new. One without a label is named after its recipe.
    void visit(const Variant& variant);

    void setPinned(const Variant& variant, bool pinned) { m_entries[add(variant)].pinned = pinned; }

    bool canUndo() const { return m_here > 0; }
    bool canRedo() const { return m_here + 1 < m_trail.size(); }
    void undo();
    void redo();

private:
    struct Place {
        std::size_t entry = 0;
        std::optional<int> position;
    };

    std::size_t add(Variant variant);

    std::vector<Entry> m_entries;
    std::vector<Place> m_trail;
    std::size_t m_here = 0;
};

} // namespace heddle

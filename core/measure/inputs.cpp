#include "measure/inputs.h"

#include "measure/elements.h"
#include "runtime/npy.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace heddle::measure {
namespace {

using runtime::Storage;

/// What a parameter or a global says about the memory it points at.
struct View {
    std::string name;
    scalar::Type type;
};
using Views = std::map<std::byte*, View>;

/// A variable that the entry uses, and where its value is.
struct Located {
    const c::Variable& variable;
    void* value;

    bool isView() const { return variable.isPointer || variable.isArray; }
    std::byte* target() const {
        return variable.isArray ? static_cast<std::byte*>(value) : elementAt<std::byte*>(value);
    }
};

/// Leaves out those of unknown type.
std::vector<Located> locate(const c::EntryPoint& entry, const Objects& objects,
                            const std::vector<std::string>& names, void** arguments) {
    std::vector<Located> found;
    for (const c::Variable& parameter : entry.parameters)
        if (const auto name = std::ranges::find(names, parameter.name); parameter.type && name != names.end())
            found.push_back({parameter, arguments[name - names.begin()]});
    for (const c::Variable& global : entry.globals)
        for (const auto& [start, object] : objects)
            if (global.type && object.storage == Storage::Global && object.name == global.name)
                found.push_back({global, start});
    return found;
}

/// All globals, and whatever they or the arguments lead to. Any word of unknown type may be a pointer.
std::vector<const Object*> reachable(const Objects& objects, const Views& views, std::span<void*> arguments) {
    std::vector<const Object*> found;
    std::set<const Object*> seen{nullptr};
    const auto follow = [&](std::byte* pointer) {
        const Object* object = objectAt(objects, pointer);
        if (seen.insert(object).second && object->storage != Storage::Constant) found.push_back(object);
    };
    for (const void* argument : arguments) follow(elementAt<std::byte*>(argument));
    for (const auto& [start, object] : objects)
        if (object.storage == Storage::Global) follow(start);
    for (std::size_t scanned = 0; scanned < found.size();) {
        const Object& object = *found[scanned++];
        if (object.type || views.contains(object.start)) continue;
        for (std::size_t word = 0; word < object.bytes / sizeof(void*); ++word)
            follow(elementAt<std::byte*>(object.start, word));
    }
    return found;
}

/// Each view has the bytes up to the next one's, and the first also has the whole elements before it.
void appendArrays(const Object& object, const Views& views, std::vector<Array>& arrays) {
    std::byte* const end = object.start + object.bytes;
    const auto append = [&](Array array) {
        const std::size_t odd = array.type ? array.bytes.size() % byteSize(*array.type) : 0;
        if (odd > 0) arrays.push_back({"the padding after " + array.name, array.bytes.last(odd)});
        array.bytes = array.bytes.first(array.bytes.size() - odd);
        if (!array.bytes.empty()) arrays.push_back(std::move(array));
    };
    const std::string name = *object.name ? object.name : "memory reached through a pointer";
    const auto first = views.lower_bound(object.start);
    const auto last = views.lower_bound(end);
    if (first == last) {
        const bool isScalar = object.type && std::cmp_equal(object.bytes, byteSize(*object.type));
        append({name, {object.start, end}, object.type, 0, isScalar});
        return;
    }
    std::byte* from = object.start + (first->first - object.start) % byteSize(first->second.type);
    append({name, {object.start, from}});
    for (auto view = first; view != last; ++view) {
        std::byte* const to = std::next(view) == last ? end : std::next(view)->first;
        append(
            {view->second.name, {from, to}, view->second.type, static_cast<std::size_t>(view->first - from)});
        from = to;
    }
}

/// The bytes from where a view points to the end of its object.
std::span<std::byte> extentOf(const Located& view, const Objects& objects) {
    if (!view.target()) return {};
    const Object* object = objectAt(objects, view.target());
    if (!object)
        throw Error(
            Problem::Unsupported,
            fmt::format("cannot tell how much memory {} points to, as the program did not declare it or "
                        "get it from malloc; have inputs generated instead, with --set",
                        view.variable.name));
    return {view.target(), object->start + object->bytes};
}

void load(const std::string& name, const std::string& path, const std::vector<Located>& variables,
          const Objects& objects) {
    const auto view = std::ranges::find(variables, name, [](const Located& it) { return it.variable.name; });
    if (view == variables.end() || !view->isView())
        throw Error(Problem::InvalidInput,
                    fmt::format("--input {}: there is no such array of numbers", name));
    const std::vector<std::byte> elements = runtime::readNpy(path, *view->variable.type);
    const std::span<std::byte> room = extentOf(*view, objects);
    if (const int size = byteSize(*view->variable.type); elements.size() != room.size() / size * size)
        throw Error(Problem::InvalidInput,
                    fmt::format("the file has {} elements, but {} has {}", elements.size() / size, name,
                                room.size() / size),
                    {}, path);
    std::ranges::copy(elements, room.begin());
}

std::string describe(const Located& located, const Objects& objects) {
    const auto& [name, type, isPointer, isArray] = located.variable;
    if (!located.isView()) return fmt::format("{} = {}", name, elementText(located.value, *type));
    return fmt::format("{}: {} × {}", name, extentOf(located, objects).size() / byteSize(*type),
                       spelling(*type));
}

} // namespace

Inputs::Inputs(const Job& job, const Objects& objects, const std::vector<std::string>& names,
               void** arguments)
    : m_arguments(arguments) {
    const std::vector<Located> variables = locate(job.entry, objects, names, arguments);
    for (const auto& [name, path] : job.source.inputs) load(name, path, variables, objects);

    Views views;
    std::vector<std::string> descriptions;
    for (const Located& located : variables) {
        descriptions.push_back(describe(located, objects));
        if (located.isView())
            views.emplace(located.target(), View{located.variable.name, *located.variable.type});
    }
    m_description = fmt::format("{}", fmt::join(descriptions, ", "));

    for (const Object* object : reachable(objects, views, {arguments, names.size()}))
        appendArrays(*object, views, m_arrays);
    if (const std::optional<scalar::Type> type = job.entry.result)
        m_arrays.push_back({"the return value", std::span(m_result).first(byteSize(*type)), type, 0, true});
}

Image Inputs::save() const {
    Image image;
    for (const Array& array : m_arrays) image.emplace_back(array.bytes.begin(), array.bytes.end());
    return image;
}

void Inputs::restore(const Image& image, std::size_t array) const {
    std::ranges::copy(image[array], m_arrays[array].bytes.begin());
}

} // namespace heddle::measure

#include "measure/messages.h"

#include "snapshot/json.h"

namespace heddle::c {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Variable, name, type, isPointer, isArray)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Splice, where, symbol, declaration, call)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EntryPoint, name, body, parameters, globals, result, splices)

} // namespace heddle::c

namespace heddle::measure {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Candidate, label, target, exact, c, cuda, kernels)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GeneratedArgument, value, first, end, indexLimit)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, source, entry, generated, assumptions, wide, candidates, timed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Order, job, arguments)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Progress, subject, candidate)

namespace {

using nlohmann::json;

// JSON holds only Unicode, but splices count the bytes of a file in any encoding. So byte b travels as U+00b.

std::string widen(const std::string& bytes) {
    std::string text;
    for (const unsigned char byte : bytes) {
        if (byte >= 0x80) text += static_cast<char>(0xC0 | byte >> 6);
        text += static_cast<char>(byte >= 0x80 ? byte & 0xBF : byte);
    }
    return text;
}

std::string narrow(const std::string& text) {
    std::string bytes;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto lead = static_cast<unsigned char>(text[at]);
        bytes += static_cast<char>(lead >= 0x80 ? lead << 6 | (text[++at] & 0x3F) : lead);
    }
    return bytes;
}

json withStrings(json value, std::string (*convert)(const std::string&)) {
    if (value.is_string()) return convert(value.get_ref<const std::string&>());
    if (value.is_structured())
        for (json& part : value) part = withStrings(std::move(part), convert);
    return value;
}

std::string lineOf(json value) { return toLine(withStrings(std::move(value), widen)) + '\n'; }
json valueOf(std::string_view line) { return withStrings(json::parse(line), narrow); }

} // namespace

std::string encode(const Order& order) { return lineOf(order); }
Order decodeOrder(std::string_view line) { return valueOf(line).get<Order>(); }

std::string encode(const Event& event) {
    constexpr std::array kinds{"progress", "diagnostics", "report"};
    return lineOf(
        {{kinds[event.index()], std::visit([](const auto& fields) { return json(fields); }, event)}});
}

Event decodeEvent(std::string_view line) {
    const json event = valueOf(line);
    if (event.contains("progress")) return event["progress"].get<Progress>();
    if (event.contains("diagnostics")) return event["diagnostics"].get<std::vector<Diagnostic>>();
    return event.at("report").get<Report>();
}

} // namespace heddle::measure

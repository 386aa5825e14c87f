#include "snapshot/protocol.h"

#include "snapshot/json.h"

namespace heddle::protocol {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Compile, request)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ListOffers, request, subject)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Show, request, form)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measure, source, variants)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Offers, offers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Machine, hasGpu)

namespace {

// A message is the pair [index of the alternative, its fields].
template <class Message>
std::string encodeMessage(const Message& message) {
    const auto fieldsOf = []<class Alternative>(const Alternative& value) {
        if constexpr (std::is_empty_v<Alternative>)
            return nlohmann::json();
        else
            return nlohmann::json(value);
    };
    return toLine(nlohmann::json::array({message.index(), std::visit(fieldsOf, message)}));
}

template <class Message, std::size_t Index = 0>
Message decodeMessage(const nlohmann::json& pair) {
    if constexpr (Index == std::variant_size_v<Message>) {
        throw CompilerBug("unknown kind of message");
    } else {
        using Alternative = std::variant_alternative_t<Index, Message>;
        if (pair.at(0) != Index) return decodeMessage<Message, Index + 1>(pair);
        if constexpr (std::is_empty_v<Alternative>)
            return Alternative{};
        else
            return pair.at(1).get<Alternative>();
    }
}

} // namespace

std::string encode(const Query& query) { return encodeMessage(query); }
std::string encode(const Reply& reply) { return encodeMessage(reply); }
Query decodeQuery(std::string_view line) { return decodeMessage<Query>(nlohmann::json::parse(line)); }
Reply decodeReply(std::string_view line) { return decodeMessage<Reply>(nlohmann::json::parse(line)); }

} // namespace heddle::protocol

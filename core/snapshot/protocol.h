#pragma once

#include "snapshot/measurement.h"
#include "snapshot/request.h"
#include "snapshot/snapshot.h"

#include <variant>

/// What the window and `heddle engine` say to each other: one JSON value per line, a reply per query.
namespace heddle::protocol {

/// Answered by a `Snapshot`.
struct Compile {
    Request request;
};

/// Answered by `Offers`.
struct ListOffers {
    Request request;
    std::string subject;
};

/// Answered by a `Listing`.
struct Show {
    Request request;
    Form form = Form::C;
};

/// Answered by a `Report`. The only query that runs the user's code.
struct Measure {
    Source source;
    std::vector<Variant> variants;
};

/// Answered by a `Machine`.
struct Probe {};

struct Offers {
    std::vector<Offer> offers;
};

struct Machine {
    bool hasGpu = false;
};

using Query = std::variant<Compile, ListOffers, Show, Measure, Probe>;
using Reply = std::variant<Snapshot, Offers, Listing, Report, Machine>;

/// Neither line holds a line break.
std::string encode(const Query& query);
std::string encode(const Reply& reply);
Query decodeQuery(std::string_view line);
Reply decodeReply(std::string_view line);

} // namespace heddle::protocol

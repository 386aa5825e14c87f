#include "base/overloaded.h"
#include "commands.h"
#include "measure/failure.h"
#include "measure/worker.h"
#include "measuring.h"
#include "runtime/cuda/driver.h"
#include "snapshot/protocol.h"

#include <iostream>

namespace heddle::cli {
namespace {

using namespace protocol;

Reply answer(Engine& engine, const Query& query, const Options& options) {
    return std::visit(
        Overloaded{
            [&](const Compile& it) -> Reply { return engine.compile(it.request); },
            [&](const ListOffers& it) -> Reply { return Offers{engine.offers(it.request, it.subject)}; },
            [&](const Show& it) -> Reply { return engine.listing(it.request, it.form); },
            [&](const Measure& it) -> Reply {
                return measureVariants(engine, it.source, it.variants, options);
            },
            [](const Probe&) -> Reply { return Machine{runtime::findGpu().gpu.has_value()}; }},
        query);
}

/// The kind of reply that the query expects, saying what went wrong if it has room to.
Reply apology(const Query& query, const std::vector<Diagnostic>& failure) {
    return std::visit(Overloaded{[&](const Compile&) -> Reply { return Snapshot{.diagnostics = failure}; },
                                 [](const ListOffers&) -> Reply { return Offers{}; },
                                 [&](const Show&) -> Reply { return Listing{.diagnostics = failure}; },
                                 [&](const Measure&) -> Reply { return Report{.diagnostics = failure}; },
                                 [](const Probe&) -> Reply { return Machine{}; }},
                      query);
}

} // namespace

int serveEngine(const Options& options) {
    measure::dieWithParent();
    std::optional<Engine> engine(std::in_place);
    for (std::string line; std::getline(std::cin, line);) {
        Query query;
        Reply reply;
        try {
            query = decodeQuery(line);
            reply = answer(*engine, query, options);
        } catch (const std::exception&) {
            reply = apology(query, measure::currentFailure());
            engine.emplace(); // What it had cached may be half made.
        }
        std::cout << encode(reply) << '\n' << std::flush;
    }
    return 0;
}

} // namespace heddle::cli

#include "loop/signature.h"

namespace heddle::loop {

std::vector<Port> signatureOf(const Model& model) {
    std::vector<Port> ports;
    ports.reserve(model.parameters.size() + model.arrays.size());
    for (const Parameter& parameter : model.parameters)
        ports.push_back(
            {parameter.name, isFloat(parameter.type) ? parameter.type : scalar::Type::I64, false});
    for (const auto& [name, array] : model.arrays)
        if (!array.temporary) ports.push_back({name, array.type, true});
    for (const Parameter& parameter : model.parameters)
        if (!parameter.unaliased) ports.push_back({parameter.name, parameter.type, true});
    return ports;
}

} // namespace heddle::loop

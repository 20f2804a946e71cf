#pragma once

#include <nimbers/ordinals.hpp>

#include "models/triangles.hpp"

#include <sstream>

namespace nimbers::test {

inline TransfiniteNimber nimber_at(std::string_view label) {
    return TransfiniteNimber::parse(label);
}

inline std::string listed(const std::vector<TransfiniteNimber>& values) {
    std::ostringstream text;
    for (const TransfiniteNimber& a : values) text << (&a == values.data() ? "" : " ") << a;
    return text.str();
}

inline TransfiniteNimber random_nimber_in(std::size_t degree, std::mt19937_64& generator) {
    const OrdinalField field{degree};
    return field.ordinal(field.random(generator));
}

/// By Horner's rule, for a polynomial over any binary field.
inline TransfiniteNimber value_at(const Polynomial& f, const TransfiniteNimber& x) {
    const OrdinalField field{f.field().degree()};
    const Embedding into = embed(f.field(), field);
    TransfiniteNimber value;
    for (auto i = static_cast<std::size_t>(f.degree() + 1); i-- > 0;) {
        value = value * x + field.ordinal(into(f.coefficient(i)));
    }
    return value;
}

} // namespace nimbers::test

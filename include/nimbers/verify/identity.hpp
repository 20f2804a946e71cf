#pragma once

#include <nimbers/core/job.hpp>
#include <nimbers/verify/verification.hpp>

#include <concepts>
#include <cstddef>
#include <functional>
#include <span>
#include <utility>
#include <variant>

namespace nimbers {

namespace limits {

/// The most variables in an identity and its assumptions.
inline constexpr std::size_t identity_variables = 1000;

/// The most parameters.
inline constexpr std::size_t identity_parameters = 16;

/// The most choices of the parameters in an exhaustive search.
inline constexpr std::size_t exhaustive_cases = std::size_t{1} << 20;

/// The most points of an exhaustive search, over all its shards.
inline constexpr std::uint64_t exhaustive_points = std::uint64_t{1} << 60;

} // namespace limits

struct VerifyOptions {
    /// Conditions on the variables, each with == or !=, or between integers with <, <=, > or >=.
    std::vector<std::string> assumptions{};
    /// Reads a literal n as 1 + 1 + ... + 1. One with a star or in square brackets stays a label.
    bool integers = false;
    /// Tries every point, however long it takes, and nothing else.
    bool exhaustive = false;
    /// Fixes the random points.
    std::uint64_t seed = 0;
    /// Integers that the identity is to hold for: "k=A..B", whose ends may use earlier ones, or "n" for every natural
    /// number.
    std::vector<std::string> parameters{};
};

/// Decides "LEFT == RIGHT" or "LEFT != RIGHT", in the language of Expression, for all values of its variables in a
/// field or whole tower. Its work is bounded unless options.exhaustive is set, and its result does not depend on the
/// machine or the threads.
///
/// Throws ParseError, DomainError or LimitExceeded, with a place in the text at fault, if the identity or an
/// assumption makes no sense in this field; and DomainError or LimitExceeded if an exhaustive search is impossible.
Verification verify(std::string_view identity, const Field& field, const VerifyOptions& options = {},
                    const Job& job = {});

/// The same in a field that is given by its name, which may have parameters, as in "GF(2^(2^k))". The name
/// may also be "ordinals", for all the transfinite nimbers, where no search is exhaustive.
Verification verify(std::string_view identity, std::string_view field_name, const VerifyOptions& options = {},
                    const Job& job = {});

namespace detail {

using Sides = std::variant<bool, std::pair<Element, Element>>;
using SidesFunction = std::function<Sides(std::span<const Element>)>;

Verification verify_function(const SidesFunction& function, std::size_t arity, const Field& field,
                             const VerifyOptions& options, const Job& job);

inline constexpr std::size_t max_function_arity = 8;

/// The least number of elements that a function takes, or 0 if there is none.
template <class Function, class... Elements>
consteval std::size_t element_arity() {
    if constexpr (std::invocable<Function&, const Element&, Elements...>) {
        return 1 + sizeof...(Elements);
    } else if constexpr (1 + sizeof...(Elements) < max_function_arity) {
        return element_arity<Function, const Element&, Elements...>();
    } else {
        return 0;
    }
}

} // namespace detail

/// The same for a function of one to eight elements that returns both sides as a pair, or whether they are equal.
/// Its variables are x, y and z, or x1, x2, ... if there are more. Where it throws DomainError it is undefined, and
/// only this thread calls it. A function has no normal form, so it is proved only by trying every point.
template <class Function>
    requires(detail::element_arity<Function>() != 0)
Verification verify(Function identity, const Field& field, const VerifyOptions& options = {}, const Job& job = {}) {
    constexpr std::size_t arity = detail::element_arity<Function>();
    const auto at = [&]<std::size_t... I>(std::span<const Element> point, std::index_sequence<I...>) -> detail::Sides {
        return identity(point[I]...);
    };
    return detail::verify_function(
        [&](std::span<const Element> point) { return at(point, std::make_index_sequence<arity>{}); }, arity, field,
        options, job);
}

} // namespace nimbers

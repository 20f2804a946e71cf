#pragma once

// Results that are printed as lines of text or as JSON.

#include <nimbers/field/element.hpp>
#include <nimbers/ordinals/transfinite_nimber.hpp>

#include <nlohmann/json.hpp>

#include <functional>

namespace nimbers::cli {

/// Labels as decimal strings.
nlohmann::ordered_json json_labels(const std::vector<Element>& elements);
/// The same, but an infinite label is in square brackets.
nlohmann::ordered_json json_labels(const std::vector<TransfiniteNimber>& elements);

/// One fact, as a line of text and as a JSON value. A fact without text appears only in JSON.
struct Fact {
    std::string text;
    nlohmann::ordered_json json;
};

Fact number_fact(const Integer& n);

/// Facts by name: lines of "name  text" as they become known, or one JSON object at the end.
class FactSheet {
public:
    explicit FactSheet(bool as_json) : as_json_{as_json} {}

    /// Only one form of each fact is printed, so a costly one need not be made in the other.
    bool is_json() const noexcept { return as_json_; }

    void add(const std::string& name, const Fact& fact);
    /// A fact that may be past a limit. Then it is "unknown" or null, and standard error says why.
    void attempt(const std::string& name, const std::function<Fact()>& find);
    void finish() const;

private:
    bool as_json_;
    nlohmann::ordered_json object_;
};

} // namespace nimbers::cli

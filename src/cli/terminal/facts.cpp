#include "cli/terminal/facts.hpp"

#include "cli/terminal/console.hpp"

#include <nimbers/core/label.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace nimbers::cli {
namespace {

std::string fact_title(std::string name) {
    std::ranges::replace(name, '_', ' ');
    return name;
}

} // namespace

nlohmann::ordered_json json_labels(const std::vector<Element>& elements) {
    nlohmann::ordered_json labels = nlohmann::ordered_json::array();
    for (const Element& a : elements) labels.push_back(format_label(a.label()));
    return labels;
}

nlohmann::ordered_json json_labels(const std::vector<TransfiniteNimber>& elements) {
    nlohmann::ordered_json labels = nlohmann::ordered_json::array();
    for (const TransfiniteNimber& a : elements) labels.push_back(detail::bracketed(a.label()));
    return labels;
}

Fact number_fact(const Integer& n) {
    const std::string digits = format_label(n);
    return {digits, digits};
}

void FactSheet::add(const std::string& name, const Fact& fact) {
    if (as_json_) {
        object_[name] = fact.json;
        return;
    }
    std::string title = fact_title(name);
    for (std::string_view rest = fact.text; !rest.empty(); title.clear()) {
        const std::size_t end = std::min(rest.find('\n'), rest.size());
        print_line(fmt::format("{:<20}{}", title, rest.substr(0, end)));
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
}

void FactSheet::attempt(const std::string& name, const std::function<Fact()>& find) {
    flush_output();
    try {
        add(name, find());
    } catch (const LimitExceeded& error) {
        add(name, {"unknown", nullptr});
        note(fmt::format("{} unknown: {}", fact_title(name), error.what()));
    }
}

void FactSheet::finish() const {
    if (as_json_) print_line(object_.dump(2));
}

} // namespace nimbers::cli

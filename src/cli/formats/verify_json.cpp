#include "cli/formats/verify_json.hpp"

#include <nimbers/core/label.hpp>

#include "cli/formats/verify_shard_format.hpp"
#include "verify/report.hpp"

namespace nimbers::cli {
namespace {

using VerdictJson = nlohmann::ordered_json;

template <class Number>
VerdictJson decimal_or_null(const std::optional<Number>& number) {
    return number ? VerdictJson(format_label(*number)) : VerdictJson();
}

VerdictJson verdict_object(const Verification& verification) {
    const Counterexample none;
    const Counterexample& found = verification.counterexample ? *verification.counterexample : none;
    VerdictJson point = verification.counterexample ? VerdictJson::object() : VerdictJson();
    for (const auto& [name, label] : detail::labels_at(found)) point[name] = label;
    const auto text_or_null = [](const std::string& text) { return text.empty() ? VerdictJson() : VerdictJson(text); };

    VerdictJson object;
    object["verdict"] = to_string(verification.verdict);
    object["method"] = to_string(verification.method);
    object["identity"] = verification.identity;
    object["field"] = verification.field;
    if (!verification.parameters.empty()) object["parameters"] = verification.parameters;
    object["assumptions"] = verification.assumptions;
    object["integers"] = verification.integers;
    object["where"] = verification.where;
    object["counterexample"] = std::move(point);
    object["left"] = text_or_null(detail::side_text(found.left, found.infinite_left));
    object["right"] = text_or_null(detail::side_text(found.right, found.infinite_right));
    object["reason"] = verification.reason;
    object["tried"] = verification.tried;
    object["points"] = format_label(verification.points);
    object["error_exponent"] = decimal_or_null(verification.error_exponent);
    object["hint"] = text_or_null(verification.hint);
    return object;
}

std::string verdict_line(const VerdictJson& object) {
    return object.dump(-1, ' ', false, VerdictJson::error_handler_t::replace);
}

} // namespace

std::string verification_json(const Verification& verification, std::optional<std::size_t> line) {
    VerdictJson object = verdict_object(verification);
    if (line) object["line"] = format_label(*line);
    return verdict_line(object);
}

std::string shard_json(const Shard& shard, const Verification& verification) {
    VerdictJson object = verdict_object(verification);
    VerdictJson& part = object["shard"];
    part["version"] = shard.parameters.empty() ? shard_format_version : shard_format_version_with_parameters;
    if (!shard.field_name.empty()) {
        part["field_name"] = shard.field_name;
        part["first_field"] = shard.field.name();
    }
    part["index"] = format_label(shard.index);
    part["count"] = format_label(shard.count);
    part["failure"] = decimal_or_null(shard.failure);
    part["held"] = format_label(shard.held);
    part["left_out"] = format_label(shard.left_out);
    part["beyond_limit"] = format_label(shard.beyond_limit);
    const std::string checksum = shard_checksum(nlohmann::json::parse(verdict_line(object)));
    object["checksum"] = checksum;
    return verdict_line(object);
}

} // namespace nimbers::cli

#include "verify/parameters/family.hpp"

#include <nimbers/expression/field_name.hpp>
#include <nimbers/field/tower.hpp>

#include "core/text.hpp"
#include "expression/syntax/lexer.hpp"
#include "verify/conditions.hpp"
#include "verify/intervals.hpp"
#include "verify/report.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace nimbers::detail {
namespace {

/// Enough for the constant sums and counts of an outline that are worth folding.
constexpr Cost outline_loop_work = 1e7;

bool is_parameter_arithmetic(const Syntax& syntax, IntegerNames names) {
    return std::ranges::all_of(
               syntax.nodes,
               [](const Node& node) { return node.sort == Sort::integer && node.operation <= Operation::binomial; }) &&
           std::ranges::all_of(syntax.variables,
                               [&](const std::string& name) { return std::ranges::find(names, name) != names.end(); });
}

/// Whether each variable of the tree has one value.
bool is_settled(const Syntax& syntax, const Instance& instance) {
    return std::ranges::none_of(instance, [&](const Setting& setting) {
        return setting.is_open && std::ranges::find(syntax.variables, setting.name) != syntax.variables.end();
    });
}

Parameter parse_parameter(std::string_view text, IntegerNames earlier) {
    const std::size_t sign = std::min(text.find('='), text.size());
    Parameter parameter{std::string{trim(text.substr(0, sign))}, std::string{trim(text)}};
    const std::size_t dots = text.find("..", sign);
    if (!is_variable_name(parameter.name) || (sign != text.size() && dots == std::string_view::npos)) {
        const bool is_reserved = parameter.name == "p" || parameter.name == "q";
        throw DomainError{std::string{is_reserved ? "p and q are reserved for the field's characteristic and size"
                                                  : "it is not a name with a range"} +
                          "\nwrite k=1..10, or k alone for every natural number"};
    }
    if (std::ranges::find(earlier, parameter.name) != earlier.end()) throw DomainError{"it is given twice"};
    if (sign == text.size()) return parameter;
    parameter.first = parse_integer_expression(text.substr(sign + 1, dots - sign - 1));
    parameter.last = parse_integer_expression(text.substr(dots + 2));
    for (const Syntax* end : {&*parameter.first, &*parameter.last}) {
        for (const std::string& name : end->variables) {
            if (std::ranges::find(earlier, name) == earlier.end())
                throw DomainError{quote(name) + " is not an earlier parameter"};
        }
    }
    return parameter;
}

/// Puts the context before the message of an error, whose place was in some other text than the identity.
template <class Action>
decltype(auto) in_context(const std::function<std::string()>& context, Action action) {
    try {
        return action();
    } catch (const Cancelled&) {
        throw;
    } catch (const LimitExceeded& error) {
        throw LimitExceeded{context() + ": " + error.what()};
    } catch (const Error& error) {
        throw DomainError{context() + ": " + error.what()};
    }
}

/// A field's name with replace(word) for each word that could be a parameter.
std::string with_words_replaced(std::string_view name, const std::function<std::string(std::string_view)>& replace) {
    const std::size_t start = std::min(name.find('('), name.size());
    std::string result{name.substr(0, start)};
    for (std::size_t at = start; at < name.size();) {
        const std::size_t word = name_length(name.substr(at));
        const std::size_t length = word != 0 ? word : 1 + (is_digit(name[at]) ? name_length(name.substr(at + 1)) : 0);
        result += word != 0 ? replace(name.substr(at, length)) : name.substr(at, length);
        at += length;
    }
    return result;
}

} // namespace

std::vector<Parameter> parse_parameters(const std::vector<std::string>& texts) {
    if (texts.size() > limits::identity_parameters) {
        throw LimitExceeded{"the limit is " + std::to_string(limits::identity_parameters) + " parameters"};
    }
    std::vector<Parameter> parameters;
    parameters.reserve(texts.size());
    for (const std::string& text : texts) {
        parameters.push_back(in_context([&] { return "the parameter " + quote(text); },
                                        [&] { return parse_parameter(text, names_of(parameters)); }));
    }
    return parameters;
}

std::vector<std::string> names_of(const std::vector<Parameter>& parameters) {
    std::vector<std::string> names(parameters.size());
    std::ranges::transform(parameters, names.begin(), &Parameter::name);
    return names;
}

bool has_parameter(std::string_view field_name, std::string_view parameter) {
    return with_words_replaced(field_name, [&](std::string_view word) {
               return std::string{word == parameter ? "" : word};
           }) != field_name;
}

std::string describe(const Instance& instance) {
    std::string text;
    for (const Setting& setting : instance)
        (text += text.empty() ? "" : ", ") += setting.name + " = " + abbreviate(setting.value);
    return text;
}

Family::Family(std::string_view identity, FieldChoice field, VerifyOptions options, const Job& job)
    : identity_{identity}, options_{std::move(options)}, job_{job}, parameters_{parse_parameters(options_.parameters)} {
    const std::vector<std::string> names = names_of(parameters_);
    for (const Parameter& parameter : parameters_) {
        std::map<std::size_t, Integer> bounds;
        for (std::size_t v = 0; parameter.first && v < parameter.first->variables.size(); ++v) {
            bounds[v] = std::ranges::find(least_, parameter.first->variables[v], &Setting::name)->value;
        }
        const double low = parameter.first ? intervals_of(*parameter.first, bounds).back().low : 0;
        least_.push_back({parameter.name, static_cast<int>(std::max<double>(low, unbounded_below)), true});
    }
    if (!names.empty()) parse_claim(identity, ClaimKind::conclusion, names);
    for (const std::string& assumption : names.empty() ? std::span<std::string>{} : options_.assumptions) {
        Claim claim = parse_assumption(assumption, names);
        if (is_parameter_arithmetic(claim.left, names) && is_parameter_arithmetic(claim.right, names))
            filters_.push_back(std::move(claim));
    }
    if (const auto* name = std::get_if<std::string>(&field)) {
        if (std::ranges::any_of(names, [&](const std::string& parameter) { return has_parameter(*name, parameter); })) {
            field_name_ = trim(*name);
            return;
        }
        in_ordinals_ = names_ordinals(*name);
        field = in_ordinals_ ? Tower{2} : parse_field(*name);
    }
    field_ = std::get<Field>(field);
    outline({});
}

const Field& Family::field_of(const Instance& instance) {
    if (!field_varies()) return *field_;
    std::string name = with_words_replaced(field_name_, [&](std::string_view word) {
        const auto setting = std::ranges::find(instance, word, &Setting::name);
        if (setting != instance.end())
            return setting->value.sign() < 0 ? "(" + format_label(setting->value) + ")" : format_label(setting->value);
        if (std::ranges::find(parameters_, word, &Parameter::name) == parameters_.end()) return std::string{word};
        throw DomainError{"it needs the field, whose name has the parameter " + std::string{word} +
                          " that is not yet known"};
    });
    if (name != last_field_name_) {
        field_ = in_context([&] { return "the field " + excerpt(name); }, [&] { return parse_field(name); });
        last_field_name_ = std::move(name);
        outline_.reset();
        // To find or test a modulus takes about 50 units times the square of its bits, as measured up to 1000 bits.
        const Cost bits = field_->is_finite() ? field_bits(field_->characteristic(), field_->degree()) : 0;
        cost_ += 1e5 + 50 * bits * (field_->as<TowerField>() ? 1 : bits);
    }
    return *field_;
}

Integer Family::value_of(const Syntax& syntax, const Instance& instance, const Arithmetic& arithmetic) const {
    std::vector<Value> values;
    values.reserve(syntax.variables.size());
    for (const std::string& name : syntax.variables)
        values.emplace_back(std::ranges::find(instance, name, &Setting::name)->value);
    return label_of(Evaluator{arithmetic, job_}.evaluate(syntax, values));
}

std::optional<Family::Range> Family::range_after(const Instance& earlier) {
    const Parameter& parameter = parameters_[earlier.size()];
    if (!parameter.first) return Range{0};
    if (!is_settled(*parameter.first, earlier) || !is_settled(*parameter.last, earlier)) return std::nullopt;
    const auto context = [&] {
        return "the parameter " + quote(parameter.text) + (earlier.empty() ? "" : " at " + describe(earlier));
    };
    return in_context(context, [&] {
        const auto end = [&](const Syntax& syntax) {
            const bool needs_field = !is_parameter_arithmetic(syntax, syntax.variables);
            return value_of(syntax, earlier, needs_field ? Arithmetic{field_of(earlier)} : DigitGroup{2});
        };
        Range range{end(*parameter.first), end(*parameter.last)};
        const auto is_constant = [&](const Syntax& syntax) {
            return syntax.variables.empty() && (!field_varies() || is_parameter_arithmetic(syntax, {}));
        };
        if (range.first > *range.last && is_constant(*parameter.first) && is_constant(*parameter.last)) {
            throw DomainError{"its range is empty, since it runs backward from " + abbreviate(range.first) + " to " +
                              abbreviate(*range.last)};
        }
        return range;
    });
}

bool Family::walk(const std::vector<Parameter>& parameters, const std::function<Range(const Instance&)>& range_after,
                  const std::function<bool(const Instance&)>& visit) {
    Instance instance;
    const std::function<bool()> descend = [&] {
        if (instance.size() == parameters.size()) return visit(instance);
        const Range range = range_after(instance);
        if (range.last && range.first > *range.last) return visit(instance);
        instance.push_back({parameters[instance.size()].name, range.first});
        for (; !range.last || instance.back().value <= *range.last; ++instance.back().value) {
            if (!descend()) return false;
        }
        instance.pop_back();
        return true;
    };
    return descend();
}

bool Family::admits(const Instance& instance) const {
    return std::ranges::all_of(filters_, [&](const Claim& filter) {
        if (!is_settled(filter.left, instance) || !is_settled(filter.right, instance)) return true;
        try {
            return stand_in_relation(value_of(filter.left, instance, DigitGroup{2}), filter.relation,
                                     value_of(filter.right, instance, DigitGroup{2}));
        } catch (const DomainError&) {
            return false;
        }
    });
}

const Question& Family::outline(const Instance& instance) {
    const Field& field = field_of(instance);
    if (outline_) return *outline_;
    const auto make = [&] {
        const Cost whole_work = options_.exhaustive ? HUGE_VAL : limits::loop_work;
        outline_.emplace(identity_, arithmetic(), options_, job_, least_,
                         parameters_.empty() ? whole_work : outline_loop_work);
    };
    field_varies() ? in_context([&] { return "in " + field.name() + ", at " + describe(instance); }, make) : make();
    const std::set<std::string> known{where_.begin(), where_.end()};
    // In a subfield an infinite constant is a literal, which is seen not to be zero.
    for (std::string& condition : in_ordinals_ ? conditions_of(in_ordinal_subfield(*outline_, 1, job_))
                                               : conditions_of(*outline_, field_varies())) {
        if (!known.contains(condition)) where_.push_back(std::move(condition));
    }
    hint_ = scope_hint(*outline_);
    cost_ += outline_->folding_work;
    return *outline_;
}

std::optional<Question> Family::question(const Instance& instance, Cost loop_work) {
    has_instance_ = true;
    if (!admits(instance)) return std::nullopt;
    if (const Question& whole = outline(instance); parameters_.empty()) return whole;
    try {
        Question question{identity_, arithmetic(), options_, job_, instance, loop_work};
        has_question_ = true;
        Evaluator evaluator{arithmetic(), job_, outline_loop_work};
        for (const Claim& claim : question.folded.assumptions) {
            if (claim.left.nodes.back().varies || claim.right.nodes.back().varies || !claim.left.loops.empty() ||
                !claim.right.loops.empty())
                continue;
            const Value left = evaluator.evaluate(claim.left);
            if (!stand_in_relation(left, claim.relation, evaluator.evaluate(claim.right))) return std::nullopt;
        }
        return question;
    } catch (const DomainError& error) {
        if (first_fault_.empty()) first_fault_ = "at " + describe(instance) + ": " + error.what();
        return std::nullopt;
    }
}

void Family::check_not_empty() const {
    if (!has_instance_) throw DomainError{"the ranges of the parameters are empty"};
    if (!has_question_ && !first_fault_.empty()) throw DomainError{first_fault_};
}

void Family::restate(Verification& verification) const {
    verification.identity = trim(identity_);
    verification.field = field_varies() ? field_name_ : in_ordinals_ ? "ordinals" : field_->name();
    verification.integers = options_.integers;
    verification.assumptions.clear();
    for (const std::string& assumption : options_.assumptions) verification.assumptions.emplace_back(trim(assumption));
    verification.parameters.clear();
    for (const Parameter& parameter : parameters_) verification.parameters.push_back(parameter.text);
    verification.where = where_;
    if (verification.verdict != Verdict::refuted) verification.hint = hint_;
}

void Family::restate(Verification& verification, const Instance& instance) const {
    std::string field = std::move(verification.field);
    restate(verification);
    verification.field = std::move(field);
    for (const Setting& setting : instance)
        verification.counterexample->parameters.emplace(setting.name, setting.value);
}

} // namespace nimbers::detail

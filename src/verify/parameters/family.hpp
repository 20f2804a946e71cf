#pragma once

// An identity with integer parameters, which is one Question for each choice of their values.

#include "verify/budget.hpp"
#include "verify/question.hpp"

#include <functional>
#include <utility>

namespace nimbers::detail {

/// "k=A..B", or "n" for every natural number.
struct Parameter {
    std::string name;
    std::string text;
    std::optional<Syntax> first{};
    std::optional<Syntax> last{};
};

/// Throws DomainError or LimitExceeded, with no place, for what is not a list of parameters.
std::vector<Parameter> parse_parameters(const std::vector<std::string>& texts);
std::vector<std::string> names_of(const std::vector<Parameter>& parameters);

/// Whether a field's name has this parameter in it.
bool has_parameter(std::string_view field_name, std::string_view parameter);

/// A setting for each parameter in order, or for the first few.
using Instance = std::vector<Setting>;

/// "m = 1, n = 2".
std::string describe(const Instance& instance);

/// A field, or a name, which may have parameters in it or be that of the ordinals.
using FieldChoice = std::variant<Field, std::string>;

class Family {
public:
    /// The values from `first` to `last`, or on without end.
    struct Range {
        Integer first;
        std::optional<Integer> last{};
    };

    /// Throws as verify does for the parameters, and for the identity unless the field varies.
    Family(std::string_view identity, FieldChoice field, VerifyOptions options, const Job& job);

    const std::vector<Parameter>& parameters() const noexcept { return parameters_; }
    const VerifyOptions& options() const noexcept { return options_; }
    bool field_varies() const noexcept { return !field_name_.empty(); }
    bool in_ordinals() const noexcept { return in_ordinals_; }
    bool names_field(std::size_t parameter) const { return has_parameter(field_name_, parameters_[parameter].name); }
    /// A lower bound on a parameter, which may be unbounded_below.
    const Integer& least(std::size_t parameter) const { return least_[parameter].value; }

    /// The range of the parameter after these; nothing if an end has one that is open.
    /// Throws DomainError if an end has no value, or if the range is empty and has no parameter in it.
    std::optional<Range> range_after(const Instance& earlier);

    /// Calls `visit` on the instances within some ranges, by lexicographic order, for as long as it returns true. Where
    /// a range is empty it is called with the settings before that. False if it was stopped.
    static bool walk(const std::vector<Parameter>& parameters, const std::function<Range(const Instance&)>& range_after,
                     const std::function<bool(const Instance&)>& visit);

    /// False if an assumption that is only arithmetic on parameters rules the instance out. It needs no field.
    bool admits(const Instance& instance) const;
    /// The question in the field of this instance, with every parameter open. Throws if it makes no sense there.
    const Question& outline(const Instance& instance);
    /// Nothing if the instance has no point that is defined and meets the assumptions, for a cause that needs no point.
    /// Throws as outline does, and LimitExceeded.
    std::optional<Question> question(const Instance& instance, Cost loop_work);
    /// What making fields and outlines has cost since the last call.
    Cost take_cost() noexcept { return std::exchange(cost_, 0); }
    /// Throws DomainError if no instance was met, or if those that were all have a side that makes no sense.
    void check_not_empty() const;

    /// Makes a verdict on one instance, or on none, speak of the family in every field that was met.
    void restate(Verification& verification) const;
    /// The same for a refutation of this instance.
    void restate(Verification& verification, const Instance& instance) const;

private:
    const Field& field_of(const Instance& instance);
    Arithmetic arithmetic() const { return in_ordinals_ ? Arithmetic{Ordinals{}} : *field_; }
    Integer value_of(const Syntax& syntax, const Instance& instance, const Arithmetic& arithmetic) const;

    std::string identity_;
    VerifyOptions options_;
    Job job_;
    std::vector<Parameter> parameters_;
    Instance least_;
    std::vector<Claim> filters_;
    std::string field_name_; ///< Empty unless it has a parameter.
    std::string last_field_name_;
    bool in_ordinals_ = false;
    std::optional<Field> field_; ///< In the ordinals, the finite nimbers.
    std::optional<Question> outline_;
    std::vector<std::string> where_;
    std::string hint_;
    Cost cost_ = 0;
    bool has_instance_ = false;
    bool has_question_ = false;
    std::string first_fault_;
};

} // namespace nimbers::detail

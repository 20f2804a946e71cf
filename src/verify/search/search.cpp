#include "verify/search/search.hpp"

#include <nimbers/algebra/elements.hpp>
#include <nimbers/core/limits.hpp>
#include <nimbers/field/tower.hpp>

#include "field/access.hpp"

#include <algorithm>
#include <bit>
#include <set>

namespace nimbers::detail {
namespace {

/// Below this, an inverse or a root of a constant costs too little to count.
constexpr Cost cheap_product = 1e5;

/// The most that a point of a whole tower may cost for its level to be visited unasked.
constexpr Cost affordable_point = 1 << 28;

std::vector<std::size_t> proper_divisors(std::size_t n) {
    std::vector<std::size_t> divisors;
    for (std::size_t d = 1; d <= n / 2; ++d) {
        if (n % d == 0) divisors.push_back(d);
    }
    return divisors;
}

std::vector<Element> constants_of(const Question& question) {
    constexpr std::size_t most = 32;
    std::vector<Integer> labels;
    for (const Claims* claims : {&question.folded, &question.written}) {
        for (const Syntax* side : claims->sides()) {
            for (const Node& node : side->nodes) {
                if (node.operation != Operation::literal || labels.size() == most) continue;
                if (Integer label = side->literal(node); std::ranges::find(labels, label) == labels.end()) {
                    labels.push_back(std::move(label));
                }
            }
        }
    }
    std::vector<Element> constants;
    for (const Integer& label : labels) {
        const Field& field = question.field;
        const bool is_label = field.is_finite() ? label < field.size() : bit_length(label) <= limits::label_bits / 2;
        if (label.sign() >= 0 && is_label) constants.push_back(field.element(label));
    }
    return constants;
}

} // namespace

Search::Search(const Question& question, const Job& job)
    : question_{&question}, job_{job}, judge_{question, question.folded, job}, generator_{question.options.seed} {}

Cost Search::cost_in(std::size_t degree) {
    const auto [entry, is_new] = costs_.try_emplace(degree);
    if (is_new) entry->second = point_cost(*question_, degree);
    return entry->second;
}

Field Search::field_with(Cost bits) const {
    if (question_->field.is_finite()) return question_->field;
    const StatePointer& state = Access::parent(question_->field).state;
    return Access::field({share_level(state, level_with(state->as_level()->tower(), bits))});
}

bool Search::try_point(Point point) {
    // Work that ends at a limit is not in the estimate, and may be much more.
    constexpr Cost limit_cost = 1 << 27;
    if (is_done()) return false;
    const Field& field = question_->field;
    std::size_t degree = 1;
    if (is_priced_by_level(field)) {
        for (const Element& value : point) degree = std::max(degree, state_of(in_smallest_level(value)).degree());
    } else {
        degree = field.degree();
    }
    if (!budget_.affords(cost_in(degree))) return false;
    budget_.charge(cost_in(degree));
    // Traces, norms and square roots depend on the field that their operand belongs to. Where that would take much
    // memory, it is left to the evaluator to put each value there while it needs it.
    constexpr std::size_t most_point_bytes = std::size_t{1} << 26;
    if (question_->function || !field.is_finite() ||
        point.size() * Access::parent(field).state->stride() <= most_point_bytes) {
        for (Element& value : point) value = field.element(value);
    }
    checkpoint(job_, "looking for a counterexample", points_++);
    switch (judge_.judge(point)) {
    case Outcome::holds: ++witnesses_; break;
    case Outcome::fails: counterexample_ = std::move(point); break;
    case Outcome::left_out: break;
    case Outcome::beyond_limit:
        ++points_beyond_limit_;
        limit_ = judge_.last_error();
        budget_.charge(limit_cost);
    }
    return true;
}

void Search::try_everywhere(const Element& value) {
    const Element small = in_smallest_level(value);
    if (budget_.affords(cost_in(state_of(small).degree()))) try_point(Point(question_->variables.size(), small));
}

std::vector<Element> Search::least_labels() const {
    const Field& field = question_->field;
    std::vector<Element> values;
    for (Word label = 0; label < 4 && (!field.is_finite() || label < field.size()); ++label) {
        values.push_back(in_smallest_level(field.element(label)));
    }
    return values;
}

/// The first `most` tuples of the values, with the last variable changing fastest.
void Search::try_tuples(const std::vector<Element>& values, std::size_t most) {
    Point point(question_->variables.size());
    for (std::size_t number = 0; number < most && !is_done(); ++number) {
        std::size_t rest = number;
        for (auto value = point.rbegin(); value != point.rend(); ++value, rest /= values.size()) {
            *value = values[rest % values.size()];
        }
        if (rest != 0 || (!try_point(point) && number == 0)) return;
    }
}

void Search::try_first_points() {
    constexpr std::size_t tuples = 64;
    constexpr std::uint64_t samples = 4;
    try_tuples(least_labels(), tuples);
    const Field& field = question_->field;
    const std::size_t last_degree = field_with(64).degree();
    for (std::size_t degree = 1; degree < last_degree && degree <= 64; degree *= 2) {
        try_everywhere(field.element(integer_power(field.characteristic(), degree)));
    }
    try_random_points(field_with(64), samples);
}

void Search::try_special_points() {
    constexpr std::size_t tuples = 4096;
    if (is_done()) return;
    const std::vector<Element>& values = special_values();
    const std::size_t variables = question_->variables.size();
    for (const Element& value : values) try_everywhere(value);
    if (variables > 1) {
        const auto fits = [&](std::size_t count) {
            Cost product = 1;
            for (std::size_t i = 0; i < variables && product <= tuples; ++i) product *= static_cast<Cost>(count);
            return product <= tuples;
        };
        std::size_t count = 2;
        while (count < values.size() && fits(count + 1)) ++count;
        try_tuples({values.begin(), values.begin() + static_cast<std::ptrdiff_t>(count)}, tuples);
    }
    try_mixed_points(tuples);
}

/// Each value is special, equal or opposite to an earlier one, or random in some subfield.
void Search::try_mixed_points(std::size_t count) {
    const std::vector<Element>& values = special_values();
    const Field& field = question_->field;
    for (std::size_t i = 0; i < count && !is_done() && budget_.affords(cost_in(field_with(64).degree())); ++i) {
        Point point;
        while (point.size() < question_->variables.size()) {
            const Word kind = generator_() % 6;
            if (kind < 2) {
                point.push_back(values[generator_() % values.size()]);
            } else if (kind < 4 && !point.empty()) {
                const Element earlier = point[generator_() % point.size()];
                point.push_back(kind == 2 ? earlier : -earlier);
            } else {
                point.push_back(field.element(random_in_a_subfield()));
            }
        }
        try_point(std::move(point));
    }
}

Element Search::random_in_a_subfield() {
    const Field field = field_with(128);
    if (auto level = field.as<TowerField>()) {
        for (Word down = generator_() % (level->level() + 1); down > 0; --down) level = level->subfield();
        return level->random(generator_);
    }
    const std::vector<std::size_t> degrees = proper_divisors(field.degree());
    const std::size_t choice = generator_() % (degrees.size() + 1);
    return choice == degrees.size() ? field.random(generator_) : random_of_degree(degrees[choice]);
}

/// The trace is linear and onto, so that of a uniform element is uniform.
Element Search::random_of_degree(std::size_t degree) {
    const Field& field = question_->field;
    if (const auto tower = field.as<Tower>()) return tower->level(std::countr_zero(degree)).random(generator_);
    if (auto level = field.as<TowerField>()) {
        while (level->degree() > degree) level = level->subfield();
        return level->random(generator_);
    }
    const FieldState& state = *Access::parent(field).state;
    budget_.charge(element_power_cost(state, bit_length(state.size())));
    return trace(field.random(generator_), degree);
}

void Search::try_random_points(const Field& field, std::uint64_t count,
                               const std::map<std::size_t, std::size_t>& subfields) {
    for (std::uint64_t i = 0; i < count && !is_done() && budget_.affords(cost_in(field.degree())); ++i) {
        Point point;
        while (point.size() < question_->variables.size()) {
            const auto subfield = subfields.find(point.size());
            point.push_back(subfield == subfields.end() ? field.random(generator_)
                                                        : random_of_degree(subfield->second));
        }
        if (!try_point(std::move(point))) return;
    }
}

void Search::try_roots_of_unity() {
    constexpr std::size_t most_exponents = 8;
    constexpr std::size_t tuples = 16;
    constexpr int draws = 8;
    const Field field = field_with(1024);
    const FieldState& state = *Access::parent(field).state;
    const Integer group_order = field.size() - 1;
    const Cost power_cost = element_power_cost(state, bit_length(group_order));
    if (!budget_.affords(draws * power_cost)) return;
    std::set<Integer> orders;
    for (const Syntax* side : question_->folded.sides()) {
        for (const Node& node : side->nodes) {
            if (node.operation != Operation::literal || node.sort != Sort::integer || orders.size() >= most_exponents)
                continue;
            for (const int less : {0, 1}) orders.insert(gcd(side->literal(node) - less, group_order));
        }
    }
    for (const Integer& order : orders) {
        for (int i = 0; i < draws && order != 1 && order != group_order && !is_done() && budget_.affords(power_cost);
             ++i) {
            budget_.charge(power_cost);
            try_tuples(
                {in_smallest_level(pow(field.random(generator_), group_order / order)), in_smallest_level(field.one())},
                tuples);
        }
    }
}

std::vector<Element> Search::subfield_generators() {
    constexpr Cost quickly_factored_bits = 64;
    const Field& field = question_->field;
    const Word p = field.characteristic();
    std::vector<Element> generators;
    const auto tower = field.as<Tower>();
    if (!tower && !field.as<TowerField>()) {
        if (field_bits(p, field.degree()) > quickly_factored_bits) return {field.element(p)};
        generators.push_back(primitive_element(field, job_));
        for (const std::size_t d : proper_divisors(field.degree())) generators.push_back(norm(generators.front(), d));
        return generators;
    }
    const std::size_t top_degree = tower ? std::size_t{1} << tower->top_level() : field.degree();
    for (std::size_t degree = 1; degree <= top_degree; degree *= 2) {
        if (tower && cost_in(degree) > affordable_point) break;
        if (degree > 1) generators.push_back(field.element(integer_power(p, degree / 2)));
        if (field_bits(p, degree) > quickly_factored_bits) continue;
        TowerField level = tower ? tower->level(std::countr_zero(degree)) : *field.as<TowerField>();
        while (level.degree() > degree) level = level.subfield();
        generators.push_back(field.element(primitive_element(level, job_)));
    }
    return generators;
}

const std::vector<Element>& Search::special_values() {
    if (!special_values_.empty()) return special_values_;
    const auto add = [&](const Element& value) {
        if (std::ranges::find(special_values_, value) == special_values_.end())
            special_values_.push_back(in_smallest_level(value));
    };
    const Field& field = question_->field;
    for (const Element& value : {field.zero(), field.one(), -field.one()}) add(value);
    const std::vector<Element> constants = constants_of(*question_);
    for (const Element& value : constants) add(value);
    for (const Element& value : least_labels()) add(value);
    for (const Element& value : subfield_generators()) add(value);
    if (field.is_finite()) add(field.element(field.size() - 1));
    for (const Element& c : constants) {
        for (const Element& value : {-c, c + field.one(), c - field.one()}) add(value);
        if (!c.is_zero() && element_product_cost(state_of(c)) < cheap_product) add(inverse(c));
    }
    return special_values_;
}

} // namespace nimbers::detail

// Sums, products and order, and the choice between the two forms.

#include <nimbers/core/limits.hpp>
#include <nimbers/ordinals/limits.hpp>

#include "ordinals/box.hpp"
#include "ordinals/forms.hpp"
#include "ordinals/kappa.hpp"
#include "ordinals/terms.hpp"

#include <algorithm>
#include <bit>
#include <istream>
#include <mutex>
#include <numeric>
#include <sstream>

namespace nimbers {
namespace detail {

/// A label. It remembers the box that it was last packed for, so that an operand of a chain is converted once.
class SparseNimber {
public:
    explicit SparseNimber(Ordinal terms) noexcept : label{std::move(terms)} {}

    const Ordinal label;

    StatePointer last_box() const {
        const std::scoped_lock lock{mutex_};
        return packed_ ? Access::parent(*packed_).state : nullptr;
    }

    std::optional<Element> in(const StatePointer& box) const {
        const std::scoped_lock lock{mutex_};
        if (!packed_ || &state_of(*packed_) != box.get()) {
            const std::optional<Integer> bits = box_label(label, box->degree());
            if (!bits) return std::nullopt;
            packed_ = Access::field({box}).element(*bits);
        }
        return packed_;
    }

private:
    mutable std::mutex mutex_;
    mutable std::optional<Element> packed_;
};

namespace {

using Forms = TransfiniteAccess;

/// So few operations on terms never make a box.
constexpr std::size_t few_steps = 4;

/// An operation on terms takes about as long as a word of a box does, with its conversions.
bool is_quicker(const Integer& box, std::size_t steps) {
    return steps > few_steps && box <= std::min(64 * steps, limits::ordinal_degree);
}

std::size_t box_of(const TransfiniteNimber& a) noexcept {
    const Element* const dense = Forms::dense(a);
    return dense != nullptr ? state_of(*dense).degree() : 1;
}

enum class Join : std::uint8_t { sum, product };

TransfiniteNimber join_elements(Join join, const Element& a, Element b) {
    return Forms::from_box(std::move(join == Join::sum ? b += a : b *= a));
}

TransfiniteNimber join_nimbers(Join join, const TransfiniteNimber& a, const TransfiniteNimber& b) {
    const Element* const dense = Forms::dense(a);
    if (box_of(a) < box_of(b)) return join_nimbers(join, b, a);
    if (dense != nullptr) {
        if (box_of(a) == box_of(b)) return join_elements(join, *dense, *Forms::dense(b));
        if (auto other = in_box(b, Access::parent(*dense).state)) return join_elements(join, *dense, *std::move(other));
    }

    const auto x = Forms::terms(a), y = Forms::terms(b);
    const std::size_t m = x->terms().size(), n = y->terms().size();
    const std::size_t steps = join == Join::product ? m * n : dense != nullptr ? m + n : 0;
    StatePointer box = remembered_box(steps, m >= n ? a : b);
    if (!box || !in_box(m >= n ? b : a, box)) box = quicker_box(steps, {x.get(), y.get()});
    if (box) return join_elements(join, in_box(a, box).value(), in_box(b, box).value());

    if (join == Join::product) return TransfiniteNimber{nim_product(*x, *y)};
    std::vector<Ordinal::Term> terms = x->terms();
    terms.insert(terms.end(), y->terms().begin(), y->terms().end());
    return TransfiniteNimber{nim_sum(std::move(terms))};
}

} // namespace

TransfiniteNimber TransfiniteAccess::from_box(Element a) {
    if (state_of(a).as_level() != nullptr) return TransfiniteNimber{a.label()};
    TransfiniteNimber value;
    value.value_ = std::move(a);
    return value;
}

std::shared_ptr<const Ordinal> TransfiniteAccess::terms(const TransfiniteNimber& a) {
    if (sparse(a) == nullptr) return std::make_shared<Ordinal>(a.label());
    return {std::get<0>(a.value_), &sparse(a)->label};
}

std::optional<Integer> bits_in_box(const TransfiniteNimber& a, std::size_t box) {
    const Element* const dense = Forms::dense(a);
    if (dense == nullptr) return box_label(*Forms::terms(a), box);
    return box == box_of(a) ? dense->label() : move_label(dense->label(), box_of(a), box);
}

std::optional<Element> in_box(const TransfiniteNimber& a, const StatePointer& box) {
    if (const SparseNimber* const sparse = Forms::sparse(a)) return sparse->in(box);
    const Element* const dense = Forms::dense(a);
    if (dense != nullptr && &state_of(*dense) == box.get()) return *dense;
    Element moved = Access::zero({box});
    if (dense == nullptr || move_between_boxes(*box, Access::data(moved), state_of(*dense), Access::data(*dense))) {
        return moved;
    }
    return std::nullopt;
}

Element in_least_box(const TransfiniteNimber& a, const Job& job) {
    const Element* const dense = Forms::dense(a);
    const std::size_t box = dense != nullptr ? least_box(dense->label(), box_of(a)) : least_box(*Forms::terms(a), job);
    return in_box(a, box_state(box, job)).value();
}

Element in_some_box(const TransfiniteNimber& a, const Job& job) {
    if (const Element* const dense = Forms::dense(a)) return *dense;
    const StatePointer box = remembered_box(Forms::terms(a)->terms().size(), a);
    return box ? in_box(a, box).value() : in_least_box(a, job);
}

StatePointer remembered_box(std::size_t steps, const TransfiniteNimber& a) {
    if (steps <= few_steps || Forms::sparse(a) == nullptr) return nullptr;
    const StatePointer box = Forms::sparse(a)->last_box();
    return box && is_quicker(box->degree(), steps) ? box : nullptr;
}

StatePointer quicker_box(std::size_t steps, std::initializer_list<const Ordinal*> operands) {
    if (steps <= few_steps) return nullptr;
    try {
        Integer extent = 1;
        for (const Ordinal* a : operands) extent = lcm(extent, extent_of(*a));
        // The bounds come first, so that no alpha is computed for a box that is not made.
        if (!is_quicker(extent, steps) || !is_quicker(closure_at_least(low_word(extent)), steps)) return nullptr;
        const std::size_t box = closure(extent);
        return is_quicker(box, steps) ? box_state(box) : nullptr;
    } catch (const LimitExceeded&) {
        return nullptr;
    }
}

} // namespace detail

using detail::TransfiniteAccess;

TransfiniteNimber::TransfiniteNimber(const TransfiniteNimber&) = default;
[[gnu::noinline]] TransfiniteNimber::TransfiniteNimber(TransfiniteNimber&&) noexcept = default;
TransfiniteNimber& TransfiniteNimber::operator=(const TransfiniteNimber&) = default;
[[gnu::noinline]] TransfiniteNimber& TransfiniteNimber::operator=(TransfiniteNimber&&) noexcept = default;
TransfiniteNimber::~TransfiniteNimber() = default;

TransfiniteNimber::TransfiniteNimber(Ordinal label) {
    if (!label.is_zero()) value_ = std::make_shared<const detail::SparseNimber>(std::move(label));
}

TransfiniteNimber TransfiniteNimber::omega() {
    return TransfiniteNimber{Ordinal::omega()};
}

TransfiniteNimber TransfiniteNimber::parse(std::string_view text) {
    return TransfiniteNimber{Ordinal::parse(text)};
}

Ordinal TransfiniteNimber::label() const {
    if (const detail::SparseNimber* const sparse = TransfiniteAccess::sparse(*this)) return sparse->label;
    const Element* const dense = TransfiniteAccess::dense(*this);
    return dense != nullptr ? detail::box_ordinal(dense->label(), detail::box_of(*this)) : Ordinal{};
}

bool TransfiniteNimber::is_zero() const noexcept {
    const Element* const dense = TransfiniteAccess::dense(*this);
    return dense != nullptr ? dense->is_zero() : TransfiniteAccess::sparse(*this) == nullptr;
}

bool TransfiniteNimber::is_finite() const {
    const Element* const dense = TransfiniteAccess::dense(*this);
    if (dense == nullptr) return TransfiniteAccess::terms(*this)->is_finite();
    return detail::bit_length(dense->label()) <= std::size_t{1} << std::countr_zero(detail::box_of(*this));
}

TransfiniteNimber operator+(const TransfiniteNimber& a, const TransfiniteNimber& b) {
    return detail::join_nimbers(detail::Join::sum, a, b);
}

TransfiniteNimber operator*(const TransfiniteNimber& a, const TransfiniteNimber& b) {
    return detail::join_nimbers(detail::Join::product, a, b);
}

// A chain of products in one box allocates nothing.
TransfiniteNimber& TransfiniteNimber::operator*=(const TransfiniteNimber& other) {
    Element* const dense = std::get_if<Element>(&value_);
    if (dense == nullptr || detail::box_of(*this) != detail::box_of(other)) return *this = *this * other;
    *dense *= std::get<Element>(other.value_);
    return *this;
}

TransfiniteNimber operator/(const TransfiniteNimber& a, const TransfiniteNimber& b) {
    return a * inverse(b);
}

bool operator==(const TransfiniteNimber& a, const TransfiniteNimber& b) {
    if (detail::box_of(a) < detail::box_of(b)) return b == a;
    const Element* const dense = TransfiniteAccess::dense(a);
    if (dense == nullptr) return std::is_eq(a <=> b);
    return detail::in_box(b, detail::Access::parent(*dense).state) == *dense;
}

std::strong_ordering operator<=>(const TransfiniteNimber& a, const TransfiniteNimber& b) {
    // Labels in a box are in the order of their ordinals, and far smaller than terms.
    const std::size_t box = std::lcm(detail::box_of(a), detail::box_of(b));
    if (box > 1 && box <= 8 * limits::ordinal_degree) {
        const std::optional<Integer> x = detail::bits_in_box(a, box), y = detail::bits_in_box(b, box);
        if (x && y) return x->compare(*y) <=> 0;
    }
    return *TransfiniteAccess::terms(a) <=> *TransfiniteAccess::terms(b);
}

std::ostream& operator<<(std::ostream& stream, const TransfiniteNimber& a) {
    const auto label = TransfiniteAccess::terms(a);
    if (label->is_finite()) return detail::write_label(stream, label->value());
    std::ostringstream text;
    text.flags(stream.flags());
    text << '[' << *label << ']';
    return stream << text.str();
}

std::istream& operator>>(std::istream& stream, TransfiniteNimber& a) {
    if (!std::istream::sentry{stream}) return stream;
    if (stream.peek() != '[') {
        return detail::read_label(stream, [&](const Integer& label) { a = TransfiniteNimber{label}; });
    }
    std::string text;
    for (char next = 0; next != ']' && text.size() <= limits::line_bytes && stream.get(next);) text += next;
    try {
        a = TransfiniteNimber::parse(text);
    } catch (const Error&) {
        stream.setstate(std::ios::failbit);
    }
    return stream;
}

template <class>
TransfiniteNimber times(const detail::IntegerArgument& count, const TransfiniteNimber& a) {
    return detail::residue(*count, 2) == 0 ? TransfiniteNimber{} : a;
}

template <class>
TransfiniteNimber mex(std::span<const TransfiniteNimber> values) {
    std::vector<Nimber> finite;
    for (const TransfiniteNimber& a : values) {
        if (a.is_finite()) finite.push_back(narrow<Nimber>(a));
    }
    return mex(finite);
}

template TransfiniteNimber times<>(const detail::IntegerArgument&, const TransfiniteNimber&);
template TransfiniteNimber mex<>(std::span<const TransfiniteNimber>);

} // namespace nimbers

std::size_t std::hash<nimbers::TransfiniteNimber>::operator()(const nimbers::TransfiniteNimber& a) const {
    using namespace nimbers;
    const auto label = TransfiniteAccess::terms(a);
    return label->is_finite() ? std::hash<Nimber>{}(Nimber{label->value()}) : std::hash<Ordinal>{}(*label);
}

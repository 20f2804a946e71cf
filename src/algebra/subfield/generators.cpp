#include "algebra/subfield/generators.hpp"

#include "algebra/group/integer_factors.hpp"
#include "field/access.hpp"

#include <algorithm>

namespace nimbers::detail {

FieldGenerators::FieldGenerators(const Field& field) : field_{field} {
    for (const Word prime : small_prime_factors(field.degree())) {
        const std::size_t degree = field.degree() / prime;
        const FieldState* inside = Access::parent(field).state.get();
        while (degree % inside->degree() != 0) inside = inside->base();
        Integer run = inside->size();
        for (std::size_t digits = inside->degree(); digits < degree; ++digits, run *= field.characteristic()) {
            if (const Element a = field.element(run); frobenius(a, degree) != a) break;
        }
        subfields_.push_back({degree, std::move(run)});
    }
}

Element FieldGenerators::next() {
    for (int skipped = 0; skipped < hopeless_tries && label_ < field_.size(); ++skipped) {
        Element a = field_.element(label_);
        Integer run = 0;
        for (const Subfield& subfield : subfields_) {
            if (label_ < subfield.run || frobenius(a, subfield.degree) == a) run = std::max(run, subfield.run);
        }
        if (run.is_zero()) {
            ++label_;
            return a;
        }
        label_ += run - label_ % run;
    }
    throw_no_field(*Access::parent(field_).state);
}

} // namespace nimbers::detail

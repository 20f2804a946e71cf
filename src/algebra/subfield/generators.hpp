#pragma once

#include <nimbers/field/field.hpp>

#include <vector>

namespace nimbers::detail {

/// Lists, in order of label, the elements of a finite field that lie in no proper subfield.
class FieldGenerators {
public:
    explicit FieldGenerators(const Field& field);

    /// Throws DomainError after the last.
    Element next();

private:
    /// A maximal subfield. It holds every label below `run`, a power of p; so since labels add digit by digit, it holds
    /// all or none of each aligned run of that many labels.
    struct Subfield {
        std::size_t degree;
        Integer run;
    };

    Field field_;
    std::vector<Subfield> subfields_;
    Integer label_ = 0;
};

} // namespace nimbers::detail

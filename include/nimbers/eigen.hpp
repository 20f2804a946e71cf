#pragma once

// Include this to make a FixedNimber a scalar of Eigen's matrices. Its decompositions choose pivots by their absolute
// values, and do not compile: nimbers::Matrix has elimination.

#include <nimbers/nimber/fixed_nimber.hpp>

#include <Eigen/Core>

template <std::size_t Bits>
struct Eigen::NumTraits<nimbers::FixedNimber<Bits>> {
    using Real = nimbers::FixedNimber<Bits>;
    using NonInteger = Real;
    using Literal = Real;
    using Nested = Real;

    enum { IsComplex = 0, IsInteger = 0, IsSigned = 0, RequireInitialization = 0 };
    enum { ReadCost = 1, AddCost = 1, MulCost = 8 };

    // The arithmetic is exact.
    static constexpr Real epsilon() { return {}; }
    static constexpr Real dummy_precision() { return {}; }
    static constexpr int digits10() { return 0; }
    static constexpr int max_digits10() { return 0; }
};

/// Products go entry by entry. Eigen's blocked ones subtract by scaling with Scalar(-1), and -1 is no label.
template <class Left, class Right>
    requires nimbers::detail::AnyFixedNimber<typename Eigen::internal::traits<std::remove_cvref_t<Left>>::Scalar>
struct Eigen::internal::product_type<Left, Right> {
    static constexpr bool is_inner = traits<std::remove_cvref_t<Left>>::RowsAtCompileTime == 1 &&
                                     traits<std::remove_cvref_t<Right>>::ColsAtCompileTime == 1;
    static constexpr int value = is_inner ? InnerProduct : CoeffBasedProductMode;
    static constexpr int ret = value;
};

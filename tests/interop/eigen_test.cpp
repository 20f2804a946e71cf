#include <nimbers/algebra.hpp>
#include <nimbers/eigen.hpp>

#include "support/random.hpp"

#include <boost/test/unit_test.hpp>

#include <sstream>

using namespace nimbers;

BOOST_AUTO_TEST_SUITE(eigen_matrices)

BOOST_AUTO_TEST_CASE(a_matrix_prints_its_labels) {
    Eigen::Matrix<Nimber8, 2, 2> a;
    a << Nimber8{1}, Nimber8{2}, Nimber8{3}, Nimber8{200};
    std::ostringstream text;
    text << a;
    BOOST_CHECK_EQUAL(text.str(), "  1   2\n  3 200");
    const Nimber8 inner = a.row(0) * a.col(0);
    BOOST_CHECK(inner.is_zero());
}

BOOST_AUTO_TEST_CASE(large_products_agree_with_ours) {
    using Dense = Eigen::Matrix<Nimber64, Eigen::Dynamic, Eigen::Dynamic>;
    auto generator = test::seeded_generator();
    constexpr int side = 20;
    Dense a{side, side};
    Matrix ours{NimField{6}, side, side};
    for (int i = 0; i < side * side; ++i) ours.set(i / side, i % side, a(i / side, i % side) = Nimber64{generator()});
    a = a * a;
    const Dense b = Dense::Identity(side, side) - a * a.transpose();
    ours *= ours;
    ours = Matrix::identity(NimField{6}, side) - ours * transpose(ours);
    for (int i = 0; i < side * side; ++i)
        BOOST_CHECK_EQUAL(b(i / side, i % side).label(), ours(i / side, i % side).label());
}

BOOST_AUTO_TEST_SUITE_END()

#include <nimbers/kernels.hpp>

#include "kernels/binary/tables.hpp"
#include "kernels/check.hpp"
#include "kernels/reference.hpp"
#include "support/random.hpp"

#include <boost/test/unit_test.hpp>

using namespace nimbers;

namespace nimbers::detail {
extern const Kernel emulated_vpclmul_kernel;
extern const Kernel emulated_avx512_kernel;
} // namespace nimbers::detail

namespace {

void expect_no_faults(const detail::Kernel& kernel) {
    const auto faults = test::check_kernel(kernel, test::seeded_generator()());
    BOOST_CHECK_MESSAGE(faults.empty(), faults.size() << " faults, first " << (faults.empty() ? "" : faults[0]));
}

} // namespace

BOOST_AUTO_TEST_CASE(the_working_form_is_the_basis_of_powers_of_t) {
    std::uint64_t power = 1;
    for (unsigned i = 0; i < 64; ++i) {
        BOOST_REQUIRE_EQUAL(detail::tables().to_working(power), std::uint64_t{1} << i);
        power = test::reference_word_product<64>(power, std::uint64_t{1} << 63);
    }
    BOOST_CHECK_EQUAL(detail::tables().to_working(power), detail::limb_modulus);
}

BOOST_AUTO_TEST_CASE(every_kernel_of_this_cpu_matches_the_reference) {
    for (const auto& choice : detail::kernel_choices()) {
        BOOST_TEST_CONTEXT(choice.name) {
            if (choice.supported) expect_no_faults(*choice.kernel);
        }
    }
    BOOST_CHECK_EQUAL(supported_kernels().back(), "portable");
}

BOOST_AUTO_TEST_CASE(the_check_finds_a_wrong_entry) {
    static detail::Kernel broken = detail::portable_kernel;
    broken.labels[1].scale = broken.labels[1].add_scaled;
    const auto faults = test::check_kernel(broken, 1);
    BOOST_REQUIRE(!faults.empty());
    BOOST_CHECK(faults[0].starts_with("scale, size 2"));
}

#ifdef NIMBERS_HAVE_SIMDE
BOOST_AUTO_TEST_CASE(vpclmul_matches_the_reference_on_simde) {
    expect_no_faults(detail::emulated_vpclmul_kernel);
}

BOOST_AUTO_TEST_CASE(avx512_matches_the_reference_on_simde) {
    expect_no_faults(detail::emulated_avx512_kernel);
}
#endif

#include <nimbers/core/errors.hpp>
#include <nimbers/kernels.hpp>

#include "kernels/binary/tables.hpp"
#include "kernels/check.hpp"
#include "kernels/digits/wide_vectors.hpp"
#include "kernels/reference.hpp"
#include "support/random.hpp"

#include <boost/test/unit_test.hpp>

#include <cstdlib>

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

#if defined(__x86_64__)
BOOST_AUTO_TEST_CASE(the_loops_on_digits_follow_the_kernel_in_use) {
    const detail::Kernel& before = detail::kernel();
    for (const auto& choice : detail::kernel_choices()) {
        if (!choice.supported) continue;
        detail::use_kernel(*choice.kernel);
        const bool has_avx2 = choice.name != "portable" && choice.name != "pclmul";
        BOOST_TEST_INFO(choice.name);
        BOOST_CHECK_EQUAL(detail::has_wide_vectors(), has_avx2 && __builtin_cpu_supports("fma"));
    }
    detail::use_kernel(before);
}
#endif

BOOST_AUTO_TEST_CASE(the_loops_on_digits_run_though_the_kernel_is_refused) {
    const detail::Kernel& before = detail::kernel();
    const std::string name{kernel_name()};
    setenv("NIMBERS_KERNEL", "abacus", 1);
    detail::active_kernel = nullptr;
    detail::active_vector_width = detail::VectorWidth::unknown;
    BOOST_CHECK(!detail::has_wide_vectors());
    BOOST_CHECK_THROW(kernel_name(), Error);
    setenv("NIMBERS_KERNEL", name.c_str(), 1);
    detail::use_kernel(before);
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

#include <nimbers/field.hpp>
#include <nimbers/fmt.hpp>

#include <boost/test/unit_test.hpp>

using namespace nimbers;

BOOST_AUTO_TEST_SUITE(formats)

BOOST_AUTO_TEST_CASE(a_label_is_formatted_as_an_integer_is) {
    for (const char* format :
         {"{}", "{:d}>", "{}>", "{:x}", "{:#X}", "{:#010b}", "{:#o}", "{:7}", "{:<7}|", "{:*^#8x}", "{:02}"}) {
        for (const unsigned label : {0U, 5U, 250U}) {
            const std::string expected = fmt::format(fmt::runtime(format), label);
            BOOST_CHECK_EQUAL(fmt::format(fmt::runtime(format), Nimber{label}), expected);
            BOOST_CHECK_EQUAL(fmt::format(fmt::runtime(format), Nimber8{label}), expected);
            BOOST_CHECK_EQUAL(fmt::format(fmt::runtime(format), PrimeField{251}.element(label)), expected);
        }
    }
    BOOST_CHECK_EQUAL(fmt::format(FMT_STRING("{:#x}"), Nimber{Integer{1} << 130}), "0x4" + std::string(32, '0'));
    BOOST_CHECK_THROW(static_cast<void>(fmt::format(fmt::runtime("{:.2f}"), Nimber{1})), fmt::format_error);
    BOOST_CHECK_EQUAL(fmt::format("{:>4} {}", TransfiniteNimber::omega(), TransfiniteNimber{5}), " [w] 5");
#ifdef __cpp_lib_format
    BOOST_CHECK_EQUAL(std::format("{} {:#06x} {:>3}", Nimber{5}, Nimber8{250}, NimField{2}.one()), "5 0x00fa   1");
#endif
}

BOOST_AUTO_TEST_CASE(an_ordinal_is_formatted_as_text_is) {
    BOOST_CHECK_EQUAL(fmt::format("{:*>8}", Ordinal::parse("w*2+1")), "***w*2+1");
}

BOOST_AUTO_TEST_SUITE_END()

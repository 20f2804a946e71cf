// Gives each file in inputs/TARGET/ to its parser: the fuzzer's seeds, and every input that has shown a fault.

#include "fuzz/targets.hpp"

#include <boost/test/unit_test.hpp>

#include <filesystem>
#include <fstream>
#include <sstream>

BOOST_AUTO_TEST_CASE(kept_inputs_are_read_or_refused_and_each_parser_reads_some) {
    for (const auto& folder : std::filesystem::directory_iterator{"inputs"}) {
        const std::string target = folder.path().filename().string();
        nimbers::test::accepted_inputs = 0;
        for (const auto& file : std::filesystem::directory_iterator{folder}) {
            std::ostringstream bytes;
            bytes << std::ifstream{file.path(), std::ios::binary}.rdbuf();
            BOOST_TEST_INFO(file.path());
            BOOST_CHECK_NO_THROW(nimbers::test::fuzz(target, bytes.str()));
        }
        BOOST_CHECK_MESSAGE(nimbers::test::accepted_inputs > 0, "every input of " << target << " is refused");
    }
}

// The entry point for libFuzzer. NIMBERS_FUZZ_TARGET names the parser.

#include "fuzz/targets.hpp"

#include <nimbers/core/threads.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const target = std::getenv("NIMBERS_FUZZ_TARGET");
    nimbers::set_thread_count(1); // Starting threads would take most of the time.
    nimbers::test::fuzz(target != nullptr ? target : "", {reinterpret_cast<const char*>(data), size});
    return 0;
}

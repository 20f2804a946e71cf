#pragma once

#include <nimbers/core/job.hpp>

namespace nimbers::test {

inline Job stopped_job() {
    static std::stop_source source; // g++ 12 takes a local one to be uninitialised.
    source.request_stop();
    return {{}, source.get_token()};
}

} // namespace nimbers::test

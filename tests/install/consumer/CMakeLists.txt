# A user's project: it finds an installed nimbers, or fetches it if NIMBERS_URL is set.
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)
add_compile_options(-Wall -Wextra -Wconversion -Werror)

if(NIMBERS_URL)
    include(FetchContent)
    FetchContent_Declare(nimbers GIT_REPOSITORY ${NIMBERS_URL} GIT_TAG ${NIMBERS_COMMIT})
    FetchContent_MakeAvailable(nimbers)
else()
    find_package(nimbers 1.0 REQUIRED)
endif()

add_executable(consumer ../../../examples/powers_of_two.cpp)
target_link_libraries(consumer PRIVATE nimbers::nimbers)

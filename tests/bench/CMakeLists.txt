find_package(benchmark REQUIRED)

set(NIMBERS_PEERS "" CACHE PATH "The directory that tests/bench/build-peers prints")
if(NOT EXISTS "${NIMBERS_PEERS}/ntl/lib/libntl.a")
    message(FATAL_ERROR "The benchmarks need their peers. Run tests/bench/run, or set NIMBERS_PEERS to the directory "
                        "that tests/bench/build-peers prints.")
endif()

add_library(peer_ntl INTERFACE)
target_include_directories(peer_ntl SYSTEM INTERFACE ${NIMBERS_PEERS}/ntl/include)
target_link_libraries(peer_ntl INTERFACE ${NIMBERS_PEERS}/ntl/lib/libntl.a ${NIMBERS_PEERS}/ntl/lib/libgf2x.a gmp)
set(NTL_LIBRARY peer_ntl)

add_library(peer_flint INTERFACE)
target_include_directories(peer_flint SYSTEM INTERFACE ${NIMBERS_PEERS}/flint/include)
target_link_libraries(peer_flint INTERFACE ${NIMBERS_PEERS}/flint/lib/libflint.so)
set(FLINT_LIBRARY peer_flint)

find_library(M4RI_LIBRARY m4ri REQUIRED)

# The benchmark bench_NAME, from the sources in the calling folder.
function(nimbers_add_benchmark name)
    cmake_parse_arguments(PARSE_ARGV 1 bench "" "" "LIBRARIES")
    add_executable(bench_${name})
    nimbers_add_folder(bench_${name} ${CMAKE_CURRENT_SOURCE_DIR})
    nimbers_compile_options(bench_${name})
    target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(bench_${name} PRIVATE nimbers::nimbers benchmark::benchmark_main ${bench_LIBRARIES})
endfunction()

file(GLOB groups CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM groups REPLACE "/.*" "")
foreach(group ${groups})
    add_subdirectory(${group})
endforeach()

find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

add_library(test_support STATIC)
nimbers_add_folder(test_support ${CMAKE_CURRENT_SOURCE_DIR}/support)
nimbers_compile_options(test_support)
nimbers_precompile(test_support <boost/test/unit_test.hpp>)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC nimbers::nimbers)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_compile_definitions(test_support PUBLIC NIMBERS_SANITIZED)
endif()
# Boost.Test is compiled from its headers, since a packaged build of it may need a newer standard library than ours.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS "BOOST_TEST_NO_MAIN;BOOST_TEST_ALTERNATIVE_INIT_API")

# The suite test_NAME, from the sources in the calling folder. EVERY_KERNEL runs it once on each kernel;
# CTest lists as skipped those that this CPU lacks.
function(nimbers_add_suite name)
    cmake_parse_arguments(PARSE_ARGV 1 suite "EVERY_KERNEL" "" "LIBRARIES")
    add_executable(test_${name})
    nimbers_add_folder(test_${name} ${CMAKE_CURRENT_SOURCE_DIR})
    nimbers_compile_options(test_${name})
    target_link_libraries(test_${name} PRIVATE test_support ${suite_LIBRARIES})
    target_precompile_headers(test_${name} REUSE_FROM test_support)
    # The time is spent in the library, and the assertion macros are slow to optimise.
    nimbers_compile_quickly(test_${name} -Og)
    if(NOT suite_EVERY_KERNEL)
        add_test(NAME ${name} COMMAND test_${name})
        set_tests_properties(${name} PROPERTIES LABELS suite)
        return()
    endif()
    foreach(kernel ${NIMBERS_KERNELS})
        add_test(NAME ${name}.${kernel} COMMAND test_${name})
        set_tests_properties(${name}.${kernel} PROPERTIES ENVIRONMENT NIMBERS_KERNEL=${kernel} SKIP_RETURN_CODE 77
                             LABELS suite)
    endforeach()
endfunction()
nimbers_compile_quickly(test_support -Og)

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM suites REPLACE "/.*" "")
list(REMOVE_ITEM suites bench)
# The target `suites` builds what the tests labelled "suite" need, and not the examples.
add_custom_target(suites)
foreach(suite ${suites})
    add_subdirectory(${suite})
    get_directory_property(targets DIRECTORY ${suite} BUILDSYSTEM_TARGETS)
    if(targets AND NOT suite STREQUAL docs)
        add_dependencies(suites ${targets})
    endif()
endforeach()

# A sanitizer's shadow memory does not fit under the cap.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    return()
endif()
add_executable(try_limits)
nimbers_add_folder(try_limits ${CMAKE_CURRENT_SOURCE_DIR})
nimbers_compile_options(try_limits)
target_compile_options(try_limits PRIVATE -Og)
target_include_directories(try_limits PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(try_limits PRIVATE nimbers::nimbers)
add_test(NAME limits.refusals COMMAND try_limits --refusals)
# It is the longest test, so it starts first.
set_tests_properties(limits.refusals PROPERTIES COST 200)

add_library(kernel_checks OBJECT check.cpp check_gf2.cpp)
target_include_directories(kernel_checks PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(kernel_checks PUBLIC nimbers::nimbers)
nimbers_compile_options(kernel_checks)

function(nimbers_add_kernel_program name source)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE kernel_checks ${ARGN})
    nimbers_compile_options(${name})
endfunction()
nimbers_add_kernel_program(test_kernels kernels_test.cpp test_support)
target_sources(test_kernels PRIVATE long_operands_test.cpp)
nimbers_add_kernel_program(kernel_first_use first_use.cpp)
# What tests/kernels/emulated runs on older CPUs.
nimbers_add_kernel_program(kernel_check check_main.cpp)
nimbers_compile_quickly(test_kernels -Og)

# The very source of the kernels that not every machine can run, on portable versions of their intrinsics.
find_path(SIMDE_INCLUDE_DIR simde/x86/gfni.h)
if(SIMDE_INCLUDE_DIR)
    foreach(kernel vpclmul avx512)
        add_library(emulated_${kernel} OBJECT ${PROJECT_SOURCE_DIR}/src/kernels/isa/${kernel}.cpp)
        target_compile_features(emulated_${kernel} PRIVATE cxx_std_20)
        target_include_directories(emulated_${kernel} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
        target_include_directories(emulated_${kernel} SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR})
        target_compile_definitions(emulated_${kernel} PRIVATE NIMBERS_INSTRUMENTED
                                   ${kernel}_kernel=emulated_${kernel}_kernel)
        target_compile_options(emulated_${kernel} PRIVATE -Og -Wno-psabi -fno-sanitize=all
                               -include${CMAKE_CURRENT_SOURCE_DIR}/simde.hpp)
        set_target_properties(emulated_${kernel} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
        target_link_libraries(test_kernels PRIVATE emulated_${kernel})
    endforeach()
    target_compile_definitions(test_kernels PRIVATE NIMBERS_HAVE_SIMDE)
else()
    add_test(NAME kernels.simde COMMAND sh -c "echo 'skipped vpclmul and avx512 on SIMDe: install libsimde-dev'; exit 77")
    set_tests_properties(kernels.simde PROPERTIES SKIP_RETURN_CODE 77 LABELS suite)
endif()

add_test(NAME kernels COMMAND test_kernels)
add_test(NAME kernels.first_use COMMAND kernel_first_use)
add_test(NAME kernels.unknown_name COMMAND kernel_check)
set_tests_properties(kernels.unknown_name PROPERTIES ENVIRONMENT NIMBERS_KERNEL=abacus
                     PASS_REGULAR_EXPRESSION "NIMBERS_KERNEL=abacus is no kernel.*choose from: .*portable")
set_tests_properties(kernels kernels.first_use kernels.unknown_name PROPERTIES LABELS suite)

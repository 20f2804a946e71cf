find_package(CLI11 2.1 CONFIG REQUIRED)
find_package(fmt 8 CONFIG REQUIRED)
find_package(nlohmann_json 3 CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)

add_executable(nimber)
nimbers_add_folder(nimber ${CMAKE_CURRENT_SOURCE_DIR})
nimbers_compile_options(nimber)
nimbers_compile_quickly(nimber $<$<CONFIG:Release>:-O1>)
if(NIMBERS_INCREMENTAL)
    nimbers_precompile(nimber <fmt/format.h> <nlohmann/json.hpp>)
endif()
# CLI11 is slow to compile and needs none of Boost, so the one file that uses it is a unit of its own.
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_OPTIONS -O0)
target_include_directories(nimber PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(nimber PRIVATE nimbers::nimbers CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PNG::PNG
                      PkgConfig::libedit)

# The program writes its own manual page and completions, so they always match its options.
if(NIMBERS_INSTALL AND NOT CMAKE_CROSSCOMPILING)
    set(run_nimber ${CMAKE_COMMAND} -E env --unset=NIMBERS_KERNEL $<TARGET_FILE:nimber>)
    add_custom_command(TARGET nimber POST_BUILD BYPRODUCTS nimber.1 nimber.bash nimber.fish
                       COMMAND ${run_nimber} --manual > nimber.1
                       COMMAND ${run_nimber} --completion bash > nimber.bash
                       COMMAND ${run_nimber} --completion fish > nimber.fish)
endif()

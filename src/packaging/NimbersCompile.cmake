# How this project's own targets are compiled.

# The language level and the warnings.
function(nimbers_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor
                           $<$<BOOL:${NIMBERS_WARNINGS_AS_ERRORS}>:-Werror>)
    # Inside another project, that project's warnings and its -Werror are not for this code.
    if(NOT PROJECT_IS_TOP_LEVEL)
        target_compile_options(${target} PRIVATE -w)
    endif()
    # -O3 doubles the compile time and gains nothing outside the kernels, which ask for it themselves.
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
    # Digits are multiplied exactly in floating point, which a user's -ffast-math would spoil.
    target_compile_options(${target} PRIVATE -fno-fast-math)
    # g++ 12 reports overlapping copies inside std::string that cannot happen (GCC bug 105329).
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endfunction()

# For code whose time is spent in the library: it is optimised only lightly, and under a sanitizer, which makes
# optimising several times slower, not at all.
function(nimbers_compile_quickly target level)
    if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
        set(level -O0)
    endif()
    target_compile_options(${target} PRIVATE ${level})
endfunction()

# Adds every source file under some folders to a target. Boost's headers take seconds to parse and to instantiate, so
# the folders are compiled as one unit, named after the first: names local to a file must be unique.
function(nimbers_add_folder target folder)
    set(patterns ${folder} ${ARGN})
    list(TRANSFORM patterns APPEND /*.cpp)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    target_sources(${target} PRIVATE ${sources})
    if(sources AND NOT NIMBERS_INCREMENTAL)
        get_filename_component(group ${folder} NAME)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    endif()
endfunction()

# Precompiles the slow headers that every file includes, and any others named.
function(nimbers_precompile target)
    target_precompile_headers(${target} PRIVATE <boost/multiprecision/gmp.hpp> <algorithm> <functional> <map>
                              <memory> <mutex> <optional> <random> <span> <stop_token> <variant> ${ARGN})
endfunction()

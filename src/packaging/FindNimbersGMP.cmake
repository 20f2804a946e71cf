# Finds GMP and defines the target nimbers::gmp.

find_path(NimbersGMP_INCLUDE_DIR gmp.h)
find_library(NimbersGMP_LIBRARY gmp)
mark_as_advanced(NimbersGMP_INCLUDE_DIR NimbersGMP_LIBRARY)

# Some systems make gmp.h a wrapper of a header such as gmp-x86_64.h.
file(GLOB _nimbers_gmp_headers "${NimbersGMP_INCLUDE_DIR}/gmp.h" "${NimbersGMP_INCLUDE_DIR}/gmp-*.h")
foreach(_nimbers_gmp_header IN LISTS _nimbers_gmp_headers)
    file(STRINGS "${_nimbers_gmp_header}" _nimbers_gmp_lines REGEX "^#define __GNU_MP_VERSION")
    if(_nimbers_gmp_lines MATCHES "VERSION +([0-9]+).*VERSION_MINOR +([0-9]+)")
        set(NimbersGMP_VERSION ${CMAKE_MATCH_1}.${CMAKE_MATCH_2})
    endif()
endforeach()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(NimbersGMP REQUIRED_VARS NimbersGMP_LIBRARY NimbersGMP_INCLUDE_DIR
                                  VERSION_VAR NimbersGMP_VERSION
                                  REASON_FAILURE_MESSAGE "install GMP (libgmp-dev on Debian, gmp on conda-forge)")

if(NimbersGMP_FOUND AND NOT TARGET nimbers::gmp)
    add_library(nimbers::gmp UNKNOWN IMPORTED)
    set_target_properties(nimbers::gmp PROPERTIES IMPORTED_LOCATION "${NimbersGMP_LIBRARY}"
                          INTERFACE_INCLUDE_DIRECTORIES "${NimbersGMP_INCLUDE_DIR}")
endif()

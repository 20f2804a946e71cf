find_package(Boost 1.74 CONFIG REQUIRED)
find_package(NimbersGMP 6.2 REQUIRED) # The first whose primality test is Baillie-PSW.
find_package(Iconv REQUIRED)
find_package(Threads REQUIRED)

add_library(nimbers)
add_library(nimbers::nimbers ALIAS nimbers)
nimbers_compile_options(nimbers)
nimbers_precompile(nimbers)
set_target_properties(nimbers PROPERTIES POSITION_INDEPENDENT_CODE ON VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_options(nimbers PRIVATE -fno-semantic-interposition)
target_compile_definitions(nimbers PRIVATE NIMBERS_VERSION="${PROJECT_VERSION}")
target_include_directories(nimbers PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}
                           PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(nimbers PUBLIC Boost::headers nimbers::gmp Threads::Threads PRIVATE Iconv::Iconv)

# The longest to compile come first, so that none is left to finish alone. The shortest share a unit.
foreach(folders "models;ordinals" verify algebra tables "field;core;input;nimber" expression games kernels/digits)
    nimbers_add_folder(nimbers ${folders})
endforeach()
# The verifier's time is spent in the fields' arithmetic, and optimising it further takes a third longer.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/nimbers.dir/Unity/unity_verify_cxx.cxx
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
include(kernels/kernels.cmake)

if(NIMBERS_INSTALL)
    include(NimbersInstall)
endif()

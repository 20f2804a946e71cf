# Every example in the README and the docs, and two sets of tests that are written the same way: the program's own,
# and the results of the first release.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
file(GLOB program_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/cli/*.md)
file(GLOB released_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/released/*.md)

set(programs ${CMAKE_CURRENT_SOURCE_DIR}/programs.py)
add_custom_command(OUTPUT programs.cpp DEPENDS ${programs} ${pages}
                   COMMAND Python3::Interpreter ${programs} gather programs.cpp ${pages})
add_executable(docs_programs programs.cpp)
nimbers_compile_options(docs_programs)
target_compile_options(docs_programs PRIVATE -O0)
target_link_libraries(docs_programs PRIVATE nimbers::nimbers)
add_test(NAME docs.programs COMMAND Python3::Interpreter ${programs} check $<TARGET_FILE:docs_programs> ${pages})

if(NIMBERS_BUILD_PROGRAM)
    set(run_transcripts Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/transcripts.py $<TARGET_FILE_DIR:nimber>)
    add_test(NAME docs.commands COMMAND ${run_transcripts} ${pages})
    foreach(group program released)
        foreach(file ${${group}_tests})
            get_filename_component(name ${file} NAME_WE)
            add_test(NAME ${group}.${name} COMMAND ${run_transcripts} ${file})
            set_tests_properties(${group}.${name} PROPERTIES LABELS ${group})
        endforeach()
    endforeach()
endif()

find_package(Qt6 REQUIRED COMPONENTS Test)
set(CUPEL_PUBLIC_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH "Public sample files; their tests skip without it")

set(CMAKE_UNITY_BUILD OFF)
add_compile_options($<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O0>)

add_library(test_support STATIC support/grids.cpp support/messy_project.cpp support/sandbox.cpp)
target_link_libraries(test_support PUBLIC cupel_publish Qt6::Test)
target_compile_definitions(test_support PUBLIC
    CUPEL_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data" CUPEL_PUBLIC_DATA="${CUPEL_PUBLIC_DATA}")
target_precompile_headers(test_support PRIVATE <QTest> [["tests/support/sandbox.h"]])

add_custom_target(core_suites)

# Each *_test.cpp in `folder` is a suite, linked with the libraries that follow.
function(cupel_suites folder)
    file(GLOB suites CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(suite IN LISTS suites)
        cmake_path(GET suite STEM name)
        add_executable(${name} ${suite})
        set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        target_link_libraries(${name} PRIVATE test_support ${ARGN} $<TARGET_NAME_IF_EXISTS:windows_resources>)
        add_test(NAME ${name} COMMAND ${name})
        # Qt Test declares more once Widgets is linked, so the window's suites have a header of their own.
        if("test_driver" IN_LIST ARGN)
            target_precompile_headers(${name} REUSE_FROM test_driver)
        else()
            target_precompile_headers(${name} REUSE_FROM test_support)
            add_dependencies(core_suites ${name})
            set_tests_properties(${name} PROPERTIES LABELS core)
        endif()
        set_tests_properties(${name} PROPERTIES
            ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8;XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache")
    endforeach()
endfunction()

foreach(folder read store bronze silver gold commands load view advise query write release publish flows manual)
    cupel_suites(${folder})
endforeach()
# ctest says that it was skipped where neither engine is there. Spark takes a minute for each project.
set_tests_properties(pipeline_test PROPERTIES SKIP_REGULAR_EXPRESSION "duckdb is not on the path" TIMEOUT 3600
    ENVIRONMENT_MODIFICATION QTEST_FUNCTION_TIMEOUT=set:3600000)
target_link_libraries(formats_test PRIVATE PkgConfig::zstd)
foreach(suite cli_test second_thoughts_test survival_test faults_test limits_test manual_test pipeline_test steps_test spellings_test
        sending_test database_test pdf_report_test)
    target_compile_definitions(${suite} PRIVATE
        CUPEL_CLI="$<TARGET_FILE:cupel-cli>" CUPEL_IS_SANITIZED=$<CONFIG:Sanitized>)
    add_dependencies(${suite} cupel-cli)
    # Not `core`, which ThreadSanitizer runs: it aborts on the clone() with which QProcess starts a program.
    set_tests_properties(${suite} PROPERTIES LABELS command_line)
endforeach()

# These start other programs than Cupel's.
set_tests_properties(pdf_test formats_test package_test PROPERTIES LABELS command_line)

add_library(fuzz_targets STATIC fuzz/targets.cpp fuzz/inputs.cpp)
target_link_libraries(fuzz_targets PUBLIC test_support)
target_precompile_headers(fuzz_targets REUSE_FROM test_support)
cupel_suites(fuzz fuzz_targets)
# Other builds only compile it.
add_library(fuzzer_entry OBJECT fuzz/fuzzer.cpp)
target_link_libraries(fuzzer_entry PUBLIC fuzz_targets)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzzer)
    set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(fuzzer PRIVATE fuzzer_entry)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

add_library(test_driver STATIC ui/driver.cpp ui/fixture.h ui/keyboard.cpp)
set_target_properties(test_driver PROPERTIES AUTOMOC ON)
target_link_libraries(test_driver PUBLIC test_support cupel_ui)
target_precompile_headers(test_driver PRIVATE <QTest> <QtWidgets> [["tests/support/sandbox.h"]])
cupel_suites(ui test_driver)

# A program that ctest does not run.
function(cupel_tool source library)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE ${library})
    target_precompile_headers(${name} REUSE_FROM ${library})
endfunction()

cupel_tool(ui/real_drag.cpp test_driver)
cupel_tool(manual/pictures.cpp test_driver)
cupel_tool(bench/window_bench.cpp test_driver)
cupel_tool(bench/suggest_eval.cpp test_support)

add_test(NAME layers_test COMMAND ${CMAKE_COMMAND} -D ROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)

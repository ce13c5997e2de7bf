find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
set(CMAKE_AUTOMOC ON)
# What is tested is optimised where it is built. Optimising the tests themselves would cost more than it saves.
add_compile_options($<$<CONFIG:Release>:-O1>)

# Apart from the rest, so that the fuzzer can use it with no window.
add_library(test_tables STATIC support/tables.cpp)
target_link_libraries(test_tables PUBLIC core_import PkgConfig::libzip)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
list(FILTER support EXCLUDE REGEX /tables.cpp$)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC ui_shell core_stores test_tables hwy::hwy rapidcheck Qt6::Test)
target_compile_definitions(test_support PUBLIC TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/fixtures/"
                                               PROGRAM="$<TARGET_FILE:banditlab>"
                                               SERVER="$<TARGET_FILE:banditlab-server>")

# Each test is a program of one file, so they share the library headers precompiled instead.
target_precompile_headers(test_support PRIVATE <algorithm> <map> <random> <set> <span> <stop_token> <variant>
                          <QMainWindow> <QProcess> <QTemporaryDir> <QTest>)

# sim/replay_test.cpp becomes the test sim_replay.
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
foreach(source IN LISTS tests)
    string(REGEX REPLACE "(.*)/(.*)_test.cpp" "\\1_\\2" name ${source})
    add_executable(${name}_test ${source})
    target_link_libraries(${name}_test PRIVATE test_support)
    target_precompile_headers(${name}_test REUSE_FROM test_support)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${name}_test_autogen/mocs_compilation.cpp
                                PROPERTIES SKIP_PRECOMPILE_HEADERS ON) # it is empty
    set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
                                                  UNITY_BUILD OFF)
    add_test(NAME ${name} COMMAND ${name}_test)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT
                         "RC_PARAMS=seed=1;TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/tsan.supp")
endforeach()

add_test(NAME include_rule
         COMMAND ${CMAKE_COMMAND} -D FOLDER=${CMAKE_CURRENT_SOURCE_DIR}/layers -D VISIBLE=core/base
                 -P ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
set_tests_properties(include_rule PROPERTIES PASS_REGULAR_EXPRESSION "CMake Error.*ui/shell")

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
add_executable(banditlab-bench EXCLUDE_FROM_ALL ${benchmarks})
target_link_libraries(banditlab-bench PRIVATE test_support benchmark::benchmark Qt6::Charts)
add_dependencies(banditlab-bench banditlab banditlab-server)

add_executable(banditlab-pictures EXCLUDE_FROM_ALL pictures/main.cpp)
target_link_libraries(banditlab-pictures PRIVATE test_support)

add_library(fuzzed_readers STATIC fuzz/readers.cpp)
target_link_libraries(fuzzed_readers PUBLIC app_server core_learn test_tables)
target_link_libraries(fuzz_corpus_test PRIVATE fuzzed_readers)
add_executable(banditlab-fuzz EXCLUDE_FROM_ALL fuzz/main.cpp)
target_link_libraries(banditlab-fuzz PRIVATE fuzzed_readers -fsanitize=fuzzer)

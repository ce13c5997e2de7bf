find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
set(CMAKE_AUTOMOC ON)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC ui_shell core_stores hwy::hwy PkgConfig::libzip rapidcheck Qt6::Test)
target_compile_definitions(test_support PUBLIC TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/fixtures/"
                                               PROGRAM="$<TARGET_FILE:banditlab>"
                                               SERVER="$<TARGET_FILE:banditlab-server>")

# sim/replay_test.cpp becomes the test sim_replay.
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
foreach(source IN LISTS tests)
    string(REGEX REPLACE "(.*)/(.*)_test.cpp" "\\1_\\2" name ${source})
    add_executable(${name}_test ${source})
    target_link_libraries(${name}_test PRIVATE test_support)
    set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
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

add_library(fuzzed_readers STATIC fuzz/readers.cpp support/tables.cpp)
target_link_libraries(fuzzed_readers PUBLIC app_server core_learn PkgConfig::libzip)
target_link_libraries(fuzz_corpus_test PRIVATE fuzzed_readers)
add_executable(banditlab-fuzz EXCLUDE_FROM_ALL fuzz/main.cpp)
target_link_libraries(banditlab-fuzz PRIVATE fuzzed_readers -fsanitize=fuzzer)

cmake_minimum_required(VERSION 3.25)
project(Banditlab VERSION 0.3.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# No fused multiply-add, so that a run gives the same bits on every processor.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno -fopenmp-simd)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 raises these falsely inside std::string and std::variant.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)

# Most of a file's time goes on the library headers that all files share, so each folder is compiled as one.
# The lint turns this off, and so checks that every file also stands alone.
option(CMAKE_UNITY_BUILD "Compile each folder's files together" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD)
    add_link_options(-fuse-ld=mold)
endif()

include_directories(${PROJECT_SOURCE_DIR})

find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 3.4 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
foreach(library hiredis libzip sqlite3)
    pkg_check_modules(${library} REQUIRED IMPORTED_TARGET ${library})
endforeach()
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Charts Network Svg)
find_package(Threads REQUIRED)

include(cmake/layer.cmake)
add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
include(cmake/package.cmake)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()

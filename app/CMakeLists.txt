add_compile_definitions(BANDITLAB_VERSION="${PROJECT_VERSION}")

file(GLOB sources CONFIGURE_DEPENDS workbench/*.cpp workbench/*.h)
add_executable(banditlab ${sources})
target_link_libraries(banditlab PRIVATE ui_shell CLI11::CLI11)

# All but main is a library, so that the routes can be fuzzed with no socket.
file(GLOB sources CONFIGURE_DEPENDS server/*.cpp server/*.h)
list(FILTER sources EXCLUDE REGEX main.cpp)
add_library(app_server STATIC ${sources})
target_link_libraries(app_server PUBLIC core_stores PRIVATE Boost::headers)
add_executable(banditlab-server server/main.cpp)
target_link_libraries(banditlab-server PRIVATE app_server CLI11::CLI11)

add_compile_definitions(BANDITLAB_VERSION="${PROJECT_VERSION}")

add_layer(workbench USES ui_shell)
add_executable(banditlab workbench/main.cpp)
target_link_libraries(banditlab PRIVATE app_workbench CLI11::CLI11)

add_layer(server USES core_stores PRIVATE Boost::headers)
add_executable(banditlab-server server/main.cpp)
target_link_libraries(banditlab-server PRIVATE app_server CLI11::CLI11)

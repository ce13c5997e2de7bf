add_compile_definitions(BANDITLAB_VERSION="${PROJECT_VERSION}")

add_layer(workbench USES ui_shell)
add_executable(banditlab workbench/main.cpp)
target_link_libraries(banditlab PRIVATE app_workbench CLI11::CLI11)
target_compile_options(banditlab PRIVATE $<$<CONFIG:Release>:-O1>) # it only reads the command line

add_layer(server USES core_stores core_import PRIVATE Boost::headers)
set_source_files_properties(server/listener.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # Beast is slow to compile
add_executable(banditlab-server server/main.cpp)
target_link_libraries(banditlab-server PRIVATE app_server CLI11::CLI11)
target_compile_options(banditlab-server PRIVATE $<$<CONFIG:Release>:-O1>)

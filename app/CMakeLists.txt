file(GLOB sources CONFIGURE_DEPENDS workbench/*.cpp workbench/*.h)
add_executable(banditlab ${sources})
target_link_libraries(banditlab PRIVATE ui_shell CLI11::CLI11)
target_compile_definitions(banditlab PRIVATE BANDITLAB_VERSION="${PROJECT_VERSION}")

file(GLOB sources CONFIGURE_DEPENDS server/*.cpp server/*.h)
add_executable(banditlab-server ${sources})
target_link_libraries(banditlab-server PRIVATE core_stores Boost::headers CLI11::CLI11)
target_compile_definitions(banditlab-server PRIVATE BANDITLAB_VERSION="${PROJECT_VERSION}")

file(GLOB sources CONFIGURE_DEPENDS workbench/*.cpp workbench/*.h)
add_executable(banditlab ${sources})
target_link_libraries(banditlab PRIVATE ui_shell CLI11::CLI11)
target_compile_definitions(banditlab PRIVATE BANDITLAB_VERSION="${PROJECT_VERSION}")

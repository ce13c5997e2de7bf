set(CMAKE_AUTOMOC ON)
# Widgets spend their time inside Qt, so only the drawing of charts is worth optimising further.
add_compile_options($<$<CONFIG:Release>:-O1>)

add_layer(theme PUBLIC Qt6::Widgets)
add_layer(widgets USES ui_theme core_view)
add_layer(charts USES ui_widgets PRIVATE Qt6::Charts)
target_compile_options(ui_charts PRIVATE $<$<CONFIG:Release>:-O3>)
add_layer(export USES ui_charts PRIVATE Qt6::Svg)
add_layer(editors USES ui_widgets core_report)
add_layer(document USES core_playback core_formats PUBLIC Qt6::Widgets)
add_layer(panels USES ui_charts ui_editors ui_document)

# The pages. None uses another.
add_layer(simulate USES ui_panels)
add_layer(compare USES ui_panels)
add_layer(plan USES ui_panels)
add_layer(analyse USES ui_panels core_import)
add_layer(learn USES ui_panels core_learn)
add_layer(live USES ui_panels core_service PUBLIC Qt6::Network)

add_layer(shell USES ui_simulate ui_compare ui_plan ui_analyse ui_learn ui_live ui_export)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${resources}/*)
list(FILTER files EXCLUDE REGEX /desktop/[^/]*$)
qt_add_resources(ui_shell resources PREFIX / BASE ${resources} FILES ${files})

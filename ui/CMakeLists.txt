set(CMAKE_AUTOMOC ON)

add_layer(widgets USES core_report PUBLIC Qt6::Widgets)
add_layer(charts USES ui_widgets PRIVATE Qt6::Charts)
add_layer(editors USES ui_widgets)
add_layer(document USES core_live core_project core_report PUBLIC Qt6::Widgets)
add_layer(simulate USES ui_charts ui_editors ui_document)
add_layer(analyse USES ui_charts ui_editors ui_document core_data)
add_layer(shell USES ui_simulate ui_analyse)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${resources}/*)
qt_add_resources(ui_shell resources PREFIX / BASE ${resources} FILES ${files})

# add_layer(FOLDER [USES layers...] [PUBLIC libraries...] [PRIVATE libraries...])
#
# Makes one folder a static library: core/sim becomes core_sim. The folder may include only its own
# headers and those of the layers below it, which keeps includes pointing one way.
function(add_layer folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PUBLIC;PRIVATE")
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    string(REPLACE "/" "_" target ${path})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_library(${target} STATIC ${sources})
    target_link_libraries(${target} PUBLIC ${arg_USES} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})

    set(visible ${path})
    foreach(layer IN LISTS arg_USES)
        get_target_property(below ${layer} VISIBLE_FOLDERS)
        list(APPEND visible ${below})
    endforeach()
    set_target_properties(${target} PROPERTIES VISIBLE_FOLDERS "${visible}")

    foreach(source IN LISTS sources)
        file(STRINGS ${source} includes REGEX "^#include \"")
        foreach(line IN LISTS includes)
            if(line MATCHES "\"([a-z]+/[a-z]+)/" AND NOT CMAKE_MATCH_1 IN_LIST visible)
                message(SEND_ERROR "${source} includes ${CMAKE_MATCH_1}, which is not below ${path}")
            endif()
        endforeach()
    endforeach()
endfunction()

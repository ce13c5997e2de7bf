# add_layer(FOLDER [USES layers...] [PUBLIC libraries...] [PRIVATE libraries...])
#
# Makes one folder, less any main.cpp, a static library: core/sim becomes core_sim. The folder may include
# only its own headers and those of the layers below it, and every build checks that it does.
function(add_layer folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PUBLIC;PRIVATE")
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    string(REPLACE "/" "_" target ${path})

    set(visible ${path})
    foreach(layer IN LISTS arg_USES)
        get_target_property(below ${layer} VISIBLE_FOLDERS)
        list(APPEND visible ${below})
    endforeach()
    list(REMOVE_DUPLICATES visible)

    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    set(check ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
    add_custom_command(
        OUTPUT ${target}.checked
        COMMAND ${CMAKE_COMMAND} -D FOLDER=${PROJECT_SOURCE_DIR}/${path} -D "VISIBLE=${visible}" -P ${check}
        COMMAND ${CMAKE_COMMAND} -E touch ${target}.checked
        DEPENDS ${sources} ${check}
        COMMENT "Checking the includes of ${path}"
        VERBATIM)
    add_custom_target(${target}_includes DEPENDS ${target}.checked)

    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${target} STATIC ${sources})
    add_dependencies(${target} ${target}_includes)
    target_link_libraries(${target} PUBLIC ${arg_USES} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    set_target_properties(${target} PROPERTIES VISIBLE_FOLDERS "${visible}")

    # CMake would compile moc's output on its own, and so read all the folder's headers a second time.
    if(CMAKE_AUTOMOC AND CMAKE_UNITY_BUILD AND NOT CMAKE_CONFIGURATION_TYPES)
        set(moc ${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/mocs_compilation.cpp)
        set_source_files_properties(${moc} PROPERTIES HEADER_FILE_ONLY ON)
        file(CONFIGURE OUTPUT ${target}_moc.cpp CONTENT "#include \"${moc}\"\n")
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}_moc.cpp)
    endif()
endfunction()

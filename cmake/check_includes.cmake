# cmake -D FOLDER=path -D "VISIBLE=core/base;core/sim" -P check_includes.cmake
#
# Fails if a file in the folder includes a header of this project from outside the visible folders.
cmake_minimum_required(VERSION 3.25)

file(GLOB sources ${FOLDER}/*.cpp ${FOLDER}/*.h)
foreach(source IN LISTS sources)
    file(STRINGS ${source} includes REGEX "^ *# *include *(\".*/|<(app|core|tests|ui)/)")
    foreach(line IN LISTS includes)
        string(REGEX REPLACE "^[^\"<]*[\"<]([^\">]*)/.*" "\\1" included "${line}")
        if(NOT included IN_LIST VISIBLE)
            message(SEND_ERROR "${source} includes from ${included}, which its folder does not use. See USES in "
                               "CMakeLists.txt. A part that two pages share belongs in ui/panels.")
        endif()
    endforeach()
endforeach()

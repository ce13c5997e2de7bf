#pragma once

// For the test of cmake/check_includes.cmake, which must refuse this to a folder that cannot see the window.
#include "ui/shell/main_window.h"

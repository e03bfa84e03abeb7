// The library's version. CMake reads it from this file.
#pragma once

#define WARPSIFT_VERSION_MAJOR 0
#define WARPSIFT_VERSION_MINOR 1
#define WARPSIFT_VERSION_PATCH 0

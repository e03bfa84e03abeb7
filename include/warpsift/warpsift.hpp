// Every algorithm. The readers and writers in io/ are apart, because they need zlib and zstd.
#pragma once

#include <warpsift/search.hpp>
#include <warpsift/search_plan.hpp>
#include <warpsift/search_stream.hpp>
#include <warpsift/version.hpp>

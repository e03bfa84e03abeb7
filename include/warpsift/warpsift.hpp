// Every algorithm. The readers and writers in io/ are apart, because they need zlib and zstd.
#pragma once

#include <warpsift/bigint.hpp>
#include <warpsift/divide.hpp>
#include <warpsift/histogram.hpp>
#include <warpsift/prepared.hpp>
#include <warpsift/search.hpp>
#include <warpsift/search_plan.hpp>
#include <warpsift/search_stream.hpp>
#include <warpsift/sum.hpp>
#include <warpsift/version.hpp>
#include <warpsift/widening_add.hpp>

// What the manual's samples take for granted. Nothing here is defined, since they are compiled and not linked.
#pragma once

#include <thrust/device_vector.h>
#include <warpsift/io/hit_writers.hpp>
#include <warpsift/io/pattern_reader.hpp>
#include <warpsift/io/sequence_reader.hpp>
#include <warpsift/warpsift.hpp>

#include <iostream>

extern const decltype(thrust::device) policy;
extern cudaStream_t stream;
extern unsigned blocks, threads;

extern thrust::device_vector<char> genome, text, reads, qualities;
extern const char *first, *last;
extern thrust::device_vector<std::int64_t> offsets;
extern const warpsift::records<const std::int64_t*> records;
extern const warpsift::pattern_set patterns, guides, barcodes;
extern const warpsift::search_options options;
extern const warpsift::record_batch<> file;
extern const std::vector<warpsift::pattern_set> orders;
extern const std::vector<thrust::device_vector<char>> samples;
extern const std::vector<int> token_ids;
extern std::string piece;

extern thrust::device_vector<std::uint8_t> a, b, bytes, sum, product;
extern thrust::device_vector<std::uint64_t> counts, totals;
extern thrust::device_vector<int> ints;
extern thrust::device_vector<float> angles;
extern const warpsift::even_bins<int> bins;
extern std::int64_t* out;
extern std::size_t a_bytes, b_bytes;
extern float* sums;
extern const int* weights;
extern std::size_t n;

extern warpsift::io::output_file output;
extern const std::string name;
extern std::uint64_t start;

bool read(std::string& into);
void use(const warpsift::hit_list& hits);
__global__ void use_hits(warpsift::device_hits hits);

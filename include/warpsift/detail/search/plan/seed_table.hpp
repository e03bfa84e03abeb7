// A search's seeds and their words. Each back end sorts the words into the table that its lookups read.
#pragma once

#include <warpsift/detail/base/pages.hpp>
#include <warpsift/detail/base/threads.hpp>
#include <warpsift/detail/search/plan/word_speller.hpp>

#include <algorithm>
#include <vector>

namespace warpsift::detail::search {

/// Rows count from the pattern's first, without the PAM.
struct seed_piece {
  piece word;     ///< what is looked up
  piece stretch;  ///< in which its window lies
};

/// The words of adjacent seeds, as slots of the table.
struct seed_words {
  u32 first_seed = 0;
  std::vector<u32> slots;
  std::vector<u32> bounds{0};  ///< of each seed's slots
};

class seed_table {
 public:
  seed_table() = default;

  seed_table(int length, int max_cost, bool hamming, int pam_length) : hamming_(hamming) {
    view.length = length;
    view.drift = hamming ? 0 : max_cost;
    view.pam_length = pam_length;
  }

  /// `given` must last until `spell`.
  void add(u32 query, const scan_rows& given, const std::vector<seed_piece>& pieces) {
    const auto total = static_cast<int>(given.rows.size());
    const int first = given.backward ? view.pam_length : 0;
    const int pam_row = given.backward ? 0 : total - view.pam_length;
    std::transform(given.rows.begin() + pam_row, given.rows.begin() + pam_row + view.pam_length,
                   view.pam_codes.begin() + (given.backward ? 32 : 0), codes_of);
    for (auto [word, stretch] : pieces) {
      const int last_row = first + word.first_row + word.rows - 1;
      const int place = place_of(pam_row - last_row - view.drift, given.backward);
      unspelled_.push_back({given.rows.data() + first + word.first_row, word, view.slot_of(place, 0)});
      const bool whole = stretch.rows + view.pam_length == total;  // then the PAM helps to tell
      stretch = {whole ? 0 : first + stretch.first_row, whole ? total : stretch.rows, stretch.max_cost};
      seeds.push_back(seed_for(query, given, last_row, stretch));
      shifts = {std::min<i64>(shifts.begin, seeds.back().anchor_shift - view.drift),
                std::max<i64>(shifts.end, seeds.back().anchor_shift + view.drift)};
    }
  }

  /// Fills `words`, on at most `threads` threads.
  void spell(i64 expected_words, int threads) {
    constexpr i64 worth_a_thread = 20'000;
    const auto count = static_cast<i64>(seeds.size());
    const i64 share = divide_up(count, detail::clamped<i64>(expected_words / worth_a_thread, 1, threads));
    words.resize(static_cast<std::size_t>(count == 0 ? 0 : divide_up(count, share)));
    detail::run_threads(static_cast<int>(words.size()), [&](int index) {
      const interval own = interval::piece(index, share, count);
      seed_words list{static_cast<u32>(own.begin),
                      detail::large_room<u32>(static_cast<std::size_t>(expected_words * own.size() / count))};
      word_speller speller(view.length, hamming_, list.slots);
      for (auto each = unspelled_.begin() + own.begin; each != unspelled_.begin() + own.end; ++each) {
        speller.add(each->rows, each->word, each->first_slot);
        list.bounds.push_back(static_cast<u32>(list.slots.size()));
      }
      words[static_cast<std::size_t>(index)] = std::move(list);
    });
    unspelled_ = std::vector<unspelled>();
  }

  [[nodiscard]] bool empty() const { return seeds.empty(); }
  [[nodiscard]] i64 slot_count() const { return view.slot_of(view.place_count, 0); }

  [[nodiscard]] i64 entry_count() const {
    i64 count = 0;
    for (const seed_words& list : words) count += static_cast<i64>(list.slots.size());
    return count;
  }

  /// The positions at which a piece of a hit anchored in `anchors` may end.
  [[nodiscard]] interval positions_for(interval anchors) const {
    return {anchors.begin - shifts.end, anchors.end - shifts.begin};
  }

  seed_view view{};  ///< without its arrays
  std::vector<seed> seeds;
  std::vector<seed_words> words;  ///< a back end drops them once it has its table
  interval shifts{0, 0};          ///< the least and the most, from a piece's end to an anchor

 private:
  struct unspelled {
    const u8* rows;
    piece word;
    u32 first_slot;
  };

  /// The last free place is kept for pieces without a test.
  int place_of(int shift, bool backward) {
    const auto index_of = [&](pam_place wanted) {
      return static_cast<int>(std::find(view.places.begin(), view.places.begin() + view.place_count, wanted) -
                              view.places.begin());
    };
    pam_place wanted{static_cast<std::int8_t>(shift), backward, true};
    const bool no_room = index_of(wanted) == view.place_count && view.place_count + 1 >= max_pam_places;
    if (view.pam_length == 0 || shift < -64 || shift > 30 || view.drift > max_seed_cost || no_room) wanted = {};
    const int index = index_of(wanted);
    if (index == view.place_count) view.places.at(static_cast<std::size_t>(view.place_count++)) = wanted;
    return index;
  }

  /// The window has as many rows as it can beyond the piece, of which the lookup has said nothing.
  static seed seed_for(u32 query, const scan_rows& given, int last_row, const piece& stretch) {
    const int rows = std::min(stretch.rows, window_rows);
    const int first = std::min(last_row, stretch.first_row + stretch.rows - rows);
    seed made{{~0U, ~0U, ~0U, ~0U},        query,
              given.anchor_row - last_row, first + rows - 1 - last_row,
              static_cast<u16>(rows),      static_cast<u16>(stretch.max_cost)};
    for (auto row = given.rows.begin() + first; row != given.rows.begin() + first + rows; ++row) {
      const u32 codes = codes_of(*row);
      for (unsigned code = 0; code < 4; ++code)
        made.matches[code] = made.matches[code] >> 1 | (codes >> code & 1) << 31;
    }
    return made;
  }

  bool hamming_ = false;
  std::vector<unspelled> unspelled_;
};

}  // namespace warpsift::detail::search

// Guesses at the opponent's hand, as in bot/ai/opponent.py, and the truth about it.
#pragma once
#include <span>

#include "signs.h"

constexpr int GUESSES = 9, PROGRESS = 12;
struct Guess {
  float holds, throws, wants, extends, loose, finishes, opens, helps, soon;
};

struct Reading {
  Guess guesses[52] = {};
  float progress[PROGRESS] = {};

  Reading(const Table& table, const Stakes& stakes, const Network& network) {
    Features rows[52];
    card_features(table, stakes, rows);
    over_deck(network, rows);
    float* chances = &guesses[0].holds;
    for (int card = 0; card < 52; card++) {
      std::copy_n(rows[card].numbers, GUESSES, chances + card * GUESSES);
      for (int each = 0; each < PROGRESS; each++) progress[each] += rows[card].numbers[GUESSES + each] / 52;
    }
    // The released network makes fewer guesses, and its partners read none of the others.
    for (auto odds : {std::span(chances, 52 * GUESSES), std::span(progress, PROGRESS)})
      for (float& each : odds) each = 1 / (1 + std::exp(-std::clamp(each, -30.f, 30.f)));
  }

  // What the hidden hand really is. Their next discards are for `foresee`.
  explicit Reading(const Table& table) {
    Mask theirs = table.them().hand, loose = loose_cards(theirs), ends = completers(theirs ^ loose) & ~theirs;
    for (int card = 0; card < 52; card++) {
      Mask with = theirs | bit(card), loose_with = loose_cards(with);
      bool wants = !has(loose_with, card), is_new = with != theirs;
      int left = is_new ? deadwood(with ^ bit(greedy_discard(with, theirs))) : points(loose);
      guesses[card] = {
          .holds = float(!is_new),
          .wants = float(wants),
          .extends = float(has(ends, card)),
          .loose = float(has(loose, card)),
          .finishes = float(wants && is_new && !left),
          .opens = float(is_new && left <= table.rules.knock_limit),
          .helps = std::clamp((points(loose) - left) / 30.f, 0.f, 1.f),
      };
    }
    float* next = progress;
    for (int most : {2, 4, 6, 10, 15, 25, 40}) *next++ = points(loose) <= most;
    for (int most : {1, 2, 3, 4, 6}) *next++ = count(loose) <= most;
  }

  void foresee(std::span<const int> discards) {
    for (size_t turn = 0; turn < std::min<size_t>(discards.size(), 3); turn++)
      guesses[discards[turn]].soon = 1, guesses[discards[turn]].throws += !turn;
  }
};

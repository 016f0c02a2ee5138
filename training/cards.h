// Cards as bitmasks, numbered as in bot.game, with the meld solver and the dice.
#pragma once
#include <algorithm>
#include <bit>
#include <cstdint>
#include <random>
#include <vector>

using Mask = uint64_t;
constexpr Mask SUIT = (1 << 13) - 1, ALL = (1ull << 52) - 1;
constexpr Mask ACES = 1 | 1 << 13 | 1 << 26 | 1ull << 39, RUN_STARTS = ACES * (SUIT >> 2);
constexpr int NO_CARD = -1;

inline Mask bit(int card) { return 1ull << card; }
inline bool has(Mask cards, int card) { return cards >> card & 1; }
inline int count(Mask cards) { return std::popcount(cards); }
inline int value(int card) { return std::min(card % 13 + 1, 10); }

// for (int card : Each{mask}) visits the cards in deck order.
struct Each {
  Mask rest;
  Each begin() const { return *this; }
  Each end() const { return {0}; }
  bool operator==(const Each&) const = default;
  int operator*() const { return std::countr_zero(rest); }
  void operator++() { rest &= rest - 1; }
};

struct Shapes {
  Mask same_rank[52]{}, next_to[52]{}, one_apart[52]{}, neighbours[52]{};
  std::vector<Mask> run_partners[52], partners[52];
  uint8_t suit_points[SUIT + 1]{};

  Shapes() {
    for (int card = 0; card < 52; card++) {
      int rank = card % 13;
      same_rank[card] = ACES << rank ^ bit(card);
      for (int step : {-2, -1, 1, 2})
        if (0 <= rank + step && rank + step < 13) (step % 2 ? next_to : one_apart)[card] |= bit(card + step);
      neighbours[card] = same_rank[card] | next_to[card] | one_apart[card];
      for (int low = std::max(rank - 2, 0); low <= std::min(rank, 10); low++)
        run_partners[card].push_back(7ull << (card - rank + low) ^ bit(card));
      partners[card] = run_partners[card];
      for (int left_out : Each{same_rank[card]}) partners[card].push_back(same_rank[card] ^ bit(left_out));
    }
    for (Mask suit = 0; suit <= SUIT; suit++)
      for (int card : Each{suit}) suit_points[suit] += value(card);
  }
};
static const Shapes shapes;

inline int points(Mask cards) {
  auto& table = shapes.suit_points;
  return table[cards & SUIT] + table[cards >> 13 & SUIT] + table[cards >> 26 & SUIT] + table[cards >> 39];
}

inline Mask ranks_held_thrice(Mask hand) {
  Mask c = hand & SUIT, d = hand >> 13 & SUIT, h = hand >> 26 & SUIT, s = hand >> 39;
  return (c & d & (h | s)) | (h & s & (c | d));
}

inline Mask completers(Mask hand) {
  Mask touching = hand & hand >> 1, gapped = hand & hand >> 2;
  Mask runs = (touching & RUN_STARTS) << 2 | (gapped & RUN_STARTS) << 1 | (touching >> 1 & RUN_STARTS);
  Mask c = hand & SUIT, d = hand >> 13 & SUIT, h = hand >> 26 & SUIT, s = hand >> 39;
  Mask pairs = (c & d) | (h & s) | ((c | d) & (h | s));
  return runs | (ACES * pairs & ~hand) | ACES * ranks_held_thrice(hand);
}

inline Mask in_runs(Mask hand) {
  Mask starts = hand & hand >> 1 & hand >> 2 & RUN_STARTS;
  return starts | starts << 1 | starts << 2;
}

// Of equal layouts it takes the first in bot.game.solver's order.
inline Mask loose_cards(Mask hand, int first_rank = 0) {
  Mask best = ALL;
  auto consider = [&](Mask loose) { best = best == ALL || points(loose) < points(best) ? loose : best; };
  for (int rank : Each{ranks_held_thrice(hand) >> first_rank << first_rank}) {
    Mask set = hand & ACES << rank;
    consider(loose_cards(hand ^ set, rank + 1));
    if (count(set) == 4)
      for (int spare : Each{set}) consider(loose_cards(hand ^ set ^ bit(spare), rank + 1));
  }
  consider(hand ^ in_runs(hand));
  return best;
}

inline int deadwood(Mask hand) { return points(loose_cards(hand)); }

// The discard that leaves the least deadwood, the highest of equals.
inline int greedy_discard(Mask hand, Mask choices) {
  int best = NO_CARD, least = 1 << 20;
  for (int card : Each{choices})
    if (int cost = 13 * deadwood(hand ^ bit(card)) - card % 13; cost < least) best = card, least = cost;
  return best;
}

// The defender's deadwood after the best layoffs. It takes any three melded cards in a row for a run, which
// errs only when a set lies next to another meld.
inline int defence(Mask hand, Mask runs, Mask set_ends) {
  Mask touching = runs & runs >> 1;
  Mask run_ends = ((touching & RUN_STARTS) << 2 | (touching >> 1 & RUN_STARTS)) & ~runs;
  int least = deadwood(hand);
  for (int card : Each{hand & run_ends})
    least = std::min(least, defence(hand ^ bit(card), runs | bit(card), set_ends));
  for (int card : Each{hand & set_ends}) least = std::min(least, defence(hand ^ bit(card), runs, set_ends));
  return least;
}

static std::mt19937_64 dice;
inline int roll(int low, int high) { return low + dice() % (high - low + 1); }
inline float uniform() { return ((dice() >> 41) + 0.5f) / (1 << 23); }

// A round in play, what its endings are worth, and the sparring partners of benchmarks/sparring.py.
#pragma once
#include <array>
#include <cmath>
#include <numeric>

#include "cards.h"

struct Rules {
  int target = 100, knock_limit = 10, gin_bonus = 25, undercut_bonus = 25, undercut_penalty = 0, wall = 2;
  int multiplier = 1;
};

enum Outcome { GIN, UNDERCUT, KNOCK, VOID };
struct Result {
  Outcome outcome;
  int winner, margin;

  void score(const Rules& rules, int scores[2]) const {
    int bonus = outcome == GIN ? rules.gin_bonus : outcome == UNDERCUT ? rules.undercut_bonus : 0;
    int penalty = outcome == UNDERCUT ? rules.undercut_penalty : 0;
    scores[winner] += (margin + bonus) * rules.multiplier;
    scores[1 - winner] = std::max(scores[1 - winner] - penalty * rules.multiplier, 0);
  }
};

// As in bot/ai/stakes.py: the won endings, the same ones lost, and the void round.
struct Margins {
  Outcome outcome;
  int low, high;
};
constexpr int WINS = 13, ENDINGS = 2 * WINS + 1;
constexpr Margins MARGINS[WINS] = {
    {GIN, 1, 5},   {GIN, 5, 11},   {GIN, 11, 21},   {GIN, 21, 36},   {GIN, 36, 60},   {UNDERCUT, 0, 4}, {UNDERCUT, 4, 9},
    {KNOCK, 1, 5}, {KNOCK, 5, 11}, {KNOCK, 11, 19}, {KNOCK, 19, 29}, {KNOCK, 29, 43}, {KNOCK, 43, 62}};
using PerEnding = std::array<float, ENDINGS>;

// All the chance on the ending that a result is for a seat.
inline PerEnding certain(Result result, int seat) {
  int ending = ENDINGS - 1;
  for (int each = WINS - 1; each >= 0; each--)
    if (MARGINS[each].outcome == result.outcome && (ending == ENDINGS - 1 || result.margin < MARGINS[each].high))
      ending = each;
  PerEnding chances{};
  chances[ending + (result.outcome != VOID && result.winner != seat ? WINS : 0)] = 1;
  return chances;
}

inline double match_chance(const Rules& rules, const int scores[2]) {
  if (scores[0] >= rules.target || scores[1] >= rules.target) return scores[0] >= rules.target;
  double usual_win = 14 + 0.3 * (rules.gin_bonus + rules.undercut_bonus);
  double mine = (rules.target - scores[0]) / usual_win + 0.6;
  double theirs = (rules.target - scores[1]) / usual_win + 0.6;
  return 1 / (1 + std::exp(1.5 * (mine - theirs) / std::sqrt(mine + theirs)));
}

inline PerEnding worth(const Rules& rules, int mine, int theirs) {
  const int before[2] = {mine, theirs};
  std::array<double, ENDINGS> gains{};
  for (int ending = 0; ending < 2 * WINS; ending++) {
    auto [outcome, low, high] = MARGINS[ending % WINS];
    for (int margin = low; margin < high; margin++) {
      int after[2] = {mine, theirs};
      Result{outcome, ending / WINS, margin}.score(rules, after);
      gains[ending] += match_chance(rules, after) / (high - low);
    }
    gains[ending] -= match_chance(rules, before);
  }
  auto [worst, best] = std::ranges::minmax(gains);
  PerEnding scaled;
  for (int ending = 0; ending < ENDINGS; ending++) scaled[ending] = gains[ending] / (best - worst);
  return scaled;
}

// A seat's cards, and what both players have seen it do.
struct Seat {
  Mask hand = 0, picked = 0, refused = 0, ever_taken = 0;
  std::vector<int> thrown;
  PerEnding worth;
};

struct Table {
  Rules rules;
  Seat seats[2];
  std::vector<int> stock, pile;
  int turn = 0, just_taken = NO_CARD;

  Seat& me() { return seats[turn]; }
  const Seat& me() const { return seats[turn]; }
  const Seat& them() const { return seats[1 - turn]; }
  int draws_left() const { return stock.size() - rules.wall; }
  Mask throwable() const { return just_taken == NO_CARD ? me().hand : me().hand ^ bit(just_taken); }

  Mask unseen() const {
    Mask cards = them().hand ^ them().picked;
    for (int card : stock) cards |= bit(card);
    return cards;
  }

  // The discard that leaves the least deadwood, the highest of equals.
  int greedy_discard(Mask hand, Mask choices) const {
    int best = NO_CARD, least = 1 << 20;
    for (int card : Each{choices})
      if (int cost = 13 * deadwood(hand ^ bit(card)) - card % 13; cost < least) best = card, least = cost;
    return best;
  }

  Result showdown(Mask hand) const {
    Mask loose = loose_cards(hand), melded = hand ^ loose, runs = in_runs(melded);
    int mine = points(loose);
    if (!mine) return {GIN, turn, deadwood(them().hand)};
    int theirs = defence(them().hand, runs, ACES * ranks_held_thrice(melded) & ~hand);
    return mine < theirs ? Result{KNOCK, turn, theirs - mine} : Result{UNDERCUT, 1 - turn, mine - theirs};
  }
};

struct Throw {
  int card;
  bool knock;
};

struct Player {
  virtual bool takes(const Table&, bool first_upcard) = 0;
  virtual Throw throws(const Table&) = 0;
  virtual void round_over(Result, int /*seat*/) {}
};

struct Baseline : Player {
  bool takes(const Table& table, bool) override { return has(completers(table.me().hand), table.pile.back()); }

  Throw throws(const Table& table) override {
    int best = NO_CARD, least = 999, ties = 0;
    for (int card : Each{table.throwable()}) {
      int left = deadwood(table.me().hand ^ bit(card));
      if (left < least) least = left, ties = 0;
      if (left == least && roll(0, ties++) == 0) best = card;
    }
    return {best, least <= table.rules.knock_limit};
  }
};

struct Patient : Player {
  static constexpr size_t EARLY_TURNS = 3;
  static constexpr float DRAWS_AHEAD = 2, LOOSE_CARD = 2, CAUTION = 4;

  bool takes(const Table& table, bool) override {
    Mask hand = table.me().hand, held = hand | bit(table.pile.back());
    int least = deadwood(held ^ bit(table.greedy_discard(held, hand)));
    return !has(loose_cards(held), table.pile.back()) && least < deadwood(hand);
  }

  Throw throws(const Table& table) override {
    Mask hand = table.me().hand, unseen = table.unseen();
    int best = table.greedy_discard(hand, table.throwable()), left = deadwood(hand ^ bit(best));
    if (left <= table.rules.knock_limit && (!left || table.me().thrown.size() < EARLY_TURNS)) return {best, true};
    float least = 1e9;
    for (int card : Each{table.throwable()}) {
      float cost = expected(hand ^ bit(card), unseen) + CAUTION * danger(card, table.them().picked, unseen);
      if (cost < least) best = card, least = cost;
    }
    return {best, false};
  }

  float expected(Mask hand, Mask unseen) const {
    float total = 0;
    Mask loose = loose_cards(hand);
    for (int card : Each{loose}) {
      Mask outs = 0;
      for (Mask pair : shapes.partners[card])
        if (pair & loose) outs |= pair & unseen;
      total += (value(card) + LOOSE_CARD) * std::pow(1 - float(count(outs)) / count(unseen), DRAWS_AHEAD);
    }
    return total;
  }

  static float danger(int card, Mask theirs, Mask unseen) {
    float held = float(10 - count(theirs)) / count(unseen), melds = 0;
    for (Mask pair : shapes.partners[card])
      if (!(pair & ~(theirs | unseen))) melds += std::pow(held, float(count(pair & unseen)));
    return melds;
  }
};

inline Result play_round(Table& table, Player* players[2]) {
  auto take = [&] {
    Seat& me = table.me();
    table.just_taken = table.pile.back();
    table.pile.pop_back();
    for (Mask* cards : {&me.hand, &me.picked, &me.ever_taken}) *cards |= bit(table.just_taken);
  };
  int passes = 0;
  for (; passes < 2 && !players[table.turn]->takes(table, true); passes++, table.turn ^= 1)
    table.me().refused |= bit(table.pile.back());
  for (int turns = 0; turns < 200; turns++, table.turn ^= 1) {
    Seat& me = table.me();
    if (turns ? players[table.turn]->takes(table, false) : passes < 2) {
      take();
    } else {
      me.refused |= bit(table.pile.back());
      me.hand |= bit(table.stock.back());
      table.stock.pop_back();
    }
    auto [card, knock] = players[table.turn]->throws(table);
    me.hand ^= bit(card);
    if (knock) return table.showdown(me.hand);
    me.picked &= ~bit(card);
    me.thrown.push_back(card);
    table.pile.push_back(card);
    table.just_taken = NO_CARD;
    if (table.draws_left() <= 0) break;
  }
  return {VOID, 0, 0};
}

// Returns the winner's seat. With `by_upcard` the first upcard sets the knock limit, and a spade doubles.
inline int play_match(Player* players[2], Rules rules, bool by_upcard = false) {
  int scores[2] = {0, 0}, first = roll(0, 1);
  while (std::max(scores[0], scores[1]) < rules.target) {
    Table table{.stock = std::vector<int>(52), .turn = first};
    std::iota(table.stock.begin(), table.stock.end(), 0);
    std::ranges::shuffle(table.stock, dice);
    for (int dealt = 0; dealt < 20; dealt++) table.seats[dealt % 2].hand |= bit(table.stock[51 - dealt]);
    int upcard = table.stock[31];
    table.pile = {upcard};
    table.stock.resize(31);
    if (by_upcard) rules.knock_limit = upcard % 13 ? value(upcard) : 0, rules.multiplier = upcard < 39 ? 1 : 2;
    table.rules = rules;
    for (int seat : {0, 1}) table.seats[seat].worth = worth(rules, scores[seat], scores[1 - seat]);
    Result result = play_round(table, players);
    for (int seat : {0, 1}) players[seat]->round_over(result, seat);
    result.score(rules, scores);
    first ^= result.outcome != VOID;
  }
  return scores[1] > scores[0];
}
